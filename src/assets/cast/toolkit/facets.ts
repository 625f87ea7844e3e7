import { type BufferGeometry, Matrix3, type Matrix4, Vector3 } from 'three';
import type { Field, Look, Region } from './looks.ts';
import type { Triple } from './space.ts';

export interface Corner {
  readonly position: Triple;
  readonly normal: Triple;
}

/** A flat, convex polygon of one look. */
export interface Facet {
  readonly corners: readonly Corner[];
  readonly look: Look;
}

export function facetsOf(shape: BufferGeometry, matrix: Matrix4, look: Look): Facet[] {
  const { position, normal } = shape.attributes;
  const normalMatrix = new Matrix3().getNormalMatrix(matrix);
  const vector = new Vector3();
  const corners = Array.from({ length: position.count }, (_, index) => ({
    position: vector.fromBufferAttribute(position, index).applyMatrix4(matrix).toArray(),
    normal: vector.fromBufferAttribute(normal, index).applyNormalMatrix(normalMatrix).toArray(),
  }));
  const order = shape.index?.array ?? corners.map((_, index) => index);
  const [second, third] = matrix.determinant() < 0 ? [2, 1] : [1, 2];
  const facets: Facet[] = [];
  for (let at = 0; at < order.length; at += 3) {
    facets.push({ corners: [0, second, third].map((step) => corners[order[at + step]]), look });
  }
  return facets;
}

export function mirrored({ corners, look }: Facet): Facet {
  const flip = ([x, y, z]: Triple): Triple => [-x, y, z];
  const flipped = corners.map((at) => ({ position: flip(at.position), normal: flip(at.normal) }));
  return { corners: flipped.reverse(), look };
}

function mix(from: Triple, to: Triple, share: number): Triple {
  const at = (axis: number): number => from[axis] + (to[axis] - from[axis]) * share;
  return [at(0), at(1), at(2)];
}

/** The corners inside a field, and those outside it. Both gain the points where its edge crosses. */
function divide(corners: readonly Corner[], field: Field): [Corner[], Corner[]] {
  const [inside, outside]: Corner[][] = [[], []];
  const depths = corners.map((corner) => field(corner.position));
  corners.forEach((corner, index) => {
    const next = (index + 1) % corners.length;
    (depths[index] < 0 ? inside : outside).push(corner);
    if (depths[index] < 0 === depths[next] < 0) return;
    const share = depths[index] / (depths[index] - depths[next]);
    const crossing = {
      position: mix(corner.position, corners[next].position, share),
      normal: mix(corner.normal, corners[next].normal, share),
    };
    inside.push(crossing);
    outside.push(crossing);
  });
  return [inside, outside];
}

/** Cuts along a region's edge, so that it is crisp. The inside takes `look`, or goes without one. */
export function recoat(facet: Facet, region: Region, look?: Look): Facet[] {
  const pieces: Facet[] = [];
  let corners = facet.corners;
  for (const field of region) {
    const [inside, outside] = divide(corners, field);
    if (inside.length === 0) return [facet];
    if (outside.length > 0) pieces.push({ corners: outside, look: facet.look });
    corners = inside;
  }
  return look === undefined ? pieces : [...pieces, { corners, look }];
}
