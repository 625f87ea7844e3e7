import { addScaled, type ReadonlyVector, type Vector, vector } from '../math/index.ts';
import { boxAround, type Candidates, createBox, createCandidates, gather } from './bvh.ts';
import { type CollisionMesh, TRIANGLE_STRIDE } from './collision-mesh.ts';

/** Triangles are this much larger to a ray, so none slips between two that share an edge. */
const EDGE_TOLERANCE = 1e-7;

/** A question and its answer in one reusable record. */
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
export function castAmong(ray: Ray, mesh: CollisionMesh, candidates: Candidates): boolean {
  const { triangles: data } = mesh;
  const { origin, direction, normal } = ray;
  ray.triangle = -1;
  for (let index = 0; index < candidates.count; index++) {
    const at = candidates.items[index] * TRIANGLE_STRIDE;
    const x = origin.x - data[at];
    const y = origin.y - data[at + 1];
    const z = origin.z - data[at + 2];
    const nx = data[at + 9];
    const ny = data[at + 10];
    const nz = data[at + 11];
    const approach = -(direction.x * nx + direction.y * ny + direction.z * nz);
    const metres = (x * nx + y * ny + z * nz) / approach;
    if (!(metres >= 0 && metres < ray.metres)) continue;

    // Where the ray meets the plane, as shares of the two edges.
    const px = x + direction.x * metres;
    const py = y + direction.y * metres;
    const pz = z + direction.z * metres;
    const first = px * data[at + 12] + py * data[at + 13] + pz * data[at + 14];
    const second = px * data[at + 15] + py * data[at + 16] + pz * data[at + 17];
    if (first < -EDGE_TOLERANCE || second < -EDGE_TOLERANCE || first + second > 1 + EDGE_TOLERANCE)
      continue;

    const side = approach > 0 ? 1 : -1;
    ray.metres = metres;
    ray.triangle = candidates.items[index];
    normal.x = nx * side;
    normal.y = ny * side;
    normal.z = nz * side;
  }
  return ray.triangle !== -1;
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
  readonly collision: CollisionMesh;
}): (origin: ReadonlyVector, direction: ReadonlyVector, maxMetres: number) => number {
  const ray = createRay();
  return (origin, direction, maxMetres) => {
    castRay(aim(ray, origin, direction, maxMetres), track.collision);
    return ray.metres;
  };
}
