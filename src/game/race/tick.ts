// A tick's inputs as small integers, which is how they travel and how they are stored.

import type { Race, RaceEvent } from '../simulation/index.ts';
import {
  acceptInput,
  createInput,
  type KartInput,
  MAX_KARTS,
  STEERING_STEPS,
} from '../simulation/index.ts';
import type { Track } from '../track/index.ts';
import { stepRace } from './step.ts';

/**
 * Raise this whenever the same inputs would move a kart, an item or a bot differently, or when
 * the list in hash.ts changes. Each mode's rules have a version of their own. Clients and servers
 * must agree on both, and a replay of another version can be watched but not verified.
 */
export const HANDLING_VERSION = 2;

/** In a packed input, the low byte is the signed steering, and these are the bits above it. */
export const INPUT_BITS = {
  accelerate: 0x100,
  brake: 0x200,
  drift: 0x400,
  item: 0x800,
  rescue: 0x1000,
  assist: 0x4000,
} as const;

/** This stands in place of a packed input, and means that the kart's bot drives. */
export const BOT_INPUT = 0x2000;

/** All that decides one tick, besides the race itself. */
export interface Tick {
  /** A packed input for each kart. */
  readonly inputs: ArrayLike<number>;
  /** Online, the server's random state for a tick in which an item is rolled. */
  readonly entropy?: number | undefined;
}

const accepted = createInput();
const unpacked = Array.from({ length: MAX_KARTS }, createInput);
const given: (KartInput | undefined)[] = [];

export function packInput(input: Readonly<Partial<KartInput>> | undefined): number {
  if (!input) return BOT_INPUT;
  acceptInput(accepted, input);
  return (
    (Math.round(accepted.steer * STEERING_STEPS) & 0xff) |
    (accepted.throttle > 0 ? INPUT_BITS.accelerate : 0) |
    (accepted.throttle < 0 ? INPUT_BITS.brake : 0) |
    (accepted.drift ? INPUT_BITS.drift : 0) |
    (accepted.item ? INPUT_BITS.item : 0) |
    (accepted.rescue ? INPUT_BITS.rescue : 0) |
    (accepted.assist ? INPUT_BITS.assist : 0)
  );
}

/** The steering in a packed input, from -1 to 1. */
export const steeringIn = (packed: number): number => ((packed << 24) >> 24) / STEERING_STEPS;

function unpackInput(out: KartInput, packed: number): KartInput {
  out.steer = steeringIn(packed);
  out.throttle = packed & INPUT_BITS.brake ? -1 : Math.sign(packed & INPUT_BITS.accelerate);
  out.drift = (packed & INPUT_BITS.drift) !== 0;
  out.item = (packed & INPUT_BITS.item) !== 0;
  out.rescue = (packed & INPUT_BITS.rescue) !== 0;
  out.assist = (packed & INPUT_BITS.assist) !== 0;
  return out;
}

export function stepTick(
  race: Race,
  { inputs, entropy }: Tick,
  track: Track,
): readonly RaceEvent[] {
  for (let kart = 0; kart < race.karts.length; kart++) {
    given[kart] = inputs[kart] & BOT_INPUT ? undefined : unpackInput(unpacked[kart], inputs[kart]);
  }
  if (entropy !== undefined) race.random.state = entropy;
  return stepRace(race, given, track);
}
