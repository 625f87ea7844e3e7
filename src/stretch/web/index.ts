export { Gate } from './gate.ts';
export { fadeAt } from './mix.ts';
export { type Playback, type PlayOptions, placeClip, type StretchClip } from './playback.ts';
export { StretchPlayer } from './player.ts';
