// The game's sound. The rest of the client uses only `GameAudio`.
export type { Caption } from './driver-voices.ts';
export { GameAudio } from './game-audio.ts';
export { SILENCE } from './output.ts';
