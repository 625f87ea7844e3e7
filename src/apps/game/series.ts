import { type Content, findCup } from '../../mods/index.ts';
import type { LocalRace } from '../../play/index.ts';
import { cupStandings, type Race, runBots } from '../../race/index.ts';
import type { CupModel, RaceChoice } from '../../ui/index.ts';

const PODIUM_PLACES = 3;

const placesIn = (race: Race): number[] => race.karts.map((kart) => kart.progress.place);

/** The races that one press of Start leads to: a cup's tracks in order, or a single one. */
export class Series {
  /** One for all its races, so that the same rivals come back. */
  readonly seed: number;
  readonly #cupName: string | undefined;
  readonly #tracks: readonly string[];
  readonly #earlierPlaces: number[][] = [];

  constructor(content: Content, choice: RaceChoice, seed: number) {
    const cup = choice.mode === 'cup' ? findCup(content, choice.cup) : undefined;
    this.seed = seed;
    this.#cupName = cup?.name;
    this.#tracks = cup?.tracks ?? [choice.track];
  }

  get track(): string {
    return this.#tracks[this.#earlierPlaces.length];
  }

  /** Karts that are still racing keep the places that they hold. */
  moveOnFrom(race: Race): void {
    if (this.#earlierPlaces.length + 1 < this.#tracks.length)
      this.#earlierPlaces.push(placesIn(race));
  }

  /** After the last race, every kart in its final order. Those still racing are run to the end. */
  finalOrder({ race, track }: LocalRace): number[] | undefined {
    const isLast = this.#earlierPlaces.length + 1 === this.#tracks.length;
    if (!isLast || race.karts.length < PODIUM_PLACES) return undefined;
    const placesByRace = [...this.#earlierPlaces, placesIn(runBots(race, track))];
    return cupStandings(placesByRace).map(({ entrant }) => entrant);
  }

  cupModel(race: Race): CupModel | undefined {
    if (this.#cupName === undefined) return undefined;
    const placesByRace = [...this.#earlierPlaces, placesIn(race)];
    return {
      name: this.#cupName,
      round: placesByRace.length,
      rounds: this.#tracks.length,
      standings: cupStandings(placesByRace),
    };
  }
}
