// The view may not import the simulation, so it gets the events and constants that it needs here.
export {
  GRAVITY_METRES_PER_SECOND_SQUARED,
  HAZARD_HOVER_METRES,
  HAZARDS_PER_KART,
  type RaceEvent,
  TRAIL_METRES,
} from '../race/index.ts';
export { type ActiveRace, cupStandingsOf, placesIn, racersOf } from './active-race.ts';
export { cameraFor } from './camera.ts';
export type {
  DrawnBody,
  DrawnHazard,
  DrawnKart,
  DrawnRace,
  ItemLook,
  Stunt,
} from './drawn-race.ts';
export { guideRoute } from './guide-route.ts';
export { recallFinds, type StoredFinds, tallyFinds, withFindsOf } from './known-finds.ts';
export { type LiveRace, LocalRace, MOST_FRAME_SECONDS } from './local-race.ts';
export { type Pane, type PaneBox, paneBox } from './panes.ts';
export { type Podium, podiumOn } from './podium.ts';
export { createDrawnKart, readDrawnRace } from './read-drawn-race.ts';
export { Rewind } from './rewind.ts';
export { ScenePreview } from './scene-preview.ts';
export { type SceneContext, type SceneFrame, SceneSequence } from './scene-sequence.ts';
export type { DrawnFrame, RaceFrame } from './stage.ts';
export { tourOf } from './tour.ts';
export { seekerWarning } from './warning.ts';
