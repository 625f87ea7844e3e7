import { lerp, scramble, smoothstep, wrap } from '../../../base/math/index.ts';

/** Returns a number from 0 to 1 that is fixed for each pair of whole numbers. */
export function hash(x: number, y: number): number {
  return (scramble(Math.imul(x, 73856093) ^ Math.imul(y + 101, 19349663)) >>> 0) / 0x100000000;
}

/** Smooth hills from 0 to 1, about one unit wide, that repeat after `period` units. */
export function noise(x: number, y: number, period = 65536): number {
  const column = wrap(Math.floor(x), period);
  const row = wrap(Math.floor(y), period);
  const nextColumn = (column + 1) % period;
  const nextRow = (row + 1) % period;
  const across = smoothstep(0, 1, x - Math.floor(x));
  return lerp(
    lerp(hash(column, row), hash(nextColumn, row), across),
    lerp(hash(column, nextRow), hash(nextColumn, nextRow), across),
    smoothstep(0, 1, y - Math.floor(y)),
  );
}
