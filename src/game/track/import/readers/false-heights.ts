import { totalsBy } from '../../../../base/math/index.ts';
import { metresApart } from '../geography.ts';
import { gapBetween } from '../line.ts';
import type { SourcePoint } from '../source.ts';

/** No road lies outside these heights, so -500, -9999 and 65535 stand for "unknown". */
const ROAD_HEIGHTS_METRES = { least: -450, most: 9000 };
const HELD_HEIGHTS_TRIED = 4;
/** A rise is no road if it is higher than a step and a slope together. */
const CLIFF = {
  fromZeroMetres: 5,
  fromFirstZerosMetres: 3,
  /** From any other height, or in a drawing in metres, which may step straight up to a bridge. */
  otherMetres: 30,
  gradient: 0.2,
  /** In a line of many points, a long straight does not excuse a great rise. */
  manyPoints: 40,
  slopeMetres: 100,
};

interface Line {
  readonly points: readonly SourcePoint[];
  readonly isDegrees: boolean;
}

/** The points, among those with a height, in runs at `level` that the road leaps to and from. */
function runsCutOff(
  { points, isDegrees }: Line,
  known: readonly number[],
  level: number,
): number[] {
  const riseOf = (at: number): number => Math.abs((points[at].elevationMetres ?? 0) - level);
  const stepMetres = isDegrees && level === 0 ? CLIFF.fromZeroMetres : CLIFF.otherMetres;
  const longestSlope = points.length < CLIFF.manyPoints ? Infinity : CLIFF.slopeMetres;
  const metresBetween = isDegrees ? metresApart : gapBetween;
  const isCliff = (inside: number, beside: number): boolean => {
    const metres = Math.min(longestSlope, metresBetween(points[inside], points[beside]));
    return riseOf(beside) > stepMetres + CLIFF.gradient * metres;
  };
  // The line is a loop, so the search starts and ends at some other height.
  const first = known.findIndex((at) => riseOf(at) > 0);
  const loop = first === -1 ? [] : [...known.slice(first), ...known.slice(0, first + 1)];
  const runs: number[][] = [];
  let before = 0;
  for (let after = 1; after < loop.length; after++) {
    if (riseOf(loop[after]) === 0) continue;
    const [from, to] = [loop[before], loop[after]];
    const isGap = after > before + 1 && Math.min(riseOf(from), riseOf(to)) > stepMetres;
    if (isGap && (isCliff(loop[before + 1], from) || isCliff(loop[after - 1], to))) {
      runs.push(loop.slice(before + 1, after));
    }
    before = after;
  }
  return runs.flat();
}

/**
 * Blanks the heights that stand for "unknown". A run of zeros is one if the heights on both sides
 * leap from it, whereas a ramp or a road by the sea comes down to its zeros. Points that keep their
 * height are returned as they are.
 */
export function withoutFalseHeights(line: Line): SourcePoint[] {
  const { points, isDegrees } = line;
  const { least, most } = ROAD_HEIGHTS_METRES;
  const heightOf = (at: number): number => points[at].elevationMetres ?? 0;
  const given = [...points.keys()].filter((at) => points[at].elevationMetres !== undefined);
  const absurd = given.filter((at) => isDegrees && (heightOf(at) < least || heightOf(at) > most));
  // If most are out of range and they vary, they are heights in some other unit.
  const isOtherUnit = absurd.length > given.length / 2 && new Set(absurd.map(heightOf)).size > 2;
  const unknown = new Set(isOtherUnit ? [] : absurd);
  const known = (): number[] => given.filter((at) => !unknown.has(at));
  for (const at of runsCutOff(line, known(), 0)) unknown.add(at);
  // A long log that has zeros only at its start had no fix then, however low the ground is.
  const firstMeasured = given.findIndex((at) => heightOf(at) !== 0);
  const isAbove = (at: number): boolean => heightOf(at) > CLIFF.fromFirstZerosMetres;
  if (
    isDegrees &&
    given.length >= CLIFF.manyPoints &&
    firstMeasured > 0 &&
    given.slice(firstMeasured).every(isAbove)
  ) {
    for (const at of given.slice(0, firstMeasured)) unknown.add(at);
  }
  // Without a fix in three dimensions, a receiver may hold any one height, such as -17.
  const rest = known();
  const counts = totalsBy(rest, heightOf, () => 1);
  const commonest = [...counts].sort((a, b) => b[1] - a[1]).slice(0, HELD_HEIGHTS_TRIED);
  const levels =
    isDegrees && rest.length > 0 ? [heightOf(rest[0]), ...commonest.map(([level]) => level)] : [];
  for (const level of new Set(levels)) {
    const held = runsCutOff(line, rest, level);
    if (held.length < rest.length / 2) for (const at of held) unknown.add(at);
  }
  return points.map((point, at) =>
    unknown.has(at) ? { ...point, elevationMetres: undefined } : point,
  );
}
