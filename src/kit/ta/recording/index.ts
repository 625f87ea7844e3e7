export { GAME_HERTZ, toGameSound } from './convert.ts';
export { decodeRecording } from './decode.ts';
export { RECORDING_LIMITS } from './limits.ts';
export { loudnessOf, matchLevel } from './loudness.ts';
export { type Converted, convertRecording, readTake, type Take, toPlainWav } from './take.ts';
