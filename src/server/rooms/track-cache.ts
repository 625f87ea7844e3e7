import { setImmediate } from 'node:timers/promises';
import {
  type Content,
  drawRivals,
  planRace,
  startRace,
  USUAL_RULES,
} from '../../game/content/index.ts';
import { modesFor } from '../../game/modes/index.ts';
import { MAX_KARTS, stepRace, TICKS_PER_SECOND } from '../../game/race/index.ts';
import {
  buildTrack,
  type Meshes,
  type Track,
  type TrackDefinition,
} from '../../game/track/index.ts';

const WARM_UP_TICKS = 5 * TICKS_PER_SECOND;

/**
 * The built tracks, which all rooms share. Building one would stall every race in the process, so
 * all are built, plain and mirrored, by the time the first room opens, and no race starts before then.
 */
export class TrackCache {
  isReady = false;
  readonly #content: Content;
  readonly #meshes: Meshes;
  /** A track and its mirror image have the same id, so they are found by their definitions. */
  readonly #tracks = new Map<TrackDefinition, Track>();
  #building: Promise<void> | undefined;

  constructor(content: Content, meshes: Meshes) {
    this.#content = content;
    this.#meshes = meshes;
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
        const setup = { ...USUAL_RULES, mode: modesFor(definition)[0].id, mirror };
        const plan = planRace(content, setup, { track: definition, racers, seed: 1 });
        const track = buildTrack(plan.track, this.#meshes);
        // Bots work out their racing line, or their ways round an arena, when they first need
        // them, so a short race makes them do it now.
        const race = startRace(plan, track);
        while (race.tick < WARM_UP_TICKS) stepRace(race, [], track);
        this.#tracks.set(plan.track, track);
      }
    }
    this.isReady = true;
  }
}
