import {
  type Content,
  type Cup,
  countBots,
  drawRivals,
  findCup,
  findTrack,
  planRace,
  type Racer,
  racerOf,
  startRace,
} from '../../game/content/index.ts';
import { type ActiveRace, LocalRace, placesIn } from '../../game/play/index.ts';
import type { Race } from '../../game/race/index.ts';
import type { TrackDefinition } from '../../game/track/index.ts';
import type { RaceChoice } from '../profile/index.ts';
import { t } from '../ui/index.ts';
import type { TrackCache } from './track-cache.ts';

function playersOf(content: Content, choice: RaceChoice): Racer[] {
  if (choice.seating !== 'split') {
    const racer = racerOf(content, choice.kart, choice.driver);
    return [{ ...racer, name: t('race:you'), voice: choice.voice }];
  }
  return choice.splitPlayers.map(({ kart, driver }, seat) => ({
    ...racerOf(content, kart, driver),
    name: t('split:player', { number: seat + 1 }),
  }));
}

/** The races at this screen that one press of Start leads to: a cup's in order, or a single one. */
export class Series {
  readonly choice: RaceChoice;
  readonly cup: Cup | undefined;
  readonly #content: Content;
  /** One for all its races, so that the same rivals come back. */
  readonly #seed: number;
  readonly #earlierPlaces: number[][] = [];

  constructor(content: Content, choice: RaceChoice) {
    this.choice = choice;
    this.cup = choice.series === 'cup' ? findCup(content, choice.cup) : undefined;
    this.#content = content;
    this.#seed = choice.seed ?? Math.floor(Math.random() * 2 ** 32);
  }

  get #trackIds(): readonly string[] {
    return this.cup?.tracks ?? [this.choice.track];
  }

  /** The track of the series' current race, before it is mirrored. */
  get track(): TrackDefinition {
    return findTrack(this.#content, this.#trackIds[this.#earlierPlaces.length]);
  }

  /** Karts that are still racing keep the places that they hold. */
  moveOnFrom(race: Race): void {
    if (this.#earlierPlaces.length + 1 < this.#trackIds.length)
      this.#earlierPlaces.push(placesIn(race));
  }

  /** Puts the karts of the series' current race on the grid. */
  startRace(tracks: TrackCache, bots?: number): ActiveRace & { readonly live: LocalRace } {
    const [content, seed] = [this.#content, this.#seed];
    const { choice, cup } = this;
    const earlierPlaces = [...this.#earlierPlaces];
    const players = playersOf(content, choice);
    const rivals = drawRivals(content, bots ?? countBots(choice, players.length), seed, ...players);
    // Players start at the back, with everyone still to pass.
    const plan = planRace(content, choice, {
      track: this.track,
      racers: [...rivals, ...players],
      seed,
    });
    const track = tracks.build(plan.track);
    const [kart, ...otherPlayers] = players.map((_, seat) => rivals.length + seat);
    return {
      plan,
      live: new LocalRace(startRace(plan, track), track, kart, otherPlayers),
      kart,
      otherPlayers,
      cup: cup ? { name: cup.name, races: cup.tracks.length, earlierPlaces } : null,
      hasIntro: false,
    };
  }
}
