export { type ActiveRace, cupStandingsOf, placesIn } from './active-race.ts';
export { cameraFor } from './camera.ts';
export { type LiveRace, LocalRace, MOST_FRAME_SECONDS } from './local-race.ts';
export { type Pane, type PaneBox, paneBox } from './panes.ts';
export type { Podium } from './podium.ts';
export { Rewind } from './rewind.ts';
export { ScenePreview } from './scene-preview.ts';
export { type SceneContext, type SceneFrame, SceneSequence } from './scene-sequence.ts';
export type { RaceFrame } from './stage.ts';
