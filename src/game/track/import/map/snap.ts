// Lines that are drawn by hand seldom end on exactly the point that they were aimed at.
import { greatest, totalsBy } from '../../../../base/math/index.ts';
import { metresApart } from '../geography.ts';
import type { Place } from '../line.ts';
import type { SourcePoint } from '../source.ts';
import { between, nearestOn } from './nearest.ts';
import type { Way } from './way.ts';

const SNAP_METRES = 5;
/** Each is compared with every way. A file with more was not drawn by hand. */
const MAX_SNAPPED_ENDS = 400;

export const keyOf = ({ east, north }: Place): string => `${east} ${north}`;

/** The ways, with each loose end moved onto another way, if one is very near. */
export function snapEnds(ways: readonly Way[]): Way[] {
  const lines = ways.map(({ points }) => [...points]);
  const visits = totalsBy(lines.flat(), keyOf, () => 1);
  const visitsOf = (point: Place): number => visits.get(keyOf(point)) ?? 0;

  const targetOf = (end: SourcePoint, own: SourcePoint[]): SourcePoint | undefined => {
    const near = lines.flatMap((line) => {
      const nearest = line !== own && nearestOn(line, end, SNAP_METRES);
      return nearest ? { line, ...nearest } : [];
    });
    // Where several ends gather, all go to the point that the first of them chose.
    const point = greatest(
      near
        .flatMap(({ line, index }) => line.slice(index, index + 2))
        .filter((each) => metresApart(end, each) <= SNAP_METRES),
      (each) => (visitsOf(each) > 1 ? SNAP_METRES : 0) - metresApart(end, each),
    );
    const nearest = greatest(near, ({ metres }) => -metres);
    if (point || !nearest) return point;
    const { line, index, share } = nearest;
    line.splice(index + 1, 0, between(line[index], line[index + 1], share));
    visits.set(keyOf(line[index + 1]), 1);
    return line[index + 1];
  };

  let tried = 0;
  for (const line of lines) {
    for (const at of [0, line.length - 1]) {
      if (visitsOf(line[at]) !== 1 || ++tried > MAX_SNAPPED_ENDS) continue;
      const target = targetOf(line[at], line);
      if (!target) continue;
      visits.set(keyOf(target), visitsOf(target) + 1);
      line[at] = target;
    }
  }
  return ways.map((way, index) => ({ ...way, points: lines[index] }));
}
