// Maps the ground of a level near the places that matter, and tells road from the rest.
import { type ReadonlyVector, sumOf, vector } from '../../base/math/index.ts';
import { boundsOf, type Level, levelPatches } from '../track/index.ts';
import {
  aim,
  type Box,
  boxOfPoints,
  buildCollisionMesh,
  type CollisionMesh,
  castRay,
  clearances,
  createRay,
  flood,
  type GroundGrid,
  type Ray,
  surveyGround,
  TRIANGLE_STRIDE,
} from '../world/index.ts';

const FINEST_CELL_METRES = 1;
/** A larger level gets larger cells, so that a survey takes a few seconds at most. */
const MOST_COLUMNS = 250_000;
const LEAST_TILE_METRES = 8;
const MOST_TILES_ACROSS = 600;
/** Painted lines and seams of other materials count as road, up to twice this wide. */
const SEAM_METRES = 2.2;

/** What karts can touch of a level. */
export interface Ground {
  readonly collision: CollisionMesh;
  readonly box: Box;
  /** The name of the node that each of the collision's patches comes from, by its positions. */
  readonly nodeOf: ReadonlyMap<unknown, string>;
}

export interface Survey {
  readonly grid: GroundGrid;
  readonly isRoad: (spot: number) => boolean;
  /** For each spot, how far it is from the edge of the road, and how far from a wall or a drop. */
  readonly roadMetres: Float64Array;
  readonly roomMetres: Float64Array;
}

export function groundOf(level: Level): Ground {
  const { mesh } = level.shape.model;
  const nodeOf = new Map<unknown, string>();
  const patches = level.parts.flatMap((part) => {
    const made = levelPatches({ ...level, parts: [part] }, () => false);
    if (made.length > 0) nodeOf.set(made[0].positions, mesh.nodes[part.part.node].name);
    return made;
  });
  const parts = level.parts.filter(({ role, mover }) => role !== 'scenery' && mover < 0);
  const model = { mesh, parts: parts.map(({ part }) => part) };
  return {
    collision: buildCollisionMesh(patches),
    box: boundsOf({ ...level.shape, model }),
    nodeOf,
  };
}

export function nodeHitBy({ collision, nodeOf }: Ground, ray: Ray): string | undefined {
  return castRay(ray, collision)
    ? nodeOf.get(collision.patches[ray.triangle].positions)
    : undefined;
}

export const nodesUnder = (ground: Ground, places: readonly ReadonlyVector[]): string[] =>
  places.flatMap(
    ({ x, y, z }) =>
      nodeHitBy(ground, aim(createRay(), vector(x, y + 1, z), vector(0, -1, 0), 6)) || [],
  );

/** How much ground a node has, as seen from above. */
export function floorSquareMetres(
  { collision: { patches, triangles }, nodeOf }: Ground,
  node: string,
): number {
  return sumOf(patches, ({ positions, surface }, triangle) => {
    if (surface === 'wall' || nodeOf.get(positions) !== node) return 0;
    const [, , , x1, , z1, x2, , z2] = triangles.subarray(triangle * TRIANGLE_STRIDE);
    return Math.max(0, z1 * x2 - x1 * z2) / 2;
  });
}

export function triangleBox({ collision: { bvh } }: Ground, triangle: number): Box {
  const [min, max] = [0, 3].map((at) =>
    vector(...bvh.itemBounds.subarray(6 * triangle + at, 6 * triangle + at + 3)),
  );
  return { min, max };
}

/** The box round each triangle of the road. */
export const roadBoxes = (ground: Ground): Box[] =>
  ground.collision.patches.flatMap(({ kind, surface }, triangle) =>
    kind === 'road' && surface !== 'wall' ? triangleBox(ground, triangle) : [],
  );

export const boxesRound = (points: readonly ReadonlyVector[], metres: number): Box[] =>
  points.map((point) => boxOfPoints([point], metres));

function closeSeams(
  grid: GroundGrid,
  isPaved: (spot: number) => boolean,
): (spot: number) => boolean {
  const spots = grid.spots.map((_, spot) => spot);
  const mostCost = Math.max(SEAM_METRES, grid.cellMetres);
  const fromRoad = flood(grid, spots.filter(isPaved), { mostCost }).costs;
  const beyond = spots.filter((spot) => fromRoad[spot] === Infinity);
  const fromBeyond = flood(grid, beyond, { mostCost }).costs;
  return (spot) => isPaved(spot) || fromBeyond[spot] === Infinity;
}

/** Surveys all the ground that is over or under these boxes, or just beside them. */
export function survey({ collision, box }: Ground, wanted: readonly Box[]): Survey {
  const { min, max } = boxOfPoints(wanted.flatMap((each) => [each.min, each.max]));
  const tileMetres = Math.max(
    LEAST_TILE_METRES,
    Math.max(max.x - min.x, max.z - min.z) / MOST_TILES_ACROSS,
  );
  const across = MOST_TILES_ACROSS + 4;
  const tileOf = (metres: number, least: number): number =>
    Math.floor((metres - least) / tileMetres) + 1;
  const tiles = new Uint8Array(across * across);
  for (const each of wanted) {
    const [first, last] = [tileOf(each.min.z, min.z) - 1, tileOf(each.max.z, min.z) + 1];
    for (let x = tileOf(each.min.x, min.x) - 1; x <= tileOf(each.max.x, min.x) + 1; x++)
      tiles.fill(1, x * across + first, x * across + last + 1);
  }
  const squareMetres = tiles.reduce((sum, tile) => sum + tile, 0) * tileMetres * tileMetres;
  const grid = surveyGround(
    collision,
    {
      min: vector(min.x - tileMetres, box.min.y - 1, min.z - tileMetres),
      max: vector(max.x + tileMetres, box.max.y + 1, max.z + tileMetres),
    },
    Math.max(FINEST_CELL_METRES, Math.sqrt(squareMetres / MOST_COLUMNS)),
    (x, z) => tiles[tileOf(x, min.x) * across + tileOf(z, min.z)] === 1,
  );
  const isRoad = closeSeams(
    grid,
    (spot) => collision.patches[grid.triangles[spot]].kind === 'road',
  );
  return { grid, isRoad, roadMetres: clearances(grid, isRoad), roomMetres: clearances(grid) };
}
