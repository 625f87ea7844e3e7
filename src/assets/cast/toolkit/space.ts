import { Euler, MathUtils, Matrix4, Quaternion, Vector3 } from 'three';

/** Left, up and forward, in metres. As a turn: degrees about those axes. */
export type Triple = readonly [number, number, number];
export type Pair = readonly [number, number];

/** Scales, then turns about Z, X and Y in that order, then moves. */
export interface Placement {
  readonly at?: Triple;
  readonly turn?: Triple;
  readonly scale?: Triple | number;
}

export const ORIGIN: Triple = [0, 0, 0];

export function triple(value: Triple | number): Triple {
  return typeof value === 'number' ? [value, value, value] : value;
}

export function rotationOf(turn: Triple): Quaternion {
  const [x, y, z] = turn.map(MathUtils.degToRad);
  return new Quaternion().setFromEuler(new Euler(x, y, z, 'YXZ'));
}

export function matrixOf({ at = ORIGIN, turn = ORIGIN, scale = 1 }: Placement): Matrix4 {
  return new Matrix4().compose(new Vector3(...at), rotationOf(turn), new Vector3(...triple(scale)));
}

/** `count` evenly spaced numbers, with both ends. */
export function spread(from: number, to: number, count: number): number[] {
  return Array.from({ length: count }, (_, index) => from + ((to - from) * index) / (count - 1));
}

/** `count` evenly spaced angles in degrees, from 0. */
export function around(count: number): number[] {
  return spread(0, 360, count + 1).slice(0, count);
}

/** The cosine and sine of an angle, times a radius. */
export function polar(degrees: number, radius = 1): Pair {
  const radians = MathUtils.degToRad(degrees);
  return [Math.cos(radians) * radius, Math.sin(radians) * radius];
}
