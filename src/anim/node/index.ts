export { generateFiles, type ModelReport } from './batch.ts';
export { describeDocument } from './describe.ts';
export { readModel, writeGlb } from './gltf.ts';
export { readMap, readTemplate } from './read.ts';
