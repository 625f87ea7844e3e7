// Geometry on glTF's own tuples. three.js is not installed with the command.
import { MathUtils, type mat4, type vec3, type vec4 } from '@gltf-transform/core';

export const [X, Y, Z]: readonly vec3[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
export const NO_TURN: vec4 = [0, 0, 0, 1];

export const plus = (a: vec3, b: vec3): vec3 => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
export const minus = (a: vec3, b: vec3): vec3 => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
export const times = (a: vec3, by: number): vec3 => [a[0] * by, a[1] * by, a[2] * by];
export const dot = (a: vec3, b: vec3): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const lengthOf = (a: vec3): number => Math.hypot(...a);
export const unit = (a: vec3): vec3 => times(a, 1 / (lengthOf(a) || 1));
export const mean = (all: readonly vec3[]): vec3 => times(all.reduce(plus), 1 / all.length);
export const cross = (a: vec3, b: vec3): vec3 => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

/** The one of the six axis directions that is nearest. */
export function nearestAxis(direction: vec3): vec3 {
  const sizes = direction.map(Math.abs);
  const axis = sizes.indexOf(Math.max(...sizes));
  return times([X, Y, Z][axis], direction[axis] < 0 ? -1 : 1);
}

export function turnAbout(axis: vec3, radians: number): vec4 {
  return [...times(axis, Math.sin(radians / 2)), Math.cos(radians / 2)];
}

/** Returns the rotation that applies `first`, and then `second`. */
export function turnAfter(second: vec4, first: vec4): vec4 {
  const a: vec3 = [second[0], second[1], second[2]];
  const b: vec3 = [first[0], first[1], first[2]];
  const axis = plus(plus(times(b, second[3]), times(a, first[3])), cross(a, b));
  return [...axis, second[3] * first[3] - dot(a, b)];
}

export function unitTurn(turn: readonly number[]): vec4 {
  const length = Math.hypot(...turn);
  return length > 0 ? (turn.map((part) => part / length) as vec4) : NO_TURN;
}

export function compose(move: vec3, turn: vec4 = NO_TURN, scale: vec3 = [1, 1, 1]): mat4 {
  return MathUtils.compose(move, turn, scale, [] as unknown as mat4);
}

export const IDENTITY = compose([0, 0, 0]);

export const placeOf = (matrix: mat4): vec3 => [matrix[12], matrix[13], matrix[14]];

export const columnsOf = (matrix: mat4): vec3[] =>
  [0, 4, 8].map((start) => matrix.slice(start, start + 3) as vec3);

export function directionBy(m: mat4, [x, y, z]: vec3): vec3 {
  return [
    m[0] * x + m[4] * y + m[8] * z,
    m[1] * x + m[5] * y + m[9] * z,
    m[2] * x + m[6] * y + m[10] * z,
  ];
}

export const pointBy = (matrix: mat4, point: vec3): vec3 =>
  plus(directionBy(matrix, point), placeOf(matrix));

export function product(outer: mat4, inner: mat4): mat4 {
  const columns = columnsOf(inner).flatMap((column) => [...directionBy(outer, column), 0]);
  return [...columns, ...pointBy(outer, placeOf(inner)), 1] as mat4;
}

export function isMirrored(matrix: mat4): boolean {
  const [a, b, c] = columnsOf(matrix);
  return dot(a, cross(b, c)) < 0;
}

/** The matrix that gives a direction's share of each of these three. */
export function fromRows(a: vec3, b: vec3, c: vec3): mat4 {
  return [a[0], b[0], c[0], 0, a[1], b[1], c[1], 0, a[2], b[2], c[2], 0, 0, 0, 0, 1];
}

/** Returns a matrix that undoes this one's rotation and scale, but not its translation. */
export function undoing(matrix: mat4): mat4 {
  const [a, b, c] = columnsOf(matrix);
  const scale = 1 / (dot(a, cross(b, c)) || 1);
  return fromRows(times(cross(b, c), scale), times(cross(c, a), scale), times(cross(a, b), scale));
}

/** Normals keep square to their surface under a scale that differs by axis. */
export function forNormals(matrix: mat4): mat4 {
  const [a, b, c] = columnsOf(undoing(matrix));
  return fromRows(a, b, c);
}

export interface Box {
  readonly min: vec3;
  readonly max: vec3;
  readonly size: vec3;
  readonly centre: vec3;
}

export function boxOf(points: Iterable<vec3>): Box {
  const min: vec3 = [Infinity, Infinity, Infinity];
  const max: vec3 = [-Infinity, -Infinity, -Infinity];
  for (const point of points) {
    for (let axis = 0; axis < 3; axis++) {
      min[axis] = Math.min(min[axis], point[axis]);
      max[axis] = Math.max(max[axis], point[axis]);
    }
  }
  return { min, max, size: minus(max, min), centre: mean([min, max]) };
}

export const boxAround = (boxes: readonly Box[]): Box =>
  boxOf(boxes.flatMap(({ min, max }) => [min, max]));

/** Exact for turns by right angles. */
export const boxBy = (matrix: mat4, { min, max }: Box): Box =>
  boxOf([pointBy(matrix, min), pointBy(matrix, max)]);

export const triangleArea = (a: vec3, b: vec3, c: vec3): number =>
  lengthOf(cross(minus(b, a), minus(c, a))) / 2;

export const longestOf = ({ size }: Box): number => Math.max(...size);
export const volumeOf = ({ size }: Box): number => size[0] * size[1] * size[2];
