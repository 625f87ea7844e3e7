import { clamp } from '../../../base/math/index.ts';

/** Moves a value towards a target, at a pace that does not depend on the frame rate. */
export function ease(value: number, target: number, perSecond: number, seconds: number): number {
  return target + (value - target) * Math.exp(-perSecond * seconds);
}

/**
 * Returns a scale that grows to 1 with `share`, overshooting on the way. It is never 0, because a
 * model of no size has no normals.
 */
export function popIn(share: number): number {
  const left = 1 - clamp(share, 0.001, 1);
  return 1 + left * left * (2 - 3 * left);
}
