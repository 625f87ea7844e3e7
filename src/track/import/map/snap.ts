// Lines that are drawn by hand seldom end on exactly the point that they were aimed at.
import { metresApart } from '../geography.ts';
import type { Place } from '../line.ts';
import { addTo, greatest, totalsBy } from '../lists.ts';
import type { SourcePoint } from '../source.ts';
import type { Way } from './way.ts';

const SNAP_METRES = 3;
/** A cell is wider than that as far north and south as 80°. */
const CELL_DEGREES = { north: 0.00003, east: 0.00016 };
const CELLS_IN_ROW = 1 << 23;
/** No junction has more ways than this, and a heap of points must not make the search slow. */
const MAX_COMPARED_IN_CELL = 32;

export const keyOf = ({ east, north }: Place): string => `${east} ${north}`;

function cellOf({ east, north }: Place, eastSteps = 0, northSteps = 0): number {
  const row = Math.floor(north / CELL_DEGREES.north) + northSteps;
  return row * CELLS_IN_ROW + Math.floor(east / CELL_DEGREES.east) + eastSteps;
}

/** The ways, with each loose end moved onto a point of another way, if one is very near. */
export function snapEnds(ways: readonly Way[]): Way[] {
  const visits = totalsBy(
    ways.flatMap(({ points }) => points),
    keyOf,
    () => 1,
  );
  const cells = new Map<number, { point: SourcePoint; way: Way }[]>();
  for (const way of ways)
    for (const point of way.points) addTo(cells, cellOf(point), { point, way });
  const steps = [-1, 0, 1];
  const snap = (end: SourcePoint, way: Way): SourcePoint => {
    if (visits.get(keyOf(end)) !== 1) return end;
    const near = steps
      .flatMap((east) => steps.map((north) => cells.get(cellOf(end, east, north)) ?? []))
      .flatMap((cell) => cell.slice(0, MAX_COMPARED_IN_CELL))
      .filter((other) => other.way !== way && metresApart(end, other.point) <= SNAP_METRES)
      .map(({ point }) => ({ point, visited: visits.get(keyOf(point)) ?? 0 }))
      .filter(({ visited }) => visited > 0);
    // Where several ends gather, all go to the point that the first of them chose.
    const target = greatest(
      near,
      ({ point, visited }) => (visited > 1 ? SNAP_METRES : 0) - metresApart(end, point),
    );
    if (!target) return end;
    visits.set(keyOf(end), 0).set(keyOf(target.point), target.visited + 1);
    return target.point;
  };
  return ways.map((way) => {
    const { points } = way;
    const [first, last] = [snap(points[0], way), snap(points[points.length - 1], way)];
    return { ...way, points: [first, ...points.slice(1, -1), last] };
  });
}
