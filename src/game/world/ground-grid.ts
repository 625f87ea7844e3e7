// A map of where a kart can drive, as a grid that has a layer for each bridge and tunnel. An import
// finds a level's course on it, and bots find their way round an arena by it.
import { length, normalize, set, subtract, type Vector, vector } from '../../base/math/index.ts';
import { type Box, createCandidates, gather } from './bvh.ts';
import { type CollisionMesh, TRIANGLE_STRIDE } from './collision-mesh.ts';
import { aim, castAmong, castRay, createRay } from './ray.ts';

const STEEPEST_COSINE = 0.7;
const MOST_RISE_PER_METRE = 0.75;
const HEADROOM_METRES = 1.7;
/** The way between two spots is tested at this height, which clears a kerb. */
const BUMPER_METRES = 0.4;
/** Surfaces that are nearer than this are one, as where a road is laid on a field. */
const SAME_GROUND_METRES = 0.45;

/** The steps to a spot's neighbours, along x and z. Each is two places before its opposite. */
const SIDES = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
] as const;
/** The four sides come first, and then the diagonal between each and the next. */
export const NEIGHBOURS = 8;

export interface GroundGrid {
  readonly cellMetres: number;
  /** The places where a kart can stand. */
  readonly spots: readonly Vector[];
  /** For each spot, the triangle that it is on. */
  readonly triangles: readonly number[];
  /** For each spot, the eight that a kart can drive to from it, with -1 where it cannot. */
  readonly links: Int32Array;
  /** The spots in each column of the grid, by `columnAt`. */
  readonly columns: ReadonlyMap<number, readonly number[]>;
}

const columnKey = (column: number, row: number): number => column * 1_000_003 + row;

export const columnAt = ({ cellMetres }: GroundGrid, x: number, z: number): number =>
  columnKey(Math.floor(x / cellMetres), Math.floor(z / cellMetres));

const ray = createRay();
const nearby = createCandidates();
const [from, way] = [vector(), vector()];
const DOWN = vector(0, -1, 0);

/** Finds every surface in one column, from the top down, and keeps those that a kart can stand on. */
function standingPlaces(collision: CollisionMesh, column: Box): { y: number; triangle: number }[] {
  const places: { y: number; triangle: number }[] = [];
  gather(nearby, collision.bvh, column);
  const entered = new Set<unknown>();
  let ceiling = Infinity;
  let top = column.max.y;
  while (
    castAmong(
      aim(ray, set(from, column.max.x, top, column.max.z), DOWN, top - column.min.y),
      collision,
      nearby,
    )
  ) {
    const { triangle } = ray;
    const y = top - ray.metres;
    const { surface, kind, positions } = collision.patches[triangle];
    const upward = collision.triangles[triangle * TRIANGLE_STRIDE + 10];
    // A face that looks down, under a top of the same model, is seen from inside that model.
    const isInside = upward < 0 && entered.delete(positions);
    if (upward > 0) entered.add(positions);
    const isGround = surface !== 'wall' && Math.abs(upward) > STEEPEST_COSINE && !isInside;
    const last = places.at(-1);
    if (isGround && ceiling - y > HEADROOM_METRES) places.push({ y, triangle });
    // Paint or a patch of grass over a road leaves it a road.
    else if (last && last.y - y < SAME_GROUND_METRES && kind === 'road') last.triangle = triangle;
    ceiling = y;
    top = y - 1e-4;
  }
  return places;
}

function canDrive(collision: CollisionMesh, a: Vector, b: Vector, cellMetres: number): boolean {
  if (Math.abs(a.y - b.y) > MOST_RISE_PER_METRE * cellMetres) return false;
  const metres = length(subtract(way, b, a));
  set(from, a.x, a.y + BUMPER_METRES, a.z);
  return !castRay(aim(ray, from, normalize(way, way), metres), collision);
}

function linkSpots(grid: GroundGrid, collision: CollisionMesh): void {
  const { spots, links, columns, cellMetres } = grid;
  spots.forEach((spot, index) => {
    for (const side of [0, 1]) {
      const [x, z] = SIDES[side];
      const column = columns.get(columnAt(grid, spot.x + x * cellMetres, spot.z + z * cellMetres));
      const other = column?.find(
        (each) =>
          links[each * NEIGHBOURS + side + 2] < 0 &&
          canDrive(collision, spot, spots[each], cellMetres),
      );
      if (other === undefined) continue;
      links[index * NEIGHBOURS + side] = other;
      links[other * NEIGHBOURS + side + 2] = index;
    }
  });
  const twoSteps = (spot: number, first: number, second: number): number => {
    const between = links[spot * NEIGHBOURS + first];
    return between < 0 ? -1 : links[between * NEIGHBOURS + second];
  };
  // A diagonal is open only if both ways round it are.
  for (let spot = 0; spot < spots.length; spot++) {
    for (let side = 0; side < SIDES.length; side++) {
      const next = (side + 1) % SIDES.length;
      const corner = twoSteps(spot, side, next);
      if (corner === twoSteps(spot, next, side))
        links[spot * NEIGHBOURS + SIDES.length + side] = corner;
    }
  }
}

/** Maps the ground in a box. `isWanted` can leave out whole columns, to save time. */
export function surveyGround(
  collision: CollisionMesh,
  { min, max }: Box,
  cellMetres: number,
  isWanted: (x: number, z: number) => boolean = () => true,
): GroundGrid {
  const spots: Vector[] = [];
  const triangles: number[] = [];
  const columns = new Map<number, number[]>();
  const shaft = { min: vector(), max: vector() };
  for (let column = Math.floor(min.x / cellMetres); column * cellMetres < max.x; column++) {
    for (let row = Math.floor(min.z / cellMetres); row * cellMetres < max.z; row++) {
      const [x, z] = [(column + 0.5) * cellMetres, (row + 0.5) * cellMetres];
      if (!isWanted(x, z)) continue;
      set(shaft.min, x, min.y, z);
      set(shaft.max, x, max.y, z);
      const places = standingPlaces(collision, shaft);
      if (places.length === 0) continue;
      columns.set(
        columnKey(column, row),
        places.map((_, index) => spots.length + index),
      );
      for (const { y, triangle } of places) {
        spots.push(vector(x, y, z));
        triangles.push(triangle);
      }
    }
  }
  const links = new Int32Array(spots.length * NEIGHBOURS).fill(-1);
  const grid = { cellMetres, spots, triangles, links, columns };
  linkSpots(grid, collision);
  return grid;
}
