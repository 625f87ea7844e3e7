export { type ImportedLevel, importLevel, type LevelOptions } from './import-level.ts';
export { listParts, type NamedPart } from './parts.ts';
export { spreadOver } from './spread.ts';
