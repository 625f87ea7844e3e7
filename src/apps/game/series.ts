import {
  type Content,
  drawRivals,
  findCup,
  findTrack,
  racerOf,
  startRace,
} from '../../mods/index.ts';
import { type Contest, LocalRace, placesIn } from '../../play/index.ts';
import { BOT_INPUT, COUNTDOWN_TICKS, type Race, TICK_SECONDS } from '../../race/index.ts';
import type { Track, TrackDefinition } from '../../track/index.ts';
import type { RaceChoice } from '../../ui/index.ts';

/** How a solo race opens: at once, with the track's intro, or as the backdrop of the menu. */
export type Opening = 'direct' | 'intro' | 'backdrop';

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
    const cup = choice.mode === 'cup' ? findCup(content, choice.cup) : undefined;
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
  contest(track: Track, opening: Opening): Contest {
    const [content, choice, seed] = [this.#content, this.#choice, this.#seed];
    const { mode, skill, voice } = choice;
    const bots = mode === 'trial' || mode === 'roam' ? 0 : choice.bots;
    const player = { ...racerOf(content, choice.kart, choice.driver), name: 'You', voice };
    const setup = {
      track: this.track,
      // The player starts at the back, with everyone still to pass.
      racers: [...drawRivals(content, bots, seed, player), player],
      skill,
      laps: mode === 'roam' || opening === 'backdrop' ? 0 : (choice.laps ?? track.laps),
      items: choice.items && mode !== 'trial' ? content.items : [],
      seed,
    };
    const live = new LocalRace(startRace(setup, track), track, bots);
    const inputs = setup.racers.map(() => BOT_INPUT);
    if (setup.laps === 0) live.run(COUNTDOWN_TICKS * TICK_SECONDS, () => ({ inputs }));
    const name = this.#cupName;
    const earlierPlaces = [...this.#earlierPlaces];
    const cup = name === undefined ? null : { name, races: this.#tracks.length, earlierPlaces };
    return { setup, live, kart: bots, cup, hasIntro: opening === 'intro' && setup.laps > 0 };
  }
}
