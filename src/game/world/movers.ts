// Things that move by themselves. A mover's pose depends on the time alone, so a race keeps no
// state for it, and nothing about it is sent.
import { lerp, type ReadonlyVector, set, type Vector } from '../../base/math/index.ts';
import type { Box } from './bvh.ts';
import { type Frame, fromFrame, squareUp } from './frame.ts';

/** A mover pushes a kart aside, also spins it, or lets it ride on top. With `none` it is only seen. */
export const MOVER_EFFECTS = ['push', 'hit', 'carry', 'none'] as const;
export type MoverEffect = (typeof MOVER_EFFECTS)[number];

/** A key is a position, a forward and an up. */
export const KEY_STRIDE = 9;

export interface Mover {
  readonly effect: MoverEffect;
  /** Its poses at even times through one round. The first is at the start, and the last at the end. */
  readonly keys: Float64Array;
  readonly roundSeconds: number;
  /** The share of a round that it has done at time 0. */
  readonly phase: number;
  /** The box that karts touch, along the pose's `left`, `up` and `forward`. */
  readonly centre: ReadonlyVector;
  readonly halfSize: ReadonlyVector;
  /** That box never leaves this one. */
  readonly reach: Box;
}

function mixKeys(out: Vector, keys: Float64Array, at: number, share: number): void {
  const next = at + KEY_STRIDE;
  set(
    out,
    lerp(keys[at], keys[next], share),
    lerp(keys[at + 1], keys[next + 1], share),
    lerp(keys[at + 2], keys[next + 2], share),
  );
}

/** Where a mover is at a time, which is counted from the start of the countdown. */
export function poseAt(out: Frame, { keys, roundSeconds, phase }: Mover, seconds: number): Frame {
  const rounds = seconds / roundSeconds + phase;
  const spans = keys.length / KEY_STRIDE - 1;
  const place = (rounds - Math.floor(rounds)) * spans;
  const key = Math.min(Math.floor(place), spans - 1);
  mixKeys(out.position, keys, key * KEY_STRIDE, place - key);
  mixKeys(out.forward, keys, key * KEY_STRIDE + 3, place - key);
  mixKeys(out.up, keys, key * KEY_STRIDE + 6, place - key);
  return squareUp(out);
}

/** The pose of the middle of a mover's box. */
export function boxAt(out: Frame, mover: Mover, seconds: number): Frame {
  fromFrame(out.position, poseAt(out, mover, seconds), mover.centre);
  return out;
}

/** Whether a point is within a distance of anywhere that the mover ever goes. */
export function mayReach(
  { reach: { min, max } }: Mover,
  { x, y, z }: ReadonlyVector,
  metres: number,
): boolean {
  return (
    x > min.x - metres &&
    x < max.x + metres &&
    z > min.z - metres &&
    z < max.z + metres &&
    y > min.y - metres &&
    y < max.y + metres
  );
}
