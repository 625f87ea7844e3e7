export { generateFiles, type ModelReport } from './batch.ts';
export { describeDocument } from './describe.ts';
export { readModel, writeGlb } from './gltf.ts';
export { type MapFile, MOST_JSON_BYTES, readMap, readTemplate } from './read.ts';
