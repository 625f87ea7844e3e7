import { cupStandingsOf, withFindsOf } from '../../game/play/index.ts';
import type { Kart, RaceEvent } from '../../game/race/index.ts';
import type { Track } from '../../game/track/index.ts';
import { noteCup, type Profile, type ProfileStore, type Reward } from '../profile/index.ts';
import type { Session } from './session.ts';

/** Writes what the player achieves in one race into the profile: finds, the finish, and a cup's rank. */
export class ProgressKeeper {
  /** What this race has unlocked. */
  rewards: readonly Reward[] = [];
  readonly #store: ProfileStore;
  readonly #cup: string | undefined;
  #isCounted = false;

  /** `cup` is the id of the cup that the race belongs to, if its rank earns rewards. */
  constructor(store: ProfileStore, cup: string | undefined) {
    this.#store = store;
    this.#cup = cup;
  }

  /** Call it in each frame. */
  watch({ activeRace, scenes }: Session, events: readonly RaceEvent[]): void {
    const { live, plan, kart, otherPlayers = [] } = activeRace;
    for (const event of events) {
      if (event.type === 'find' && [kart, ...otherPlayers].includes(event.kart))
        this.#noteFinds(live.race.karts[event.kart], live.track);
    }
    if (kart === undefined || this.#isCounted) return;
    const isLast =
      activeRace.cup && activeRace.cup.earlierPlaces.length + 1 === activeRace.cup.races;
    const endedCup = isLast ? this.#cup : undefined;
    // A cup's ranks can change until every kart is home.
    if (endedCup && scenes.isOver && !live.isOver) live.finishWithBots?.();
    if (!live.confirmed.karts[kart].progress.finished || (endedCup && !live.isOver)) return;
    this.#isCounted = true;
    const rank = cupStandingsOf(activeRace).findIndex(({ entrant }) => entrant === kart) + 1;
    const noteResult = (profile: Profile): Reward[] => {
      profile.racesFinished++;
      return endedCup ? noteCup(profile, endedCup, plan, rank) : [];
    };
    this.rewards = noteResult(structuredClone(this.#store.profile));
    this.#store.change(noteResult);
  }

  #noteFinds(kart: Kart, track: Track): void {
    // The store may run an edit again later, when the kart has moved on.
    const finder = structuredClone(kart);
    this.#store.change(({ finds }) => {
      finds[track.id] = withFindsOf(finder, track, finds);
    });
  }
}
