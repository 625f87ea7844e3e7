import { clone, distance, mix, type Vector, vector } from '../../src/base/math/index.ts';
import { Prediction, type ServerLink } from '../../src/game/net/index.ts';
import { packInput, type Race, type RaceEvent } from '../../src/game/race/index.ts';
import type { SplineTrack } from '../../src/game/track/index.ts';
import { createStickDriver } from '../people.ts';

const ASSISTED_ONE_IN = 4;

/** One rival in one frame. */
export interface Sighting {
  /** From where it was drawn to where it proved to have been. */
  readonly errorMetres: number;
  readonly correctedMetres: number;
  readonly isFrozen: boolean;
}

interface Frame {
  readonly ticks: number;
  readonly positions: readonly Vector[];
  readonly correctedMetres: readonly number[];
  readonly isFrozen: boolean;
}

/** A person and their client, which notes what it draws and what turns out to be true. */
export class WatchedPlayer {
  readonly prediction: Prediction;
  readonly events: RaceEvent[] = [];
  readonly leadTicks: number[] = [];
  /** Of its ticks in the race proper, those that the server settled with another input. */
  readonly inputs = { made: 0, missed: 0 };
  readonly #kart: number;
  readonly #drive: ReturnType<typeof createStickDriver>;
  readonly #frames: Frame[] = [];
  readonly #truth: Vector[][] = [];
  readonly #made: number[] = [];

  constructor(race: Race, track: SplineTrack, kart: number, uplink: ServerLink) {
    this.prediction = new Prediction(race, track, kart, uplink);
    this.#kart = kart;
    this.#drive = createStickDriver(track, kart + 1);
    this.prediction.onTick = ({ tick, karts, phase }, { inputs }): void => {
      this.#truth[tick] = karts.map(({ position }) => clone(position));
      if (phase !== 'racing') return;
      this.inputs.made++;
      if (inputs[kart] !== this.#made[tick]) this.inputs.missed++;
    };
  }

  /** `isFrozen` marks the frames in which its own line is down, or is catching up. */
  frame(seconds: number, isFrozen = false): void {
    const { prediction } = this;
    const { race } = prediction;
    const assist = this.#kart % ASSISTED_ONE_IN === ASSISTED_ONE_IN - 1;
    const events = prediction.advance(seconds, () => {
      this.#made[race.tick] = packInput({ ...this.#drive(race.karts[this.#kart]), assist });
      return this.#made[race.tick];
    });
    this.events.push(...events);
    if (race.phase !== 'racing' || prediction.isOver) return;
    const { correctedMetres, leadTicks } = prediction.figures;
    const positions = prediction.poses.map(({ position }) => clone(position));
    this.leadTicks.push(leadTicks);
    const ticks = race.tick - 1 + prediction.tickShare;
    this.#frames.push({ ticks, positions, correctedMetres, isFrozen });
  }

  sightings(): Sighting[] {
    const truth = vector();
    return this.#frames.flatMap(({ ticks, positions, correctedMetres, isFrozen }) => {
      const [before, after] = [0, 1].map((step) => this.#truth[Math.floor(ticks) + step]);
      if (!before || !after) return [];
      return positions
        .map((drawn, kart) => ({
          errorMetres: distance(drawn, mix(truth, before[kart], after[kart], ticks % 1)),
          correctedMetres: correctedMetres[kart],
          isFrozen,
        }))
        .filter((_, kart) => kart !== this.#kart);
    });
  }
}
