// Functions write to their first argument and return it, so hot code can reuse its vectors.
// The output may be one of the inputs.
import { atan2, cos, sin } from './trigonometry.ts';

/**
 * V8 gives every literal with these three keys the same layout. If one of them ever holds anything
 * but numbers, each write to any vector allocates from then on, and a tick takes twice as long.
 */
export interface Vector {
  x: number;
  y: number;
  z: number;
}

export type ReadonlyVector = Readonly<Vector>;

export function vector(x = 0, y = 0, z = 0): Vector {
  return { x, y, z };
}

export function clone(source: ReadonlyVector): Vector {
  return vector(source.x, source.y, source.z);
}

export function set(out: Vector, x: number, y: number, z: number): Vector {
  out.x = x;
  out.y = y;
  out.z = z;
  return out;
}

export function copy(out: Vector, source: ReadonlyVector): Vector {
  out.x = source.x;
  out.y = source.y;
  out.z = source.z;
  return out;
}

export function add(out: Vector, a: ReadonlyVector, b: ReadonlyVector): Vector {
  out.x = a.x + b.x;
  out.y = a.y + b.y;
  out.z = a.z + b.z;
  return out;
}

export function subtract(out: Vector, a: ReadonlyVector, b: ReadonlyVector): Vector {
  out.x = a.x - b.x;
  out.y = a.y - b.y;
  out.z = a.z - b.z;
  return out;
}

export function scale(out: Vector, a: ReadonlyVector, factor: number): Vector {
  out.x = a.x * factor;
  out.y = a.y * factor;
  out.z = a.z * factor;
  return out;
}

/** a + b × factor */
export function addScaled(
  out: Vector,
  a: ReadonlyVector,
  b: ReadonlyVector,
  factor: number,
): Vector {
  out.x = a.x + b.x * factor;
  out.y = a.y + b.y * factor;
  out.z = a.z + b.z * factor;
  return out;
}

export function mix(out: Vector, from: ReadonlyVector, to: ReadonlyVector, share: number): Vector {
  out.x = from.x + (to.x - from.x) * share;
  out.y = from.y + (to.y - from.y) * share;
  out.z = from.z + (to.z - from.z) * share;
  return out;
}

export function dot(a: ReadonlyVector, b: ReadonlyVector): number {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

/** How far `point` lies from `origin`, measured along the unit vector `direction`. */
export function along(
  point: ReadonlyVector,
  origin: ReadonlyVector,
  direction: ReadonlyVector,
): number {
  return (
    (point.x - origin.x) * direction.x +
    (point.y - origin.y) * direction.y +
    (point.z - origin.z) * direction.z
  );
}

export function cross(out: Vector, a: ReadonlyVector, b: ReadonlyVector): Vector {
  const x = a.y * b.z - a.z * b.y;
  const y = a.z * b.x - a.x * b.z;
  out.z = a.x * b.y - a.y * b.x;
  out.x = x;
  out.y = y;
  return out;
}

export function length(a: ReadonlyVector): number {
  return Math.sqrt(a.x * a.x + a.y * a.y + a.z * a.z);
}

export function distanceSquared(a: ReadonlyVector, b: ReadonlyVector): number {
  const x = a.x - b.x;
  const y = a.y - b.y;
  const z = a.z - b.z;
  return x * x + y * y + z * z;
}

export function distance(a: ReadonlyVector, b: ReadonlyVector): number {
  return Math.sqrt(distanceSquared(a, b));
}

/** A vector too short to have a direction becomes zero, never NaN. */
export function normalize(out: Vector, a: ReadonlyVector): Vector {
  const square = a.x * a.x + a.y * a.y + a.z * a.z;
  const factor = square > 1e-24 ? 1 / Math.sqrt(square) : 0;
  out.x = a.x * factor;
  out.y = a.y * factor;
  out.z = a.z * factor;
  return out;
}

/** The part of `a` that lies in the plane with the unit vector `normal`. */
export function flatten(out: Vector, a: ReadonlyVector, normal: ReadonlyVector): Vector {
  const height = a.x * normal.x + a.y * normal.y + a.z * normal.z;
  out.x = a.x - normal.x * height;
  out.y = a.y - normal.y * height;
  out.z = a.z - normal.z * height;
  return out;
}

const sideways = vector();

/** Turns `a` anticlockwise, as seen from the tip of the unit vector `axis`. */
export function rotate(
  out: Vector,
  a: ReadonlyVector,
  axis: ReadonlyVector,
  radians: number,
): Vector {
  const cosine = cos(radians);
  const height = dot(a, axis) * (1 - cosine);
  cross(sideways, axis, a);
  scale(out, a, cosine);
  addScaled(out, out, sideways, sin(radians));
  return addScaled(out, out, axis, height);
}

/** The anticlockwise angle about `axis` from one direction to another, both across that axis. */
export function signedAngle(
  from: ReadonlyVector,
  to: ReadonlyVector,
  axis: ReadonlyVector,
): number {
  return atan2(dot(cross(sideways, from, to), axis), dot(from, to));
}

/** Some unit vector at right angles to the unit vector `a`. */
export function perpendicular(out: Vector, a: ReadonlyVector): Vector {
  if (Math.abs(a.z) < 0.9) set(sideways, 0, 0, 1);
  else set(sideways, 1, 0, 0);
  return normalize(out, flatten(out, sideways, a));
}

const axis = vector();

/** Turns a unit vector towards another by at most `maxRadians`, even from the exact opposite. */
export function turnTowards(
  out: Vector,
  from: ReadonlyVector,
  to: ReadonlyVector,
  maxRadians: number,
): Vector {
  if (dot(from, to) >= cos(maxRadians)) return copy(out, to);
  cross(axis, from, to);
  if (dot(axis, axis) < 1e-12) perpendicular(axis, from);
  return normalize(out, rotate(out, from, normalize(axis, axis), maxRadians));
}
