// What the browser remembers. Storage may be forbidden or full, and the game then does without.
import { ProfileStore } from './store.ts';

/** For one tab alone, so that two tabs can be two players. */
const SEAT_KEY = 'whirlkart.seat';

export interface SavedSeat {
  readonly code: string;
  readonly token: string;
}

export function attempt<Result>(act: () => Result): Result | undefined {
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

export const savedName = (): string => profileStore().profile.name;

export function saveName(name: string): void {
  profileStore().change((profile) => {
    profile.name = name;
  });
}

export function savedSeat(): SavedSeat | undefined {
  return attempt(() => JSON.parse(sessionStorage.getItem(SEAT_KEY) ?? ''));
}

/** The address is then the room's link, and a reload comes back to the seat. */
export function saveSeat(seat: SavedSeat | undefined): void {
  attempt(() => sessionStorage.setItem(SEAT_KEY, seat ? JSON.stringify(seat) : ''));
  const address = new URL(location.href);
  if (seat) address.searchParams.set('room', seat.code);
  else address.searchParams.delete('room');
  history.replaceState(null, '', address);
}
