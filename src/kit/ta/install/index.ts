export type { KeyEdit, ModContents } from './contents.ts';
export { FILE_KINDS, type FileKind, type GameFile, gameFilesFor, TABLES } from './game-files.ts';
export { loadAlone, previewInstall, withFiles } from './preview.ts';
export { type ReadModOptions, readMod } from './read-mod.ts';
export { pathOfValue } from './read-sounds.ts';
export { withoutKeyEdits } from './undo-keys.ts';
