export {
  type AnalyticsOffer,
  GAME_EVENTS,
  type GameEvents,
  MOST_ERROR_CHARACTERS,
} from './analytics.ts';
export { Authority, type AuthorityHooks, type Snapshot } from './authority.ts';
export type * from './connection.ts';
export * from './lobby.ts';
export * from './player.ts';
export {
  MOST_PREDICTED_TICKS,
  type NetFigures,
  Prediction,
  type ServerLink,
} from './prediction.ts';
export type * from './results.ts';
export { encodeInputs, TICKS_PER_MESSAGE } from './wire.ts';
