import { copyPose, createPose, interpolatePose, type Pose } from 'whirlkart/camera';
import {
  createRace,
  type Kart,
  type Race,
  type RaceOptions,
  stepRace,
  TICKS_PER_SECOND,
  type TickInputs,
} from 'whirlkart/race';
import type { Track } from 'whirlkart/track';

/** One kart at a fixed 60 ticks a second, under frames of any length. */
export class Stepper {
  readonly kart: Kart;
  /** Between the two latest ticks. */
  readonly pose: Pose = createPose();
  readonly #previous = createPose();
  readonly #race: Race;
  readonly #track: Track;
  #spareTicks = 0;

  constructor(track: Track, options: Partial<RaceOptions> = {}) {
    this.#track = track;
    this.#race = createRace(track, { entrants: [{ skill: 'hard' }], laps: 0, ...options });
    [this.kart] = this.#race.karts;
    while (this.#race.phase === 'countdown') stepRace(this.#race, [{}], track);
    copyPose(this.#previous, this.kart);
  }

  /** Returns how many ticks fell in this frame. Without inputs, a bot drives. */
  advance(seconds: number, inputs: TickInputs = []): number {
    this.#spareTicks += seconds * TICKS_PER_SECOND;
    const ticks = Math.floor(this.#spareTicks);
    this.#spareTicks -= ticks;
    for (let tick = 0; tick < ticks; tick++) {
      copyPose(this.#previous, this.kart);
      stepRace(this.#race, inputs, this.#track);
    }
    interpolatePose(this.pose, this.#previous, this.kart, this.#spareTicks);
    return ticks;
  }
}
