// Engines round Math.sin and its relatives differently, which would let a browser and a server
// drift apart. These use only arithmetic and sqrt, which IEEE 754 fixes to the last bit.
import { wrapSigned } from './scalar.ts';

export const FULL_TURN = 2 * Math.PI;
export const RADIANS_PER_DEGREE = Math.PI / 180;
const QUARTER_TURN = Math.PI / 2;

/** Within 1e-11 of the true sine. */
export function sin(radians: number): number {
  let x = wrapSigned(radians, FULL_TURN);
  if (x > QUARTER_TURN) x = Math.PI - x;
  else if (x < -QUARTER_TURN) x = -Math.PI - x;
  const square = x * x;
  const tail = 1 / 39916800 - square * (1 / 6227020800 - square / 1307674368000);
  const middle = 1 / 5040 - square * (1 / 362880 - square * tail);
  return x * (1 - square * (1 / 6 - square * (1 / 120 - square * middle)));
}

export function cos(radians: number): number {
  return sin(radians + QUARTER_TURN);
}

/** For |ratio| <= 1. Halving the angle twice brings it to where the series converges quickly. */
function atan(ratio: number): number {
  const half = ratio / (1 + Math.sqrt(1 + ratio * ratio));
  const x = half / (1 + Math.sqrt(1 + half * half));
  const square = x * x;
  const tail = 1 / 7 - square * (1 / 9 - square * (1 / 11 - square / 13));
  return 4 * x * (1 - square * (1 / 3 - square * (1 / 5 - square * tail)));
}

/** Within 1e-10 of the true angle. Both zeros count as positive, since JSON drops the sign. */
export function atan2(y: number, x: number): number {
  if (Math.abs(y) > Math.abs(x)) return (y > 0 ? QUARTER_TURN : -QUARTER_TURN) - atan(x / y);
  if (x === 0) return 0;
  if (x > 0) return atan(y / x);
  return atan(y / x) + (y >= 0 ? Math.PI : -Math.PI);
}
