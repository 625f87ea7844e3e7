import { addScaled, type ReadonlyVector, type Vector, vector } from '../../base/math/index.ts';
import { boxAround, type Candidates, createBox, createCandidates, gather } from './bvh.ts';
import { type CollisionMesh, TRIANGLE_STRIDE } from './collision-mesh.ts';

/** Triangles are this much larger to a ray, so none slips between two that share an edge. */
const EDGE_TOLERANCE = 1e-7;

/** A ray to cast and what it hit, in one record that can be reused. */
export interface Ray {
  readonly origin: Vector;
  /** A unit vector. */
  readonly direction: Vector;
  /** How far to look. A hit shortens it to the hit's distance. */
  metres: number;
  /** The triangle that was hit, or -1. */
  triangle: number;
  /** The normal of that triangle, on the side that the ray came from. */
  readonly normal: Vector;
}

export function createRay(): Ray {
  return { origin: vector(), direction: vector(), metres: 0, triangle: -1, normal: vector() };
}

/** Finds the nearest hit among triangles that were gathered earlier. */
export function castAmong(ray: Ray, mesh: CollisionMesh, { items, count }: Candidates): boolean {
  // The numbers are read into locals, since V8 keeps each number of an object in a box of its own.
  const { triangles: data } = mesh;
  const { x: fromX, y: fromY, z: fromZ } = ray.origin;
  const { x: alongX, y: alongY, z: alongZ } = ray.direction;
  let nearestMetres = ray.metres;
  let nearest = -1;
  let side = 0;
  for (let index = 0; index < count; index++) {
    const at = items[index] * TRIANGLE_STRIDE;
    const x = fromX - data[at];
    const y = fromY - data[at + 1];
    const z = fromZ - data[at + 2];
    const nx = data[at + 9];
    const ny = data[at + 10];
    const nz = data[at + 11];
    const approach = -(alongX * nx + alongY * ny + alongZ * nz);
    const metres = (x * nx + y * ny + z * nz) / approach;

    // Where the ray meets the plane, as shares of the two edges.
    const px = x + alongX * metres;
    const py = y + alongY * metres;
    const pz = z + alongZ * metres;
    const first = px * data[at + 12] + py * data[at + 13] + pz * data[at + 14];
    const second = px * data[at + 15] + py * data[at + 16] + pz * data[at + 17];
    // The tests are joined with `&`, since a processor guesses one branch better than five.
    const isHit =
      +(metres >= 0) &
      +(metres < nearestMetres) &
      +(first >= -EDGE_TOLERANCE) &
      +(second >= -EDGE_TOLERANCE) &
      +(first + second <= 1 + EDGE_TOLERANCE);
    if (!isHit) continue;
    nearestMetres = metres;
    nearest = items[index];
    side = approach > 0 ? 1 : -1;
  }
  ray.triangle = nearest;
  if (nearest === -1) return false;
  const at = nearest * TRIANGLE_STRIDE;
  ray.metres = nearestMetres;
  ray.normal.x = data[at + 9] * side;
  ray.normal.y = data[at + 10] * side;
  ray.normal.z = data[at + 11] * side;
  return true;
}

const box = createBox();
const end = vector();
const nearby = createCandidates();

/** Finds the nearest hit in the whole mesh. */
export function castRay(ray: Ray, mesh: CollisionMesh): boolean {
  addScaled(end, ray.origin, ray.direction, ray.metres);
  return castAmong(ray, mesh, gather(nearby, mesh.bvh, boxAround(box, ray.origin, end, 1e-6)));
}

export function aim(
  ray: Ray,
  origin: ReadonlyVector,
  direction: ReadonlyVector,
  metres: number,
): Ray {
  ray.origin.x = origin.x;
  ray.origin.y = origin.y;
  ray.origin.z = origin.z;
  ray.direction.x = direction.x;
  ray.direction.y = direction.y;
  ray.direction.z = direction.z;
  ray.metres = metres;
  return ray;
}

/** Makes a function that gives the distance to the first surface, or `maxMetres` if none is nearer. */
export function createRaycast(track: {
  readonly world: { readonly collision: CollisionMesh };
}): (origin: ReadonlyVector, direction: ReadonlyVector, maxMetres: number) => number {
  const ray = createRay();
  return (origin, direction, maxMetres) => {
    castRay(aim(ray, origin, direction, maxMetres), track.world.collision);
    return ray.metres;
  };
}
