import { clamp } from '../../../base/math/index.ts';

/** The same approach to a target at any frame rate. */
export function ease(value: number, target: number, perSecond: number, seconds: number): number {
  return target + (value - target) * Math.exp(-perSecond * seconds);
}

/** A size that grows to 1 with `share`, overshooting on the way. Never 0, which has no normals. */
export function popIn(share: number): number {
  const left = 1 - clamp(share, 0.001, 1);
  return 1 + left * left * (2 - 3 * left);
}
