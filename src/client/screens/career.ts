import type { Content } from '../../game/content/index.ts';
import { type ActiveRace, standingsOf } from '../../game/play/index.ts';
import type { RaceEvent } from '../../game/race/index.ts';
import {
  type LockKind,
  lockOn,
  noteCup,
  type Profile,
  type ProfileStore,
  type Reward,
} from '../profile/index.ts';
import type { RaceChoice } from '../ui/index.ts';
import type { Session } from './session.ts';

const USUAL_RIVALS = 7;

export function usualChoice({ cups, tracks, karts, drivers }: Content): RaceChoice {
  return {
    mode: 'race',
    cup: cups[0].id,
    track: tracks[0].id,
    kart: karts[0].id,
    driver: drivers[0].id,
    voice: undefined,
    bots: USUAL_RIVALS,
    laps: undefined,
    skill: 'normal',
    items: true,
    couch: [],
  };
}

/** What the player has chosen and achieved, as the profile keeps it. */
export class Career {
  /** What the race in hand has unlocked. */
  rewards: readonly Reward[] = [];
  readonly #store: ProfileStore;
  readonly #content: Content;
  #counted: ActiveRace | undefined;

  constructor(store: ProfileStore, content: Content) {
    this.#store = store;
    this.#content = content;
  }

  /** What was last picked, but for anything that this host does not have. */
  savedChoice(voices: readonly string[]): RaceChoice {
    const { profile } = this.#store;
    const usual = usualChoice(this.#content);
    const choice = { ...usual, ...profile.choice };
    for (const key of ['cup', 'track', 'kart', 'driver'] as const) {
      const isKnown = this.#content[`${key}s`].some(({ id }) => id === choice[key]);
      if (!isKnown || this.#isLocked(key, choice[key])) choice[key] = usual[key];
    }
    return { ...choice, voice: voices.find((name) => name === choice.voice) };
  }

  /** Something locked can be looked at, but is not kept. */
  remember({ mode: _mode, couch: _couch, ...change }: Partial<RaceChoice>): void {
    const open = Object.entries(change).filter(([key, id]) => !this.#isLocked(key, String(id)));
    this.#store.change(({ choice }) => Object.assign(choice, Object.fromEntries(open)));
  }

  /** What was only being looked at, being locked, gives way to what was last picked. */
  putBack(choice: RaceChoice, keys: readonly ('cup' | 'kart' | 'driver')[]): RaceChoice {
    const saved = this.savedChoice([]);
    const locked = keys.filter((key) => this.#isLocked(key, choice[key]));
    return { ...choice, ...Object.fromEntries(locked.map((key) => [key, saved[key]])) };
  }

  #isLocked(kind: string, id: string): boolean {
    return lockOn(this.#store.profile, kind as LockKind, id) !== undefined;
  }

  /** Each frame of a race. `cup` is the id of a solo cup. */
  watch(
    { activeRace, scenes }: Session,
    events: readonly RaceEvent[],
    cup: string | undefined,
  ): void {
    const { live, setup, kart } = activeRace;
    if (activeRace !== this.#counted) this.rewards = [];
    for (const event of events) {
      if (event.kart === kart && event.type === 'find') this.#find(setup.track.id, event.name);
    }
    if (kart === undefined || activeRace === this.#counted) return;
    const isLast =
      activeRace.cup && activeRace.cup.earlierPlaces.length + 1 === activeRace.cup.races;
    // A cup's ranks can change until every kart is home.
    if (cup && isLast && scenes.isOver && !live.isOver) live.runOut?.();
    if (!live.confirmed.karts[kart].progress.finished || (cup && isLast && !live.isOver)) return;
    this.#counted = activeRace;
    const rank = standingsOf(activeRace).findIndex(({ entrant }) => entrant === kart) + 1;
    const noteResult = (profile: Profile): Reward[] => {
      profile.racesFinished++;
      return cup && isLast ? noteCup(profile, cup, setup.skill, rank) : [];
    };
    this.rewards = noteResult(structuredClone(this.#store.profile));
    this.#store.change(noteResult);
  }

  #find(track: string, name: string): void {
    this.#store.change(({ finds }) => {
      finds[track] = [...new Set([...(Object.hasOwn(finds, track) ? finds[track] : []), name])];
    });
  }
}
