// Exporters give each face of a flat-shaded model its own vertices. Joining them makes the file far
// smaller, and lets the simplifier see which faces are neighbours.
import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import {
  cross,
  dot,
  length,
  set,
  subtract,
  type Vector,
  vector,
} from '../../../base/math/index.ts';
import { type Geometry, isSameIn, withTriangles } from './geometry.ts';

/** A flat-shaded quad that is a little twisted has normals within this cosine of its halves' own. */
const FLAT_COSINE = 0.9;
const ALIKE_COSINE = 0.999;
const LEAST_FLAT_SHARE = 0.9;
/** Far more than this meet only at the pole of a ball. */
const MOST_TWINS = 32;

const [a, b, c, face] = [vector(), vector(), vector(), vector()];

const read = (out: Vector, values: ArrayLike<number>, vertex: number): Vector =>
  set(out, values[3 * vertex], values[3 * vertex + 1], values[3 * vertex + 2]);
const isWithin = (cosine: number, first: Vector, second: Vector): boolean =>
  dot(first, second) >= cosine * length(first) * length(second);

/** Whether the normals of nearly all of the surface say no more than its faces do. */
function isFlatShaded({ positions, normals, indices }: Geometry): boolean {
  let [flatArea, area] = [0, 0];
  for (let first = 0; first < indices.length; first += 3) {
    const readAll = (values: ArrayLike<number>): void =>
      [a, b, c].forEach((out, corner) => void read(out, values, indices[first + corner]));
    readAll(positions);
    cross(face, subtract(b, b, a), subtract(c, c, a));
    readAll(normals);
    const isAlike = isWithin(ALIKE_COSINE, a, b) && isWithin(ALIKE_COSINE, a, c);
    area += length(face);
    if (isAlike && isWithin(FLAT_COSINE, a, face)) flatArea += length(face);
  }
  return flatArea >= area * LEAST_FLAT_SHARE;
}

/** Drops the normals of a flat-shaded geometry, and joins the vertices that are then the same. */
export function weld(given: Geometry): Geometry {
  const { positions, uvs, colours, indices } = given;
  const normals = given.normals.length > 0 && isFlatShaded(given) ? new Int8Array() : given.normals;
  const firstAtPlace = MeshoptSimplifier.generatePositionRemap(positions, 3);
  // The distinct vertices at each place form a chain, which starts at the first of them.
  const next = new Int32Array(firstAtPlace.length).fill(-1);
  const twins = firstAtPlace.map((first, vertex) => {
    for (let [other, left] = [first, MOST_TWINS]; other >= 0 && left > 0; left--) {
      const isTwin =
        isSameIn(normals, 3, vertex, other) &&
        isSameIn(uvs, 2, vertex, other) &&
        isSameIn(colours, 3, vertex, other);
      if (isTwin) return other;
      other = next[other];
    }
    [next[vertex], next[first]] = [next[first], vertex];
    return vertex;
  });
  return withTriangles(
    { ...given, normals },
    indices.map((vertex) => twins[vertex]),
  );
}
