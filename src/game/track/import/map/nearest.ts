import { clamp, lerp } from '../../../../base/math/index.ts';
import { LEAST_METRES_PER_DEGREE_NORTH, offsetBetween } from '../geography.ts';
import { alignment, gapBetween, type Place } from '../line.ts';
import type { SourcePoint } from '../source.ts';

export interface Nearest {
  /** The point before the place, and how far on it is towards the next. */
  readonly index: number;
  readonly share: number;
  readonly metres: number;
}

/** The place on a line that is nearest to another, if it is within `mostMetres`. */
export function nearestOn(
  line: readonly Place[],
  place: Place,
  mostMetres: number,
): Nearest | undefined {
  const reach = mostMetres / LEAST_METRES_PER_DEGREE_NORTH;
  let nearest: Nearest | undefined;
  for (let index = 0; index < line.length - 1; index++) {
    const [from, to] = [line[index], line[index + 1]];
    if (Math.min(from.north, to.north) > place.north + reach) continue;
    if (Math.max(from.north, to.north) < place.north - reach) continue;
    const [step, toPlace] = [offsetBetween(from, to), offsetBetween(from, place)];
    const share = clamp(alignment(step, toPlace) / (alignment(step, step) || 1), 0, 1);
    const metres = gapBetween(toPlace, { east: step.east * share, north: step.north * share });
    if (metres < (nearest?.metres ?? mostMetres)) nearest = { index, share, metres };
  }
  return nearest;
}

export function between(from: SourcePoint, to: SourcePoint, share: number): SourcePoint {
  // A step over the date line is left whole.
  if (share === 0 || Math.abs(to.east - from.east) > 180) return from;
  return { east: lerp(from.east, to.east, share), north: lerp(from.north, to.north, share) };
}
