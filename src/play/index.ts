export { type Contest, placesIn, standingsOf } from './contest.ts';
export { type LiveRace, LocalRace, MOST_FRAME_SECONDS } from './local-race.ts';
export { type Pane, type PaneBox, paneBox } from './panes.ts';
export type { Podium } from './podium.ts';
export { Programme, type SceneFrame, type Theatre } from './programme.ts';
export { Rehearsal } from './rehearsal.ts';
export { Rewind } from './rewind.ts';
export type { RaceFrame } from './stage.ts';
