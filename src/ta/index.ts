export * from './audit/index.ts';
export * from './bank/index.ts';
export * from './hpi/index.ts';
export * from './mount/index.ts';
export { attempt, causeOf, type Place, type Problem } from './problem.ts';
export * from './sound/index.ts';
export { type FileSource, fileOf, foldCase, type SourceFile } from './source.ts';
export * from './table/index.ts';
export * from './tdf/index.ts';
