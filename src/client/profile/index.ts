export * from './browser-storage.ts';
export * from './choice.ts';
export {
  freshProfile,
  LANGUAGES,
  type Language,
  MOST_PROFILE_BYTES,
  newPlayerKey,
  type Profile,
  parseProfile,
} from './format.ts';
export { ProfileStore, type StorageTrouble } from './store.ts';
export {
  ANY_RANK,
  bestRank,
  type LockKind,
  lockOn,
  noteCup,
  REWARDS,
  type Reward,
} from './unlocks.ts';
