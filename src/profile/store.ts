import { InputError } from '../text/index.ts';
import { freshProfile, type Profile, parseProfile } from './format.ts';

const KEY = 'whirlkart.profile';
/** Where releases without a profile kept these. */
const [NAME_KEY, GHOST_PREFIX] = ['whirlkart.name', 'whirlkart.ghost.'];

/** Why changes last only until the page closes. */
export type StorageTrouble =
  | { readonly kind: 'unavailable' }
  | { readonly kind: 'unreadable'; readonly reason: string; readonly text: string };

export type ProfileStorage = Pick<Storage, 'getItem' | 'setItem' | 'key' | 'length'>;

/** Keeps the profile in the browser. Stored text that it cannot read, it leaves alone. */
export class ProfileStore {
  profile = freshProfile();
  trouble: StorageTrouble | undefined;
  readonly #storage: () => ProfileStorage;

  /** `storage` is asked each time, since a browser may throw at the very mention of it. */
  constructor(storage: () => ProfileStorage) {
    this.#storage = storage;
    this.#read();
  }

  /** `edit` works on the latest stored profile, so that two tabs keep each other's progress. */
  change(edit: (profile: Profile) => void): void {
    if (!this.trouble) this.#read();
    const profile = structuredClone(this.profile);
    edit(profile);
    this.profile = profile;
    if (this.trouble?.kind !== 'unreadable') this.#write();
  }

  /** Only at the player's word: this writes over whatever is stored. */
  replace(profile: Profile): void {
    this.profile = profile;
    this.trouble = undefined;
    this.#write();
  }

  #read(): void {
    let text: string | null = null;
    try {
      const storage = this.#storage();
      text = storage.getItem(KEY);
      if (text === null) carryOver(storage, this.profile);
      else this.profile = parseProfile(text);
    } catch (error) {
      const reason = error instanceof InputError ? error.describe() : String(error);
      this.trouble = text === null ? { kind: 'unavailable' } : { kind: 'unreadable', reason, text };
    }
  }

  #write(): void {
    try {
      this.#storage().setItem(KEY, JSON.stringify(this.profile));
      this.trouble = undefined;
    } catch {
      this.trouble = { kind: 'unavailable' };
    }
  }
}

/** Someone who has ghosts from before there were locks must still be able to race them. */
function carryOver(storage: ProfileStorage, profile: Profile): void {
  profile.name ||= (storage.getItem(NAME_KEY) ?? '').slice(0, 200);
  const keys = Array.from({ length: storage.length }, (_, index) => storage.key(index));
  profile.settings.unlocksAll ||= keys.some((key) => key?.startsWith(GHOST_PREFIX));
}
