export { ClipWriter, type TrackPath } from './clip-writer.ts';
export { type Imported, importModel } from './import.ts';
export { addKartClips } from './kart-clips.ts';
export { guessKind } from './kind.ts';
export type { Axis, Choices, ModelKind, Note } from './report.ts';
