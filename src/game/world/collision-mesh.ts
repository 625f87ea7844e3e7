import {
  add,
  cross,
  length,
  scale,
  set,
  subtract,
  type Vector,
  vector,
} from '../../base/math/index.ts';
import { type Box, type Bvh, buildBvh } from './bvh.ts';
import type { Patch } from './patch.ts';

/**
 * A triangle is seven triples: its first corner; its two edges from there; its unit normal; for
 * each of those edges, the vector whose dot product with a point gives that point's share of the
 * edge; and how much each of a point's three shares can change in a metre.
 */
export const TRIANGLE_STRIDE = 21;
const MIN_DOUBLED_AREA = 1e-10;

/** Every triangle of a track, in tree order. Each is solid from both sides. */
export interface CollisionMesh {
  readonly bvh: Bvh;
  readonly triangles: Float64Array;
  /** For each triangle, the patch that it came from. */
  readonly patches: readonly Patch[];
  /** For each triangle, the station that it follows, or -1. */
  readonly stations: Int32Array;
}

export function boundsOfMesh({ bvh: { nodeBounds } }: CollisionMesh): Box {
  return { min: vector(...nodeBounds.slice(0, 3)), max: vector(...nodeBounds.slice(3, 6)) };
}

function readCorner(out: Vector, { positions, indices }: Patch, corner: number): Vector {
  const at = indices[corner] * 3;
  return set(out, positions[at], positions[at + 1], positions[at + 2]);
}

export function buildCollisionMesh(patches: readonly Patch[]): CollisionMesh {
  const capacity = patches.reduce((sum, patch) => sum + patch.stations.length, 0);
  const shapes = new Float64Array(capacity * TRIANGLE_STRIDE);
  const bounds = new Float64Array(capacity * 6);
  const owners: Patch[] = [];
  const stations: number[] = [];
  const [a, b, c, ab, ac, normal, perFirst, perSecond, rates] = Array.from({ length: 9 }, () =>
    vector(),
  );
  const shape = [a, ab, ac, normal, perFirst, perSecond, rates];
  for (const patch of patches) {
    patch.stations.forEach((station, triangle) => {
      readCorner(a, patch, triangle * 3);
      subtract(ab, readCorner(b, patch, triangle * 3 + 1), a);
      subtract(ac, readCorner(c, patch, triangle * 3 + 2), a);
      const doubledArea = length(cross(normal, ab, ac));
      if (!(doubledArea > MIN_DOUBLED_AREA && Number.isFinite(doubledArea))) return;
      scale(normal, normal, 1 / doubledArea);
      scale(perFirst, cross(perFirst, ac, normal), 1 / doubledArea);
      scale(perSecond, cross(perSecond, normal, ab), 1 / doubledArea);
      set(rates, length(perFirst), length(perSecond), length(add(rates, perFirst, perSecond)));
      const least = [Math.min(a.x, b.x, c.x), Math.min(a.y, b.y, c.y), Math.min(a.z, b.z, c.z)];
      const most = [Math.max(a.x, b.x, c.x), Math.max(a.y, b.y, c.y), Math.max(a.z, b.z, c.z)];
      shape.forEach(({ x, y, z }, part) => {
        const at = owners.length * TRIANGLE_STRIDE + part * 3;
        [shapes[at], shapes[at + 1], shapes[at + 2]] = [x, y, z];
      });
      bounds.set(least, owners.length * 6);
      bounds.set(most, owners.length * 6 + 3);
      owners.push(patch);
      stations.push(station);
    });
  }

  const bvh = buildBvh(bounds.subarray(0, owners.length * 6));
  const triangles = new Float64Array(owners.length * TRIANGLE_STRIDE);
  bvh.order.forEach((source, target) => {
    const at = source * TRIANGLE_STRIDE;
    triangles.set(shapes.subarray(at, at + TRIANGLE_STRIDE), target * TRIANGLE_STRIDE);
  });
  return {
    bvh,
    triangles,
    patches: Array.from(bvh.order, (source) => owners[source]),
    stations: bvh.order.map((source) => stations[source]),
  };
}
