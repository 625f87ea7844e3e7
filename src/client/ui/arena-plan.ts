// The ground of an arena, as shapes for its map.
import { groupBy, type ReadonlyVector } from '../../base/math/index.ts';
import type { Navigation, Track } from '../../game/track/index.ts';
import { flood, spotNear } from '../../game/world/index.ts';

const SEARCH_METRES = 8;

export interface ArenaPlan {
  readonly cellMetres: number;
  /** The middles of the cells that a kart can drive to, and of those among them that are paved. */
  readonly ground: readonly ReadonlyVector[];
  readonly paved: readonly ReadonlyVector[];
}

export function planOfArena({ world }: Track, { grid }: Navigation): ArenaPlan {
  const starts = world.spawns.map(({ position }) => spotNear(grid, position, SEARCH_METRES));
  const { costs } = flood(
    grid,
    starts.filter((spot) => spot >= 0),
  );
  const reached = [...grid.spots.keys()].filter((spot) => Number.isFinite(costs[spot]));
  const isPaved = (spot: number): boolean =>
    world.collision.patches[grid.triangles[spot]].surface === 'road';
  const paved = reached.filter(isPaved);
  const placeOf = (spot: number): ReadonlyVector => grid.spots[spot];
  return {
    cellMetres: grid.cellMetres,
    ground: reached.map(placeOf),
    // Paving that covers everything would only hide the karts.
    paved: paved.length < reached.length * 0.8 ? paved.map(placeOf) : [],
  };
}

/** An SVG path of one rectangle for each unbroken row of cells. */
export function cellsPath(
  cells: readonly ReadonlyVector[],
  cellMetres: number,
  toMap: (position: ReadonlyVector) => [number, number],
): string {
  const corner = (column: number, row: number): string[] =>
    toMap({ x: column * cellMetres, y: 0, z: row * cellMetres }).map((value) => value.toFixed(2));
  const rows = groupBy(cells, ({ z }) => Math.floor(z / cellMetres));
  return [...rows]
    .flatMap(([row, members]) => {
      const columns = new Set(members.map(({ x }) => Math.floor(x / cellMetres)));
      return [...columns]
        .filter((column) => !columns.has(column - 1))
        .map((first) => {
          let end = first + 1;
          while (columns.has(end)) end++;
          const [[left, top], [right, bottom]] = [corner(first, row), corner(end, row + 1)];
          return `M${left} ${top}H${right}V${bottom}H${left}Z`;
        });
    })
    .join('');
}
