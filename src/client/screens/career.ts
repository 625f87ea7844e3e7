import type { Content } from '../../game/content/index.ts';
import { type ActiveRace, cupStandingsOf } from '../../game/play/index.ts';
import type { RaceEvent } from '../../game/race/index.ts';
import type { RaceChoice } from '../profile/index.ts';
import {
  type LockKind,
  lockOn,
  noteCup,
  type Profile,
  type ProfileStore,
  type Reward,
  rememberChoice,
  savedChoice,
} from '../profile/index.ts';
import type { Session } from './session.ts';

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

  savedChoice(voices: readonly string[]): RaceChoice {
    return savedChoice(this.#store.profile, this.#content, voices);
  }

  remember(change: Partial<RaceChoice>): void {
    this.#store.change((profile) => rememberChoice(profile, change));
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
    const { live, plan, kart } = activeRace;
    if (activeRace !== this.#counted) this.rewards = [];
    for (const event of events) {
      if (event.kart === kart && event.type === 'find') this.#find(plan.track.id, event.name);
    }
    if (kart === undefined || activeRace === this.#counted) return;
    const isLast =
      activeRace.cup && activeRace.cup.earlierPlaces.length + 1 === activeRace.cup.races;
    // A cup's ranks can change until every kart is home.
    if (cup && isLast && scenes.isOver && !live.isOver) live.runOut?.();
    if (!live.confirmed.karts[kart].progress.finished || (cup && isLast && !live.isOver)) return;
    this.#counted = activeRace;
    const rank = cupStandingsOf(activeRace).findIndex(({ entrant }) => entrant === kart) + 1;
    const noteResult = (profile: Profile): Reward[] => {
      profile.racesFinished++;
      return cup && isLast ? noteCup(profile, cup, plan.skill, rank) : [];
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
