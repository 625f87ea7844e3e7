export type { GhostFrame, GhostLook, KartLook, Quality, ViewFrame } from './frame.ts';
export { RaceView } from './race-view.ts';
