// The game's sound. Start at `GameAudio`.
export { toAudioBuffer } from './audio-buffer.ts';
export type { Caption } from './driver-voices.ts';
export { GameAudio } from './game-audio.ts';
export { SILENCE } from './output.ts';
