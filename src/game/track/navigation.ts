// How to get from anywhere in an arena to anywhere else.
import { type ReadonlyVector, vector } from '../../base/math/index.ts';
import {
  type Box,
  boundsOfMesh,
  clearances,
  flood,
  type GroundGrid,
  spotNear,
  surveyGround,
  type World,
  zonesOfKind,
} from '../world/index.ts';

const FINEST_CELL_METRES = 1.5;
/** A larger arena gets larger cells, so that one search always takes a few milliseconds. */
const MOST_COLUMNS = 30_000;
/** A way costs more within this distance of a wall or a drop, so that it keeps clear of them. */
const WANTED_ROOM_METRES = 5;
const SEARCH_METRES = 8;
const MOST_KEPT_SEARCHES = 128;

export interface Navigation {
  readonly grid: GroundGrid;
  /** For each spot, how far it is from a wall or a drop. */
  readonly roomMetres: Float64Array;
  /** The places worth a visit: spawns, boxes and finds. */
  readonly sights: readonly ReadonlyVector[];
  /**
   * For each spot, the next on the way to a goal, or -1 at the goal and where there is no way.
   * The answer depends on the goal alone, so keeping it is no part of a race's state.
   */
  stepsTowards(goal: number): Int32Array;
}

function boxOf({ bounds, collision }: World): Box {
  const { min, max } = bounds ?? boundsOfMesh(collision);
  return { min: vector(min.x, min.y - 1, min.z), max: vector(max.x, max.y + 1, max.z) };
}

export function buildNavigation(world: World): Navigation {
  const box = boxOf(world);
  const squareMetres = (box.max.x - box.min.x) * (box.max.z - box.min.z);
  const widestMetres = Math.max(box.max.x - box.min.x, box.max.z - box.min.z);
  const cellMetres = Math.max(
    FINEST_CELL_METRES,
    Math.sqrt(squareMetres / MOST_COLUMNS),
    widestMetres / MOST_COLUMNS,
  );
  const grid = surveyGround(world.collision, box, cellMetres);
  const roomMetres = clearances(grid);
  const prices = roomMetres.map((room) => 1 + 2 * Math.max(0, WANTED_ROOM_METRES - room));
  const searches = new Map<number, Int32Array>();
  const stepsTowards = (goal: number): Int32Array => {
    const steps =
      searches.get(goal) ?? flood(grid, [goal], { price: (spot) => prices[spot] }).previous;
    searches.delete(goal);
    searches.set(goal, steps);
    if (searches.size > MOST_KEPT_SEARCHES) searches.delete(searches.keys().next().value as number);
    return steps;
  };
  const sights = [...world.spawns, ...zonesOfKind(world, 'box'), ...zonesOfKind(world, 'find')]
    .map(({ position }) => position)
    .filter((position) => spotNear(grid, position, SEARCH_METRES) >= 0);
  return { grid, roomMetres, sights, stepsTowards };
}
