export { placeClip, type StretchClip } from './clips.ts';
export { Fader } from './fader.ts';
export { fadeAt } from './mix.ts';
export type { Playback, PlayOptions } from './playback.ts';
export { StretchPlayer } from './player.ts';
