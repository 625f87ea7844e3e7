// Whether a model is plainly a kart or a driver. A wrong guess is worse than a question.
import type { Document, vec3 } from '@gltf-transform/core';
import type { Template } from '../format.ts';
import { matchBones } from '../generate/bones.ts';
import { describeDocument } from '../node/describe.ts';
import { findColliders } from './colliders.ts';
import { expandInstances } from './instances.ts';
import { bystandersIn } from './kart.ts';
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
  boxBy,
  boxOf,
  cross,
  directionBy,
  dot,
  lengthOf,
  mean,
  minus,
  placeOf,
  unit,
  Y,
} from './space.ts';
import { findWheels, type Vehicle } from './wheels.ts';

const VEHICLE_NAME =
  /\b(?:car|kart|truck|vehicle|chassis|buggy|motor(?:bike|cycle)|hover ?(?:craft|car|bike)|bumper|headl(?:ight|amp)s?|windshield|windscreen)\b/;

/** A four-legged animal's front legs are often called arms, but its back is level. */
function standsUpright(placesOf: (...roles: string[]) => vec3[]): boolean {
  const [thighs, shins] = [
    placesOf('thigh_left', 'thigh_right'),
    placesOf('shin_left', 'shin_right'),
  ];
  const hips = thighs.length > 0 ? thighs : placesOf('hips');
  if (hips.length === 0) return true;
  const trunk = unit(minus(mean(placesOf('upper_arm_left', 'upper_arm_right')), mean(hips)));
  if (dot(trunk, Y) > 0.6 || lengthOf(trunk) === 0) return true;
  // With another axis up, it is a humanoid if its legs are in line with its trunk.
  if (shins.length === 0) return false;
  return dot(trunk, unit(minus(mean(hips), mean(shins)))) > 0.8;
}

/** Castors are too small for what they carry, and a cannon's two wheels are side by side. */
function rollsLikeAVehicle({ wheels, bearings }: Vehicle, [, height, length]: vec3): boolean {
  if (wheels.length < 2 || wheels.every(({ name, isBall }) => isBall && !name)) return false;
  const base = boxOf(wheels.map(({ centre }) => directionBy(uprighting(bearings), centre)));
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
      const own = lengthOf(cross(minus(b, a), minus(c, a)));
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

/** Gives nothing when it is not plain, so that the user is asked. */
export function guessKind(document: Document, driver: Template): ModelKind | undefined {
  expandInstances(document);
  const scene = sceneOf(document);
  const nodes = document.getRoot().listNodes();
  const { found } = matchBones(driver, describeDocument(document).nodes);
  const placesOf = (...roles: string[]): vec3[] =>
    roles.flatMap((role) => found.get(role) ?? []).map((at) => placeOf(nodes[at].getWorldMatrix()));
  const hasArms = found.has('upper_arm_left') && found.has('upper_arm_right');
  const skipped = [...findColliders(document), ...(hasArms ? [] : bystandersIn(scene))];
  const parts = bakeParts(scene, skipped).flatMap(islandsOf);
  const vehicle = findWheels(parts, {});
  const { size } = boxBy(uprighting(vehicle.bearings), boxOfParts(parts));
  const rolls = rollsLikeAVehicle(vehicle, size);
  if (hasArms) {
    // A head and a shield can pass for a bike's two wheels.
    const hasWheels =
      (rolls && vehicle.wheels.length > 2) || vehicle.wheels.some(({ name }) => name);
    return !hasWheels && standsUpright(placesOf) ? 'driver' : undefined;
  }
  if (rolls) return 'kart';
  if (document.getRoot().listSkins().length > 0) return undefined;
  const isCalledVehicle = nodesUnder(scene).some((node) => VEHICLE_NAME.test(wordsOf(node)));
  if (isCalledVehicle && size[2] > size[1] * 1.2) return 'kart';
  return hasCarShape(size) && bulkHeight(parts) < 0.7 ? 'kart' : undefined;
}
