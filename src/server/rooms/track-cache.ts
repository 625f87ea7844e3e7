import { setImmediate } from 'node:timers/promises';
import {
  type Content,
  drawRivals,
  planRace,
  startRace,
  USUAL_RULES,
} from '../../game/content/index.ts';
import { MAX_KARTS, stepRace, TICKS_PER_SECOND } from '../../game/race/index.ts';
import { buildTrack, type Track } from '../../game/track/index.ts';

const WARM_UP_TICKS = 5 * TICKS_PER_SECOND;

/**
 * The built tracks, which all rooms share. Building one would stall every race in the process, so
 * all are built as the first room opens, and no race starts before then.
 */
export class TrackCache {
  readonly #content: Content;
  readonly #tracks = new Map<string, Track>();
  #building: Promise<void> | undefined;

  constructor(content: Content) {
    this.#content = content;
  }

  get isReady(): boolean {
    return this.#tracks.size === this.#content.tracks.length;
  }

  buildAll(): Promise<void> {
    this.#building ??= this.#buildEach();
    return this.#building;
  }

  get(id: string): Track {
    return this.#tracks.get(id) as Track;
  }

  async #buildEach(): Promise<void> {
    const { tracks } = this.#content;
    const racers = drawRivals(this.#content, MAX_KARTS, 1);
    for (const definition of tracks) {
      await setImmediate();
      const track = buildTrack(definition);
      // Bots work out their racing line when they first need it, so a short race makes them do it
      // now.
      const plan = planRace(this.#content, USUAL_RULES, { track: definition, racers, seed: 1 });
      const race = startRace(plan, track);
      while (race.tick < WARM_UP_TICKS) stepRace(race, [], track);
      this.#tracks.set(definition.id, track);
    }
  }
}
