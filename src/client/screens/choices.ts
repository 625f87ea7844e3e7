import { tracksFor } from '../../game/content/index.ts';
import type { MemberProfile } from '../../game/net/index.ts';
import {
  isLocked,
  type RaceChoice,
  rememberChoice,
  savedChoice,
  usualChoice,
} from '../profile/index.ts';
import type { Address } from './address.ts';
import type { Platform } from './platform.ts';

/** What this tab has chosen for its next race. Other tabs share the profile, but not this. */
export class Choices {
  /** Its track is always one that its mode can use. `set` gives it its first value. */
  current!: RaceChoice;
  readonly #platform: Platform;
  /** An arena that was picked stays here through other modes, and is back in a mode that can use it. */
  #picked: RaceChoice;

  constructor(platform: Platform, { startsDirectly, choice }: Address) {
    this.#platform = platform;
    // A link to a race gives the same race to everyone, whatever their profile holds.
    const saved = startsDirectly ? {} : this.saved;
    this.#picked = { ...usualChoice(platform.content), ...saved };
    this.set(choice);
  }

  /** What the profile remembers. */
  get saved(): Partial<RaceChoice> {
    const { store, content, audio } = this.#platform;
    return savedChoice(store.profile, content, audio.voices);
  }

  /** The player has picked this, so the profile remembers it. */
  choose(change: Partial<RaceChoice>): void {
    this.set(change);
    this.#platform.store.change((profile) => rememberChoice(profile, change));
  }

  /** A page or a link has implied this, so it holds for this visit only. */
  set(change: Partial<RaceChoice>): void {
    const picked = { ...this.#picked, ...change };
    const offered = tracksFor(this.#platform.content, picked.mode).map(({ id }) => id);
    this.#picked = picked;
    this.current = offered.includes(picked.track) ? picked : { ...picked, track: offered[0] };
  }

  /** Something locked can be looked at. On leaving its page, it gives way to what was last picked. */
  dropLocked(keys: readonly ('cup' | 'kart' | 'driver')[]): void {
    const { profile } = this.#platform.store;
    for (const key of keys)
      if (isLocked(profile, key, this.current[key])) this.set({ [key]: this.saved[key] });
  }

  /** How a room is told of this player. */
  memberProfile(name: string): MemberProfile {
    const { kart, driver, voice } = this.current;
    return { name, kart, driver, ...(voice && { voice }) };
  }
}
