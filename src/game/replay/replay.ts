import type { RacePlan } from '../content/index.ts';
import { TICKS_PER_SECOND, type Tick } from '../race/index.ts';
import type { StoredEvent } from './events.ts';
import type { HazardStrip, KartStrip } from './strips.ts';

export const REPLAY_EXTENSION = '.wkreplay';

export const REPLAY_LIMITS = {
  bytes: 16_000_000,
  unpackedBytes: 64_000_000,
  ticks: 2 * 60 * 60 * TICKS_PER_SECOND,
};

export type ReplayLimits = typeof REPLAY_LIMITS;

/** One race. The plan and the inputs prove it, and the rest shows it under any version of the rules. */
export interface Replay {
  /** The versions of the handling and of the mode that it was raced under. */
  readonly handling: number;
  readonly modeVersion: number;
  readonly plan: RacePlan;
  readonly ticks: number;
  /** For each kart, its packed input in each tick. */
  readonly inputs: readonly ArrayLike<number>[];
  /** The server's fresh random state, by tick, for the few ticks that had one. */
  readonly entropy: ReadonlyMap<number, number>;
  /** The hash of the race after its last tick. */
  readonly hash: string;
  /** For each kart, the race time at the end of each lap that it did. */
  readonly lapEndSeconds: readonly (readonly number[])[];
  /** For each kart, its race time if it finished. */
  readonly finishSeconds: readonly (number | undefined)[];
  readonly karts: readonly KartStrip[];
  /** The hazards are in the order in which they appeared. */
  readonly hazards: readonly HazardStrip[];
  readonly events: readonly StoredEvent[];
}

/** The part of a replay from which all the rest can be made again. */
export type RaceInputs = Pick<Replay, 'plan' | 'ticks' | 'inputs' | 'entropy'>;

export function tickAt({ inputs, entropy }: RaceInputs, tick: number): Tick {
  return { inputs: inputs.map((column) => column[tick]), entropy: entropy.get(tick) };
}
