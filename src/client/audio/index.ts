export type { Caption } from './chatter.ts';
export { GameAudio } from './game-audio.ts';
export { SILENCE } from './output.ts';
