export { type ImportedTrack, type ImportOptions, importTrack } from './import-track.ts';
export { IMPORT_LIMITS } from './source.ts';
