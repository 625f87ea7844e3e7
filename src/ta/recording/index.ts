export { GAME_HERTZ, toGameSound } from './convert.ts';
export { decodeRecording } from './decode.ts';
export { RECORDING_LIMITS } from './limits.ts';
