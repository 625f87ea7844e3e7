// Total Annihilation's (TA's) sound banks. `mount` layers folders and archives as the game does,
// `loadBank` reads who plays which sound from them, and `checkBank` reports what is wrong.
export * from './audit/index.ts';
export * from './bank/index.ts';
export * from './hpi/index.ts';
export { loadAlone, previewInstall } from './install/index.ts';
export * from './mount/index.ts';
export { attempt, causeOf, type Place, type Problem } from './problem.ts';
export * from './recording/index.ts';
export * from './repair/index.ts';
export * from './sound/index.ts';
export { type FileSource, fileOf, foldCase, type SourceFile } from './source.ts';
export * from './table/index.ts';
export * from './tdf/index.ts';
export * from './voice/index.ts';
