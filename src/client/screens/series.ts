import {
  type Content,
  countBots,
  drawRivals,
  findCup,
  findTrack,
  planRace,
  racerOf,
  startRace,
} from '../../game/content/index.ts';
import { freeRoam } from '../../game/modes/index.ts';
import { type ActiveRace, LocalRace, placesIn } from '../../game/play/index.ts';
import {
  BOT_INPUT,
  COUNTDOWN_TICKS,
  longestSecondsOf,
  type Race,
  TICK_SECONDS,
} from '../../game/race/index.ts';
import type { Track, TrackDefinition } from '../../game/track/index.ts';
import type { RaceChoice } from '../profile/index.ts';
import { t } from '../ui/index.ts';

/** Past the start's gantry, whose sign would lie under the title. */
const BACKDROP_LEAD_SECONDS = 3;

/** How a solo race opens: at once, with the track's intro, behind the menu, or in the garage. */
export type Opening = 'direct' | 'intro' | 'backdrop' | 'garage';

/** The solo races that one press of Start leads to: a cup's tracks in order, or a single one. */
export class Series {
  readonly #content: Content;
  readonly #choice: RaceChoice;
  /** One for all its races, so that the same rivals come back. */
  readonly #seed: number;
  readonly #cupName: string | undefined;
  readonly #tracks: readonly string[];
  readonly #earlierPlaces: number[][] = [];

  constructor(content: Content, choice: RaceChoice, seed: number) {
    const cup = choice.series === 'cup' ? findCup(content, choice.cup) : undefined;
    this.#content = content;
    this.#choice = choice;
    this.#seed = seed;
    this.#cupName = cup?.name;
    this.#tracks = cup?.tracks ?? [choice.track];
  }

  get track(): TrackDefinition {
    return findTrack(this.#content, this.#tracks[this.#earlierPlaces.length]);
  }

  /** Karts that are still racing keep the places that they hold. */
  moveOnFrom(race: Race): void {
    if (this.#earlierPlaces.length + 1 < this.#tracks.length)
      this.#earlierPlaces.push(placesIn(race));
  }

  /** The race in hand. `track` is its track, built. */
  activeRace(track: Track, opening: Opening): ActiveRace {
    const [content, choice, seed] = [this.#content, this.#choice, this.#seed];
    const { seating, voice } = choice;
    const isSplit = seating === 'split' && (opening === 'direct' || opening === 'intro');
    const players = isSplit
      ? choice.splitPlayers.map(({ kart, driver }, seat) => ({
          ...racerOf(content, kart, driver),
          name: t('split:player', { number: seat + 1 }),
        }))
      : [{ ...racerOf(content, choice.kart, choice.driver), name: t('race:you'), voice }];
    const isBackdrop = opening === 'backdrop' || opening === 'garage';
    const bots = opening === 'garage' ? 0 : countBots(choice, players.length);
    const guests = players.slice(1).map((_, index) => bots + 1 + index);
    const racers = [...drawRivals(content, bots, seed, ...players), ...players];
    const setup = isBackdrop
      ? ({ ...choice, mode: freeRoam.id, options: {}, series: 'single' } as const)
      : choice;
    const plan = planRace(content, setup, { track: this.track, racers, seed });
    const live = new LocalRace(startRace(plan, track), track, bots, guests);
    const inputs = plan.racers.map(() => (opening === 'garage' ? 0 : BOT_INPUT));
    const leadSeconds = opening === 'backdrop' ? BACKDROP_LEAD_SECONDS : 0;
    const isEndless = longestSecondsOf(live.race, track) === Infinity;
    if (isEndless) live.run(COUNTDOWN_TICKS * TICK_SECONDS + leadSeconds, () => ({ inputs }));
    const name = this.#cupName;
    const earlierPlaces = [...this.#earlierPlaces];
    const cup = name === undefined ? null : { name, races: this.#tracks.length, earlierPlaces };
    return {
      plan,
      live,
      kart: bots,
      guests,
      cup,
      hasIntro: opening === 'intro' && !isEndless,
    };
  }
}
