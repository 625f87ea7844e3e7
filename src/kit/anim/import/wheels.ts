// Finds a vehicle's wheels, and by them which way it stands and faces.

import type { mat4, vec3 } from '@gltf-transform/core';
import { groupBy, totalsBy } from '../../../base/math/index.ts';
import { boxOfParts, type Part, withAncestors, wordsOf } from './parts.ts';
import { AXES, type Choices, type Orientation, usualForward } from './report.ts';
import {
  type Box,
  boxBy,
  boxOf,
  cross,
  directionBy,
  dot,
  fromRows,
  minus,
  product,
  times,
  undoing,
  X,
  Y,
  Z,
} from './space.ts';
import { type Candidate, candidatesOf, findTyres, isWheelName, type Tyre } from './tyres.ts';
import { takeWheelParts, type WheelParts } from './wheel-parts.ts';

const FRONT_NAME = /front|head ?l(?:ight|amp)|\b(?:nose|bonnet|hood|f[lr])\b/;
const REAR_NAME = /rear|back|tail|brake ?light|exhaust|spoiler|trunk|\b(?:r[lr]|b[lr])\b/;
const UPS: readonly vec3[] = [Y, Z, AXES['-z'], AXES['-y'], X, AXES['-x']];
/** The sine of the least steering that tells the front wheels from the rear ones. */
const CLEARLY_STEERED = 0.1;

/** In the model's own axes and units. */
export interface Wheel extends WheelParts {
  readonly centre: vec3;
  readonly radius: number;
  readonly isBall: boolean;
  /** The turn that undoes the steering and camber that it was modelled with. */
  readonly straighten: mat4;
  /** The name that says that it is a wheel. Without one, it was found by its shape. */
  readonly name: string | undefined;
}

export interface Vehicle {
  readonly wheels: readonly Wheel[];
  /** All that is not part of a wheel. */
  readonly body: readonly Part[];
  readonly orientation: Orientation;
}

interface Stance {
  readonly up: vec3;
  readonly axle: vec3;
  /** From the model's axes to those in which X is the axle and Y is up. */
  readonly turn: mat4;
  /** The whole model, in those axes. */
  readonly box: Box;
  readonly tyres: readonly Tyre[];
}

const extent = ({ size }: Box, axis: vec3): number => Math.abs(dot(size, axis));

/** Whether a vehicle could stand on these. Rotors, dishes and nozzles are round too. */
function isUndercarriage({ up, box, tyres }: Stance, isUpGiven: boolean): boolean {
  if (tyres.length < 2) return false;
  const base = boxOf(tyres.map(({ centre }) => centre));
  const radius = Math.max(...tyres.map((tyre) => tyre.radius));
  const areNamed = tyres.every(({ source }) => source.isNamed);
  const isUsualUp = up === Y || isUpGiven;
  if (areNamed && isUsualUp) return true;
  if (Math.abs(base.centre[0] - box.centre[0]) > box.size[0] * 0.2) return false;
  if (isUsualUp) return true;
  // It takes more to overrule glTF's own up: a base with length and width, or a plain bike.
  if (base.size[2] < radius || (!areNamed && tyres.some(({ isBall }) => isBall))) return false;
  if (tyres.length > 2 && base.size[0] > radius / 2) return true;
  const [width, height, length] = box.size;
  const isBike = height > radius * 2.6 && height < length * 0.8 && width < height;
  return isBike && (areNamed || up === Z);
}

function findStance(candidates: readonly Candidate[], whole: Box, choices: Choices): Stance {
  const facing = choices.facing && AXES[choices.facing];
  const isAcross = (axis: vec3): boolean => !facing || dot(axis, facing) === 0;
  const stances = (choices.up ? [AXES[choices.up]] : UPS.filter(isAcross)).flatMap((up) =>
    [X, Z, Y]
      .filter((axle) => dot(axle, up) === 0 && isAcross(axle))
      .map((axle): Stance => {
        const turn = fromRows(axle, up, cross(axle, up));
        const box = boxBy(turn, whole);
        const stance = { up, axle, turn, box, tyres: findTyres(candidates, turn, box) };
        return isUndercarriage(stance, choices.up !== undefined)
          ? stance
          : { ...stance, tyres: [] };
      }),
  );
  // Wheels that reach the ground count most.
  // Without wheels to go by, the usual up is kept, and a vehicle is longer than it is wide.
  const scoreOf = ({ up, box: { size }, tyres }: Stance): number =>
    tyres.reduce((sum, { clearance, radius }) => sum + (clearance < radius * 0.4 ? 8 : 4), 0) +
    Number(up === stances[0].up) * 2 +
    Number(size[1] < size[2] * 1.3 && size[1] < size[0] * 1.3) * 0.5 +
    Number(size[2] >= size[0]);
  return stances.reduce((best, next) => (scoreOf(next) > scoreOf(best) ? next : best));
}

/** Which end of this axis is the front, and why. */
function frontOf(
  axis: vec3,
  parts: readonly Part[],
  wheels: readonly Wheel[],
  up: vec3,
): Orientation {
  const { centre } = boxOfParts(parts);
  const ahead = (box: Box): number => dot(minus(box.centre, centre), axis);
  const byOwner = groupBy(parts, (part) => part.owner);
  let votes = 0;
  for (const [owner, own] of byOwner) {
    const words = withAncestors(owner).slice(0, 3).map(wordsOf).join(' ');
    votes +=
      (Number(FRONT_NAME.test(words)) - Number(REAR_NAME.test(words))) * ahead(boxOfParts(own));
  }
  const towards = (sign: number, reason: string): Orientation => ({
    up,
    forward: times(axis, Math.sign(sign)),
    reason,
  });
  if (Math.abs(votes) > extent(boxOfParts(parts), axis) * 0.15)
    return towards(votes, 'by the names of its parts');
  const place = ({ centre: hub }: Wheel): number => dot(minus(hub, centre), axis);
  const steered = wheels.filter(
    ({ straighten }) =>
      Math.abs(dot(directionBy(straighten, cross(up, axis)), axis)) > CLEARLY_STEERED,
  );
  if (steered.length > 0 && steered.length < wheels.length)
    return towards(place(steered[0]) || 1, 'since those wheels are steered');
  const inOrder = wheels.toSorted((a, b) => place(a) - place(b));
  const [first, last] = [inOrder[0], inOrder[inOrder.length - 1]];
  const growth = first ? first.radius / last.radius - 1 : 0;
  const isAlone = (wheel: Wheel): boolean =>
    wheels.length === 3 &&
    wheels.every(
      (other) => other === wheel || Math.abs(place(other) - place(wheel)) > wheel.radius,
    );
  if (Math.abs(growth) > 0.06) {
    return isAlone(growth > 0 ? first : last) && Math.abs(growth) > 0.25
      ? towards(-growth, "since a tricycle's large wheel goes in front")
      : towards(growth, 'since the larger wheels go at the rear');
  }
  return towards(dot(axis, usualForward(up)) || 1, 'as is usual; nothing shows which end is which');
}

/** `parts` are loose pieces, as `islandsOf` gives them. */
export function findWheels(parts: readonly Part[], choices: Choices): Vehicle {
  const mapped = Object.entries(choices.overrides?.bones ?? {}).flatMap(([bone, name]) =>
    bone.startsWith('wheel_') ? (name ?? []) : [],
  );
  const { up, axle, turn, box, tyres } = findStance(
    candidatesOf(parts, mapped),
    boxOfParts(parts),
    choices,
  );
  const pieceCounts = totalsBy(
    parts,
    ({ owner }) => owner,
    () => 1,
  );
  const free = new Set(parts);
  const found = tyres.map((tyre): Wheel => {
    const aside = tyre.centre[0] - box.centre[0];
    const side = Math.abs(aside) > box.size[0] * 0.1 ? Math.sign(aside) : 0;
    const named = withAncestors(tyre.source.parts[0].owner)
      .slice(0, 3)
      .find((node) => isWheelName(node) || mapped.includes(node.getName()));
    return {
      ...takeWheelParts(free, tyre, turn, side, pieceCounts),
      centre: directionBy(undoing(turn), tyre.centre),
      radius: tyre.radius,
      isBall: tyre.isBall,
      straighten: product(undoing(turn), product(tyre.straighten, turn)),
      name: named?.getName(),
    };
  });
  // A model that is nothing but wheels is taken for a body.
  const wheels = free.size > 0 ? found.filter(({ spinning }) => spinning.length > 0) : [];
  const length = cross(axle, up).map(Math.abs) as vec3;
  const orientation = choices.facing
    ? { up, forward: AXES[choices.facing], reason: '' }
    : frontOf(length, parts, wheels, up);
  return { wheels, body: wheels.length > 0 ? [...free] : parts, orientation };
}
