import { setImmediate } from 'node:timers/promises';
import {
  type Content,
  drawRivals,
  planRace,
  startRace,
  USUAL_RULES,
} from '../../game/content/index.ts';
import { MAX_KARTS, stepRace, TICKS_PER_SECOND } from '../../game/race/index.ts';
import { buildTrack, type Track, type TrackDefinition } from '../../game/track/index.ts';

const WARM_UP_TICKS = 5 * TICKS_PER_SECOND;

/**
 * The built tracks, which all rooms share. Building one would stall every race in the process, so
 * all are built, plain and mirrored, as the first room opens, and no race starts before then.
 */
export class TrackCache {
  isReady = false;
  readonly #content: Content;
  /** A track and its mirror image have the same id, so they are found by their definitions. */
  readonly #tracks = new Map<TrackDefinition, Track>();
  #building: Promise<void> | undefined;

  constructor(content: Content) {
    this.#content = content;
  }

  buildAll(): Promise<void> {
    this.#building ??= this.#buildEach();
    return this.#building;
  }

  get(definition: TrackDefinition): Track {
    return this.#tracks.get(definition) as Track;
  }

  async #buildEach(): Promise<void> {
    const content = this.#content;
    const racers = drawRivals(content, MAX_KARTS, 1);
    for (const definition of content.tracks) {
      for (const mirror of [false, true]) {
        await setImmediate();
        const setup = { ...USUAL_RULES, mirror };
        const plan = planRace(content, setup, { track: definition, racers, seed: 1 });
        const track = buildTrack(plan.track);
        // Bots work out their racing line when they first need it, so a short race makes them do
        // it now.
        const race = startRace(plan, track);
        while (race.tick < WARM_UP_TICKS) stepRace(race, [], track);
        this.#tracks.set(plan.track, track);
      }
    }
    this.isReady = true;
  }
}
