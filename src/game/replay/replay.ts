import { type RaceSetup, startRace } from '../content/index.ts';
import { type Race, TICKS_PER_SECOND, type Tick } from '../race/index.ts';
import type { Track } from '../track/index.ts';
import type { StoredEvent } from './events.ts';
import type { HazardStrip, KartStrip } from './strips.ts';

export const REPLAY_EXTENSION = '.wkreplay';

export const REPLAY_LIMITS = {
  bytes: 16_000_000,
  unpackedBytes: 64_000_000,
  ticks: 2 * 60 * 60 * TICKS_PER_SECOND,
};

export type ReplayLimits = typeof REPLAY_LIMITS;

export interface ReplaySetup extends RaceSetup {
  readonly drift: boolean;
}

/** One race. The set-up and the inputs prove it, and the rest shows it under any rules. */
export interface Replay {
  readonly rules: number;
  readonly setup: ReplaySetup;
  readonly ticks: number;
  /** For each kart, its packed input in each tick. */
  readonly inputs: readonly ArrayLike<number>[];
  /** By tick, for the few that had any. */
  readonly entropy: ReadonlyMap<number, number>;
  /** Of the race after its last tick. */
  readonly hash: string;
  /** For each kart, the race time at the end of each lap that it did. */
  readonly lapEndSeconds: readonly (readonly number[])[];
  readonly karts: readonly KartStrip[];
  /** In the order in which they appear. */
  readonly hazards: readonly HazardStrip[];
  readonly events: readonly StoredEvent[];
}

/** `track` is the set-up's own, built. */
export function startReplay(setup: ReplaySetup, track: Track): Race {
  const race = startRace(setup, track);
  return { ...race, rules: { ...race.rules, drift: setup.drift } };
}

export function tickAt({ inputs, entropy }: Replay, tick: number): Tick {
  return { inputs: inputs.map((column) => column[tick]), entropy: entropy.get(tick) };
}

/** The race time of a kart that finished. */
export function finishOf({ setup, lapEndSeconds }: Replay, kart: number): number | undefined {
  return lapEndSeconds[kart].length === setup.laps ? lapEndSeconds[kart].at(-1) : undefined;
}
