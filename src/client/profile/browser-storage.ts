// What the browser remembers. Storage may be forbidden or full, and the game then does without.
import { ProfileStore } from './store.ts';

export function tryStorage<Result>(act: () => Result): Result | undefined {
  try {
    return act();
  } catch {
    return undefined;
  }
}

let store: ProfileStore | undefined;

export function profileStore(): ProfileStore {
  if (store) return store;
  store = new ProfileStore(() => localStorage);
  // A page in the back/forward cache may hear nothing of what other tabs store in the meantime.
  for (const type of ['storage', 'pageshow']) addEventListener(type, () => store?.refresh());
  return store;
}
