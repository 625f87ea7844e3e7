import { cos, RADIANS_PER_DEGREE } from '../../../math/index.ts';
import type { SourcePoint } from '../source.ts';

/** No road lies outside these heights, so -500, -9999 and 65535 stand for "unknown". */
const ROAD_HEIGHTS_METRES = { least: -450, most: 9000 };
const METRES_PER_DEGREE = 111_200;
/** A rise from zero is no road if it is higher than a step and a slope together. */
const CLIFF = {
  /** A drawing in metres may step straight up to a bridge, so it is given more room. */
  stepMetres: { degrees: 5, metres: 30 },
  gradient: 0.2,
  /** In a line of many points, a long straight does not excuse a great rise. */
  manyPoints: 40,
  slopeMetres: 100,
};

function metresBetween(from: SourcePoint, to: SourcePoint, isDegrees: boolean): number {
  const east = (to.east - from.east) * (isDegrees ? cos(from.north * RADIANS_PER_DEGREE) : 1);
  const north = to.north - from.north;
  return Math.sqrt(east * east + north * north) * (isDegrees ? METRES_PER_DEGREE : 1);
}

/**
 * Blanks the heights that stand for "unknown". A run of zeros is one if the heights on both sides
 * leap from it, whereas a ramp or a road by the sea comes down to its zeros. Points that keep their
 * height are returned as they are.
 */
export function withoutFalseHeights(
  points: readonly SourcePoint[],
  isDegrees: boolean,
): SourcePoint[] {
  const { least, most } = ROAD_HEIGHTS_METRES;
  const heightOf = (index: number): number => points[index].elevationMetres ?? 0;
  const given = [...points.keys()].filter((at) => points[at].elevationMetres !== undefined);
  const isSentinel = (at: number): boolean =>
    isDegrees && (heightOf(at) < least || heightOf(at) > most);
  const sentinels = given.filter(isSentinel);
  // If most are out of range and they vary, they are heights in some other unit.
  const isOtherUnit =
    sentinels.length > given.length / 2 && new Set(sentinels.map(heightOf)).size > 2;
  const unknown = new Set(isOtherUnit ? [] : sentinels);
  const known = given.filter((at) => !unknown.has(at));

  const stepMetres = CLIFF.stepMetres[isDegrees ? 'degrees' : 'metres'];
  const longestSlope = points.length < CLIFF.manyPoints ? Infinity : CLIFF.slopeMetres;
  const leaps = (at: number): boolean => Math.abs(heightOf(at)) > stepMetres;
  const isCliff = (zero: number, beside: number): boolean => {
    const metres = Math.min(longestSlope, metresBetween(points[zero], points[beside], isDegrees));
    return Math.abs(heightOf(beside)) > stepMetres + CLIFF.gradient * metres;
  };
  // The line is a loop, so the search starts and ends at a height that is not zero.
  const first = known.findIndex((at) => heightOf(at) !== 0);
  const loop = first === -1 ? [] : [...known.slice(first), ...known.slice(0, first + 1)];
  let before = 0;
  for (let after = 1; after < loop.length; after++) {
    if (heightOf(loop[after]) === 0) continue;
    const [from, to] = [loop[before], loop[after]];
    const isGap = after > before + 1 && leaps(from) && leaps(to);
    if (isGap && (isCliff(loop[before + 1], from) || isCliff(loop[after - 1], to))) {
      for (const zero of loop.slice(before + 1, after)) unknown.add(zero);
    }
    before = after;
  }
  return points.map((point, at) =>
    unknown.has(at) ? { ...point, elevationMetres: undefined } : point,
  );
}
