export { ClipWriter, type TrackPath } from './clip-writer.ts';
export { guessKind, type Imported, importModel } from './import.ts';
export { addKartClips } from './kart-clips.ts';
export type { Axis, Choices, ModelKind, Note } from './report.ts';
