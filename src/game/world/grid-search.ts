// Searches of a ground grid.
import { distanceSquared, type ReadonlyVector } from '../../base/math/index.ts';
import { columnAt, type GroundGrid, NEIGHBOURS } from './ground-grid.ts';

export interface Flood {
  /** For each spot, the cost of reaching it, which is Infinity if it was not reached. */
  readonly costs: Float64Array;
  /** For each spot, the one before it on the cheapest way, or -1. */
  readonly previous: Int32Array;
}

export interface FloodOptions {
  /** What a metre costs at a spot: at least 1, or Infinity to keep off it. */
  readonly price?: (spot: number) => number;
  readonly mostCost?: number;
  /** The search ends when it has reached this spot. */
  readonly until?: number;
}

/** Finds the cheapest way from any of the sources to every spot, by Dijkstra's method with buckets. */
export function flood(
  { spots, links, cellMetres }: GroundGrid,
  sources: readonly number[],
  { price = () => 1, mostCost = Infinity, until = -1 }: FloodOptions = {},
): Flood {
  const costs = new Float64Array(spots.length).fill(Infinity);
  const previous = new Int32Array(spots.length).fill(-1);
  const isDone = new Uint8Array(spots.length);
  const buckets: (number[] | undefined)[] = [[...sources]];
  for (const source of sources) costs[source] = 0;
  for (let bucket = 0; bucket < buckets.length && !isDone[until]; bucket++) {
    for (const spot of buckets[bucket] ?? []) {
      if (isDone[spot]) continue;
      isDone[spot] = 1;
      for (let side = 0; side < NEIGHBOURS; side++) {
        const next = links[spot * NEIGHBOURS + side];
        if (next < 0 || isDone[next]) continue;
        const cost = costs[spot] + (side < 4 ? 1 : Math.SQRT2) * cellMetres * price(next);
        if (!(cost < costs[next] && cost <= mostCost)) continue;
        costs[next] = cost;
        previous[next] = spot;
        // No step costs less than a cell, so buckets of that size keep the order exact.
        const place = Math.floor(cost / cellMetres);
        buckets[place] ??= [];
        buckets[place].push(next);
      }
    }
    buckets[bucket] = undefined;
  }
  return { costs, previous };
}

/** For each spot, how far it is from the edge of the ground that `isInside` accepts, or from a wall. */
export function clearances(
  grid: GroundGrid,
  isInside: (spot: number) => boolean = () => true,
): Float64Array {
  const edges = grid.spots.flatMap((_, spot) => {
    const sides = grid.links.subarray(spot * NEIGHBOURS, spot * NEIGHBOURS + 4);
    return isInside(spot) && sides.every((next) => next >= 0 && isInside(next)) ? [] : [spot];
  });
  return flood(grid, edges).costs.map((metres) => metres + grid.cellMetres / 2);
}

/** The nearest spot that `isWanted` accepts, among the columns this near. Returns -1 if there is none. */
export function spotNear(
  grid: GroundGrid,
  point: ReadonlyVector,
  metres: number,
  isWanted: (spot: number) => boolean = () => true,
): number {
  const { cellMetres, columns, spots } = grid;
  const cells = Math.ceil(metres / cellMetres);
  let nearest = -1;
  let least = Infinity;
  for (let x = -cells; x <= cells; x++) {
    for (let z = -cells; z <= cells; z++) {
      const column = columns.get(
        columnAt(grid, point.x + x * cellMetres, point.z + z * cellMetres),
      );
      if (!column) continue;
      for (const spot of column) {
        const square = distanceSquared(spots[spot], point);
        if (square >= least || !isWanted(spot)) continue;
        nearest = spot;
        least = square;
      }
    }
  }
  return nearest;
}
