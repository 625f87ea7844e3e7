// Whether a model is plainly a kart or a driver. A wrong guess is worse than a question.
import type { Document, mat4, vec3 } from '@gltf-transform/core';
import type { Template } from '../format.ts';
import { findColliders } from './colliders.ts';
import { findBones, placesOf } from './driver-bones.ts';
import { type Bones, sided } from './driver-poser.ts';
import { expandInstances } from './instances.ts';
import { sceneryIn } from './kart.ts';
import {
  bakeParts,
  boxOfParts,
  islandsOf,
  nodesUnder,
  type Part,
  pointsOf,
  sceneOf,
  wordsOf,
} from './parts.ts';
import { type ModelKind, uprighting } from './report.ts';
import {
  type Box,
  boxBy,
  boxOf,
  directionBy,
  dot,
  lengthOf,
  longestOf,
  mean,
  minus,
  triangleArea,
  unit,
  volumeOf,
  Y,
} from './space.ts';
import { findWheels, type Vehicle } from './wheels.ts';

const VEHICLE_NAME =
  /\b(?:car|kart|truck|vehicle|chassis|buggy|motor(?:bike|cycle)|hover ?(?:craft|car|bike)|bumper|headl(?:ight|amp)s?|windshield|windscreen)\b/;

/** A four-legged animal's front legs are often called arms, but its back is level. */
function standsUpright(bones: Bones): boolean {
  const [shoulders, thighs, shins] = ['upper_arm', 'thigh', 'shin'].map((bone) =>
    placesOf(bones, ...sided(bone)),
  );
  const hips = thighs.length > 0 ? thighs : placesOf(bones, 'hips');
  if (hips.length === 0) return true;
  const trunk = unit(minus(mean(shoulders), mean(hips)));
  if (dot(trunk, Y) > 0.6 || lengthOf(trunk) === 0) return true;
  // With another axis up, it is a humanoid if its legs are in line with its trunk.
  if (shins.length === 0) return false;
  return dot(trunk, unit(minus(mean(hips), mean(shins)))) > 0.8;
}

/** Castors are too small for what they carry, and a cannon's two wheels are side by side. */
function rollsLikeAVehicle({ wheels, orientation }: Vehicle, [, height, length]: vec3): boolean {
  if (wheels.length < 2 || wheels.every(({ name, isBall }) => isBall && !name)) return false;
  const base = boxOf(wheels.map(({ centre }) => directionBy(uprighting(orientation), centre)));
  const diameter = Math.max(...wheels.map(({ radius }) => radius)) * 2;
  return base.size[2] > length * 0.25 && diameter > height * 0.16 && height < length * 1.3;
}

/** The height of the middle of the surface, from 0 to 1. A table's is near its top. */
function bulkHeight(parts: readonly Part[]): number {
  const { min, size } = boxOfParts(parts);
  let [area, moment] = [0, 0];
  for (const points of parts.map(pointsOf)) {
    for (let at = 0; at < points.length; at += 3) {
      const [a, b, c] = points.slice(at, at + 3);
      const own = triangleArea(a, b, c);
      area += own;
      moment += own * ((a[1] + b[1] + c[1]) / 3 - min[1]);
    }
  }
  return moment / area / size[1];
}

/** Longer than a bed, lower than a sofa or an animal, and thicker than a plank. */
const hasCarShape = ([width, height, length]: vec3): boolean =>
  length > width * 1.4 &&
  length < width * 5 &&
  length > height * 2 &&
  length < height * 10 &&
  width > height * 1.15;

/** A figure from a program whose up is Z lies at full length, with the origin under its feet. */
function standsOnEnd(box: Box): boolean {
  const { min, max, size } = box;
  const axis = size.indexOf(longestOf(box));
  const isOriginAtEnd = Math.min(Math.abs(min[axis]), Math.abs(max[axis])) < size[axis] * 0.12;
  return isOriginAtEnd && Math.min(-min[1], max[1]) > size[1] * 0.15;
}

/** Fans and fins may make a craft as wide as it is long, so its largest piece is tried too. */
function looksLikeABody(parts: readonly Part[], upright: mat4): boolean {
  const whole = boxBy(upright, boxOfParts(parts)).size;
  const largest = parts.reduce((a, b) => (volumeOf(b.box) > volumeOf(a.box) ? b : a));
  const hull = boxBy(upright, largest.box).size;
  const isHull = hull[2] > whole[2] * 0.8 && hull[1] > whole[1] * 0.5;
  const shapes = isHull && whole[0] > whole[2] / 2 ? [whole, hull] : [whole];
  return shapes.some(hasCarShape) && bulkHeight(parts) < 0.7;
}

/**
 * Guesses whether a model is a kart or a driver. If unsure, it returns undefined, and the user is
 * asked.
 */
export function guessKind(document: Document, driver: Template): ModelKind | undefined {
  expandInstances(document);
  const scene = sceneOf(document);
  const { bones } = findBones(document, driver, {});
  const shoulders = placesOf(bones, ...sided('upper_arm'));
  const hasArms = shoulders.length === 2;
  const skipped = [...findColliders(document), ...(hasArms ? [] : sceneryIn(scene))];
  const parts = bakeParts(scene, skipped).flatMap(islandsOf);
  const vehicle = findWheels(parts, {});
  const upright = uprighting(vehicle.orientation);
  const { size } = boxBy(upright, boxOfParts(parts));
  const rolls = rollsLikeAVehicle(vehicle, size);
  if (hasArms) {
    // A head and a shield can pass for a bike's two wheels.
    const hasWheels =
      (rolls && vehicle.wheels.length > 2) || vehicle.wheels.some(({ name }) => name);
    // A statue's parts may be called arms, but they have no joints to turn about.
    const hasJoints = longestOf(boxOf(shoulders)) > 0;
    return hasJoints && !hasWheels && standsUpright(bones) ? 'driver' : undefined;
  }
  if (rolls) return 'kart';
  if (document.getRoot().listSkins().length > 0 || standsOnEnd(boxOfParts(parts))) return undefined;
  const isCalledVehicle = nodesUnder(scene).some((node) => VEHICLE_NAME.test(wordsOf(node)));
  if (isCalledVehicle && size[2] > size[1] * 1.2) return 'kart';
  return looksLikeABody(parts, upright) ? 'kart' : undefined;
}
