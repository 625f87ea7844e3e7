import {
  add,
  addScaled,
  along,
  clamp,
  copy,
  cross,
  distanceSquared,
  dot,
  mix,
  type ReadonlyVector,
  scale,
  set,
  subtract,
  type Vector,
  vector,
} from '../../base/math/index.ts';
import type { Candidates } from './bvh.ts';
import { type CollisionMesh, TRIANGLE_STRIDE } from './collision-mesh.ts';

export interface Capsule {
  readonly from: Vector;
  readonly to: Vector;
  radiusMetres: number;
}

export interface Contact {
  /** The point of contact on the triangle. */
  readonly point: Vector;
  /** The direction from that point towards the capsule's axis. */
  readonly normal: Vector;
  depthMetres: number;
  triangle: number;
}

export function createCapsule(radiusMetres: number): Capsule {
  return { from: vector(), to: vector(), radiusMetres };
}

export function createContact(): Contact {
  return { point: vector(), normal: vector(), depthMetres: 0, triangle: -1 };
}

const firstSpan = vector();
const secondSpan = vector();

/** The nearest points of the segments a-b and c-d, neither of which has zero length. */
export function nearestOnSegments(
  onFirst: Vector,
  onSecond: Vector,
  a: ReadonlyVector,
  b: ReadonlyVector,
  c: ReadonlyVector,
  d: ReadonlyVector,
): void {
  subtract(firstSpan, b, a);
  subtract(secondSpan, d, c);
  const firstSquare = dot(firstSpan, firstSpan);
  const secondSquare = dot(secondSpan, secondSpan);
  const shared = dot(firstSpan, secondSpan);
  const alongFirst = along(c, a, firstSpan);
  const alongSecond = along(a, c, secondSpan);
  const skew = firstSquare * secondSquare - shared * shared;
  const guess = skew > 1e-12 ? (alongFirst * secondSquare + alongSecond * shared) / skew : 0.5;
  const second = clamp((alongSecond + clamp(guess, 0, 1) * shared) / secondSquare, 0, 1);
  const first = clamp((alongFirst + second * shared) / firstSquare, 0, 1);
  addScaled(onFirst, a, firstSpan, first);
  addScaled(onSecond, c, secondSpan, second);
}

const corners = [vector(), vector(), vector()];
const faceNormal = vector();
const inward = vector();
const onAxis = vector();
const onTriangle = vector();

function loadTriangle(data: Float64Array, at: number): void {
  set(corners[0], data[at], data[at + 1], data[at + 2]);
  add(corners[1], corners[0], set(corners[1], data[at + 3], data[at + 4], data[at + 5]));
  add(corners[2], corners[0], set(corners[2], data[at + 6], data[at + 7], data[at + 8]));
  set(faceNormal, data[at + 9], data[at + 10], data[at + 11]);
}

function isOverFace(point: ReadonlyVector): boolean {
  for (let side = 0; side < 3; side++) {
    cross(inward, faceNormal, subtract(inward, corners[(side + 1) % 3], corners[side]));
    if (along(point, corners[side], inward) < 0) return false;
  }
  return true;
}

/** Keeps `onAxis` and `onTriangle` as the contact if they are the deepest pair so far. */
function keepNearestPair(contact: Contact, capsule: Capsule, triangle: number): void {
  const gap = Math.sqrt(distanceSquared(onAxis, onTriangle));
  if (gap < 1e-9 || capsule.radiusMetres - gap <= contact.depthMetres) return;
  contact.depthMetres = capsule.radiusMetres - gap;
  contact.triangle = triangle;
  copy(contact.point, onTriangle);
  scale(contact.normal, subtract(contact.normal, onAxis, onTriangle), 1 / gap);
}

function touchTriangle(contact: Contact, capsule: Capsule, triangle: number): void {
  const fromHeight = along(capsule.from, corners[0], faceNormal);
  const toHeight = along(capsule.to, corners[0], faceNormal);
  if (fromHeight * toHeight <= 0 && fromHeight !== toHeight) {
    mix(onTriangle, capsule.from, capsule.to, fromHeight / (fromHeight - toHeight));
    if (isOverFace(onTriangle)) {
      // The axis pierces the face, so the capsule is pushed out to the side that its middle is on.
      const depth = capsule.radiusMetres + Math.min(Math.abs(fromHeight), Math.abs(toHeight));
      if (depth <= contact.depthMetres) return;
      contact.depthMetres = depth;
      contact.triangle = triangle;
      copy(contact.point, onTriangle);
      scale(contact.normal, faceNormal, fromHeight + toHeight >= 0 ? 1 : -1);
      return;
    }
  }
  for (let end = 0; end < 2; end++) {
    copy(onAxis, end === 0 ? capsule.from : capsule.to);
    addScaled(onTriangle, onAxis, faceNormal, end === 0 ? -fromHeight : -toHeight);
    if (isOverFace(onTriangle)) keepNearestPair(contact, capsule, triangle);
  }
  for (let side = 0; side < 3; side++) {
    const next = corners[(side + 1) % 3];
    nearestOnSegments(onAxis, onTriangle, capsule.from, capsule.to, corners[side], next);
    keepNearestPair(contact, capsule, triangle);
  }
}

/** Finds where a capsule sinks deepest into triangles that were gathered earlier. */
export function deepestContact(
  contact: Contact,
  capsule: Capsule,
  mesh: CollisionMesh,
  candidates: Candidates,
): boolean {
  const { triangles: data } = mesh;
  const { from, to, radiusMetres } = capsule;
  contact.depthMetres = 0;
  contact.triangle = -1;
  for (let index = 0; index < candidates.count; index++) {
    const at = candidates.items[index] * TRIANGLE_STRIDE;
    const nx = data[at + 9];
    const ny = data[at + 10];
    const nz = data[at + 11];
    const plane = data[at] * nx + data[at + 1] * ny + data[at + 2] * nz;
    const fromHeight = from.x * nx + from.y * ny + from.z * nz - plane;
    const toHeight = to.x * nx + to.y * ny + to.z * nz - plane;
    // Nearly every triangle is ground that the capsule rides clear of.
    if (fromHeight >= radiusMetres && toHeight >= radiusMetres) continue;
    if (fromHeight <= -radiusMetres && toHeight <= -radiusMetres) continue;
    loadTriangle(data, at);
    touchTriangle(contact, capsule, candidates.items[index]);
  }
  return contact.triangle !== -1;
}
