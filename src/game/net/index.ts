export {
  type AnalyticsOffer,
  GAME_EVENTS,
  type GameEvents,
  MOST_ERROR_CHARACTERS,
} from './analytics.ts';
export { Authority, type Outlet, type Snapshot } from './authority.ts';
export type * from './connection.ts';
export * from './lobby.ts';
export { MOST_PREDICTED_TICKS, type NetFigures, Prediction, type Uplink } from './prediction.ts';
export { encodeInputs, TICKS_PER_MESSAGE } from './wire.ts';
