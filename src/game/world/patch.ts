import type { ReadonlyVector } from '../../base/math/index.ts';
import type { Surface } from './surfaces.ts';

/** Triangles of one kind and surface. The simulation collides with the very ones that are drawn. */
export interface Patch {
  readonly kind: 'road' | 'verge' | 'ramp' | 'area' | 'wall' | 'mesh';
  readonly surface: Surface;
  /** The index of the route, or of the area for an area; -1 for neither. */
  readonly owner: number;
  /** Holds three numbers for each vertex, in metres. */
  readonly positions: number[];
  readonly normals: number[];
  /**
   * Holds two numbers for each vertex. On roads and ramps, the first runs from 0 on the right to 1
   * on the left, and the second is metres along. Elsewhere both are metres.
   */
  readonly uvs: number[];
  /** Each triangle's corners run anticlockwise, as seen from above. */
  readonly indices: number[];
  /** For each triangle, the station that it follows, or -1. */
  readonly stations: number[];
}

export function createPatch(kind: Patch['kind'], surface: Surface, owner: number): Patch {
  return { kind, surface, owner, positions: [], normals: [], uvs: [], indices: [], stations: [] };
}

export interface PatchVertex {
  readonly position: ReadonlyVector;
  readonly normal: ReadonlyVector;
  readonly u: number;
  readonly v: number;
}

/** Returns the index of the first vertex added. */
export function addVertices(patch: Patch, vertices: readonly PatchVertex[]): number {
  const first = patch.positions.length / 3;
  for (const { position, normal, u, v } of vertices) {
    patch.positions.push(position.x, position.y, position.z);
    patch.normals.push(normal.x, normal.y, normal.z);
    patch.uvs.push(u, v);
  }
  return first;
}

/**
 * Joins two rows of vertices with triangles. Each row runs from right to left, and they may differ
 * in length.
 */
export function addStrip(
  patch: Patch,
  near: readonly PatchVertex[],
  far: readonly PatchVertex[],
  station: number,
): void {
  const nearFirst = addVertices(patch, near);
  const farFirst = addVertices(patch, far);
  const [nearLast, farLast] = [near.length - 1, far.length - 1];
  for (let [nearAt, farAt] = [0, 0]; nearAt < nearLast || farAt < farLast; ) {
    const isFarNext = (farAt + 1) * nearLast <= (nearAt + 1) * farLast;
    patch.indices.push(nearFirst + nearAt, farFirst + farAt);
    patch.indices.push(isFarNext ? farFirst + ++farAt : nearFirst + ++nearAt);
    patch.stations.push(station);
  }
}
