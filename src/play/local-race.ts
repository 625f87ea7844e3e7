import { copyPose, createPose, interpolatePose, type Pose } from '../camera/index.ts';
import {
  type KartInput,
  type Race,
  type RaceEvent,
  stepRace,
  TICK_SECONDS,
} from '../race/index.ts';
import type { Track } from '../track/index.ts';

/** Runs a race at its fixed rate under frames of any length, and gives one pose a kart a frame. */
export class LocalRace {
  readonly race: Race;
  readonly track: Track;
  readonly poses: readonly Pose[];
  readonly #previous: readonly Pose[];
  readonly #inputs: (KartInput | undefined)[] = [];
  #spareSeconds = 0;

  constructor(race: Race, track: Track) {
    this.race = race;
    this.track = track;
    this.poses = race.karts.map((kart) => copyPose(createPose(), kart));
    this.#previous = race.karts.map((kart) => copyPose(createPose(), kart));
  }

  /** How far the poses are from the tick before the latest to the latest. */
  get tickShare(): number {
    return this.#spareSeconds / TICK_SECONDS;
  }

  /** The tick that the poses show, which is between two. */
  get shownTicks(): number {
    return this.race.tick - 1 + this.tickShare;
  }

  /** `readInput` is asked once a tick for the player's kart. Where it gives nothing, a bot drives. */
  advance(seconds: number, player: number, readInput: () => KartInput | undefined): RaceEvent[] {
    const { karts } = this.race;
    const events: RaceEvent[] = [];
    for (
      this.#spareSeconds += seconds;
      this.#spareSeconds >= TICK_SECONDS;
      this.#spareSeconds -= TICK_SECONDS
    ) {
      for (const kart of karts) copyPose(this.#previous[kart.index], kart);
      this.#inputs[player] = readInput();
      events.push(...stepRace(this.race, this.#inputs, this.track));
    }
    for (const kart of karts)
      interpolatePose(this.poses[kart.index], this.#previous[kart.index], kart, this.tickShare);
    return events;
  }
}
