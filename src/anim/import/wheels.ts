// Finds a vehicle's wheels, and by them which way it stands and faces.
import type { Node, vec3 } from '@gltf-transform/core';
import { addTo, boxOfParts, lineOf, type Part, pointsOf, wordsOf } from './parts.ts';
import { AXES, type Bearings, type Choices, usualForward } from './report.ts';
import { type Box, cross, dot, minus, times, X, Y, Z } from './space.ts';

const WHEEL_NAME = /wheel|tyre|\btire|\b(?:whl|rad|roue|rueda)\b/;
const NOT_ON_THE_ROAD = /steering wheel|spare|arch|fender|guard|\bwell\b/;
const FRONT_NAME = /front|head ?l(?:ight|amp)|\b(?:nose|bonnet|hood|f[lr])\b/;
const REAR_NAME = /rear|back|tail|brake ?light|exhaust|spoiler|trunk|\b(?:r[lr]|b[lr])\b/;
const UPS: readonly vec3[] = [Y, Z, AXES['-z'], AXES['-y'], X, AXES['-x']];
const MOST_WHEELS = 24;

export interface Wheel {
  readonly parts: readonly Part[];
  /** The name that gave it away. Without one, it was found by its shape. */
  readonly name?: string | undefined;
}

interface Candidate extends Wheel {
  readonly box: Box;
}

const extent = ({ size }: Box, axis: vec3): number => Math.abs(dot(size, axis));
const bottom = ({ min, max }: Box, up: vec3): number => Math.min(dot(min, up), dot(max, up));

/** Each node with all that is under it, and each loose piece of a mesh. */
function candidatesOf(parts: readonly Part[], mapped: readonly string[]): Candidate[] {
  const byNode = new Map<Node, Part[]>();
  for (const part of parts) for (const node of lineOf(part.owner)) addTo(byNode, node, part);
  const nodes = [...byNode].map(([node, own]) => {
    const words = wordsOf(node);
    const isNamed = WHEEL_NAME.test(words) && !NOT_ON_THE_ROAD.test(words);
    const name = isNamed || mapped.includes(node.getName()) ? node.getName() : undefined;
    return { parts: own, box: boxOfParts(own), name };
  });
  return [...nodes, ...parts.map((part) => ({ parts: [part], box: part.box }))];
}

function isWheel({ parts, box, name }: Candidate, whole: Box, up: vec3, axle: vec3): boolean {
  const along = cross(axle, up);
  const [height, length, width] = [up, along, axle].map((axis) => extent(box, axis));
  const longest = Math.max(...whole.size);
  const clearance = bottom(box, up) - bottom(whole, up);
  const isInProportion =
    height > longest * 0.06 &&
    height < longest * 0.6 &&
    Math.abs(height - length) < height * (name ? 0.25 : 0.14) &&
    clearance < height * (name ? 0.5 : 0.2);
  if (!isInProportion) return false;
  if (name) return width < height * 2;
  const isInCircle = (point: vec3): boolean => {
    const offset = minus(point, box.centre);
    return Math.hypot(dot(offset, up), dot(offset, along)) < height * 0.6;
  };
  return width < height * 1.3 && parts.every((part) => pointsOf(part).every(isInCircle));
}

/** Hubcaps stand proud of a tyre, so there is more room along the axle. */
function isWithin(inner: Box, outer: Box, axle: vec3): boolean {
  const diameter = Math.max(...outer.size);
  return axle.every((share, axis) => {
    const room = diameter * (share === 0 ? 0.04 : 0.2);
    return inner.min[axis] >= outer.min[axis] - room && inner.max[axis] <= outer.max[axis] + room;
  });
}

function wheelsOn(all: readonly Candidate[], whole: Box, up: vec3, axle: vec3): Candidate[] {
  const rank = ({ name, box }: Candidate): number => extent(box, up) * (name ? 1.2 : 1);
  const fitting = all.filter((each) => isWheel(each, whole, up, axle));
  const wheels: Candidate[] = [];
  for (const wheel of fitting.sort((a, b) => rank(b) - rank(a))) {
    const overlaps = ({ box }: Candidate): boolean =>
      minus(box.centre, wheel.box.centre).every(
        (gap, axis) =>
          Math.abs(gap) < (axle[axis] ? box.size[axis] + wheel.box.size[axis] : box.size[axis]) / 2,
      );
    if (wheels.length < MOST_WHEELS && !wheels.some(overlaps)) wheels.push(wheel);
  }
  return wheels.length > 1 ? wheels : [];
}

/** Which end of this axis is the front, and why. */
function frontOf(
  axis: vec3,
  parts: readonly Part[],
  wheels: readonly Candidate[],
  up: vec3,
): Bearings {
  const { centre } = boxOfParts(parts);
  const ahead = (box: Box): number => dot(minus(box.centre, centre), axis);
  const byOwner = new Map<Node, Part[]>();
  for (const part of parts) addTo(byOwner, part.owner, part);
  let votes = 0;
  for (const [owner, own] of byOwner) {
    const words = lineOf(owner).slice(0, 3).map(wordsOf).join(' ');
    votes +=
      (Number(FRONT_NAME.test(words)) - Number(REAR_NAME.test(words))) * ahead(boxOfParts(own));
  }
  const towards = (sign: number, reason: string): Bearings => ({
    up,
    forward: times(axis, Math.sign(sign)),
    reason,
  });
  if (Math.abs(votes) > extent(boxOfParts(parts), axis) * 0.15)
    return towards(votes, 'by the names of its parts');
  const inOrder = wheels.map(({ box }) => box).sort((a, b) => ahead(a) - ahead(b));
  const [first, last] = [inOrder[0], inOrder[inOrder.length - 1]];
  const growth = first ? extent(first, up) / extent(last, up) - 1 : 0;
  if (Math.abs(growth) > 0.06) return towards(growth, 'since the larger wheels go at the rear');
  return towards(dot(axis, usualForward(up)) || 1, 'as is usual; nothing shows which end is which');
}

export function findWheels(
  parts: readonly Part[],
  choices: Choices,
): { wheels: Wheel[]; bearings: Bearings } {
  const whole = boxOfParts(parts);
  const facing = choices.facing && AXES[choices.facing];
  const mapped = Object.entries(choices.overrides?.bones ?? {}).flatMap(([bone, name]) =>
    bone.startsWith('wheel_') ? (name ?? []) : [],
  );
  const candidates = candidatesOf(parts, mapped);
  const isAcross = (axis: vec3): boolean => !facing || dot(axis, facing) === 0;
  const stances = (choices.up ? [AXES[choices.up]] : UPS.filter(isAcross)).flatMap((up) =>
    [X, Z, Y]
      .filter((axle) => dot(axle, up) === 0 && isAcross(axle))
      .map((axle) => {
        const wheels = wheelsOn(candidates, whole, up, axle);
        const [length, width, height] = [cross(axle, up), axle, up].map((axis) =>
          extent(whole, axis),
        );
        // Without wheels to go by, a vehicle is longer than it is wide or tall, and Y is up.
        const shape = Number(length >= width) + Number(height < length * 1.3) * 2;
        const count = up === Y || wheels.length > 2 ? wheels.length : wheels.length / 2;
        return { up, axle, wheels, score: count * 4 + shape };
      }),
  );
  const { up, axle, wheels } = stances.reduce((best, next) =>
    next.score > best.score ? next : best,
  );
  const length = cross(axle, up).map(Math.abs) as vec3;
  const free = new Set(parts);
  for (const wheel of wheels) for (const part of wheel.parts) free.delete(part);
  const claim = ({ box }: Candidate): Part[] =>
    [...free].filter((part) => isWithin(part.box, box, axle) && free.delete(part));
  return {
    wheels: wheels.map((wheel) => ({ name: wheel.name, parts: [...wheel.parts, ...claim(wheel)] })),
    bearings: facing ? { up, forward: facing, reason: '' } : frontOf(length, parts, wheels, up),
  };
}
