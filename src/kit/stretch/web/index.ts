export { placeClip, type StretchClip } from './clips.ts';
export { Gate } from './gate.ts';
export { fadeAt } from './mix.ts';
export type { Playback, PlayOptions } from './playback.ts';
export { StretchPlayer } from './player.ts';
