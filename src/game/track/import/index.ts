// Turns a map, a GPS log or a centre line into a track file. Start at `importTrack`.
export { IMPORT_RANGES, stemOf } from './choices.ts';
export { type ImportedTrack, type ImportOptions, importTrack, nameAndId } from './import-track.ts';
export { LayoutError, type ListedLayout } from './layout.ts';
export { LINE_KINDS, type LineKind } from './one-lap.ts';
export { IMPORT_LIMITS } from './source.ts';
