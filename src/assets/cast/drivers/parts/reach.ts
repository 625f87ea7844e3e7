// Bends an arm so that its hand arrives at a point.
import { Euler, MathUtils, Quaternion, Vector3 } from 'three';
import type { Triple } from '../../toolkit/index.ts';

const BONE_METRES = 0.225;
/** Elbows point out and down. */
const ELBOW_HINT = new Vector3(0.8, -0.7, -0.3);

/** The way along each bone of a left arm. A hand out of reach is pointed at. */
export function bend(shoulder: Triple, hand: Triple): { upper: Vector3; fore: Vector3 } {
  const span = new Vector3(...hand).sub(new Vector3(...shoulder)).clampLength(0, BONE_METRES * 2);
  const out = ELBOW_HINT.clone().projectOnPlane(span.clone().normalize()).normalize();
  const aside = Math.sqrt(Math.max(0, BONE_METRES ** 2 - span.lengthSq() / 4));
  const upper = span.clone().multiplyScalar(0.5).addScaledVector(out, aside);
  return { upper, fore: span.sub(upper) };
}

function degreesOf(turn: Quaternion): Triple {
  const { x, y, z } = new Euler().setFromQuaternion(turn, 'YXZ');
  return [MathUtils.radToDeg(x), MathUtils.radToDeg(y), MathUtils.radToDeg(z)];
}

/** How the two bones of a left arm turn to take its hand from `resting` to `hand`. */
export function reach(shoulder: Triple, resting: Triple, hand: Triple): [Triple, Triple] {
  const [from, to] = [bend(shoulder, resting), bend(shoulder, hand)];
  const between = (first: Vector3, last: Vector3): Quaternion =>
    new Quaternion().setFromUnitVectors(first.normalize(), last.normalize());
  const upper = between(from.upper, to.upper);
  const fore = between(from.fore, to.fore.applyQuaternion(upper.clone().invert()));
  return [degreesOf(upper), degreesOf(fore)];
}
