export * from './browser-storage.ts';
export * from './choice.ts';
export {
  freshProfile,
  type GhostsByName,
  LANGUAGES,
  type Language,
  MOST_PROFILE_FILE_BYTES,
  newPlayerKey,
  type Profile,
  parseProfile,
  parseProfileFile,
} from './format.ts';
export { LastingStorage } from './lasting-storage.ts';
export * from './moves.ts';
export { ProfileStore, type StorageTrouble } from './store.ts';
export {
  ANY_RANK,
  bestRank,
  type LockKind,
  lockOn,
  lockOnPage,
  noteCup,
  REWARDS,
  type Reward,
} from './unlocks.ts';
