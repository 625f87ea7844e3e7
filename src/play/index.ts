export { LocalRace } from './local-race.ts';
export type { Podium } from './podium.ts';
export { Programme, type SceneFrame, type Theatre } from './programme.ts';
export { Rewind } from './rewind.ts';
export { MOST_FRAME_SECONDS, type RaceFrame } from './stage.ts';
