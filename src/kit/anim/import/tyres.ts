// Finds the round things that a vehicle would stand on, if a given side of it were up.
import type { mat4, Node, vec3 } from '@gltf-transform/core';
import { addTo, FULL_TURN } from '../../../base/math/index.ts';
import { boxOfParts, type Part, pointsOf, withAncestors, wordsOf } from './parts.ts';
import {
  type Box,
  boxBy,
  boxOf,
  compose,
  cross,
  directionBy,
  fromRows,
  IDENTITY,
  lengthOf,
  mean,
  minus,
  pointBy,
  product,
  times,
  triangleArea,
  undoing,
  unit,
  X,
  Y,
} from './space.ts';

const WHEEL_NAME = /wheel|tyre|\btire|\b(?:whl|rad|reifen|roue|pneu|rueda|ruota)\b/;
const NOT_ON_THE_ROAD =
  /steering ?wheel|spare|arch|fender|guard|\bwell\b|wheel ?(?:barrow|base|chair|hous|er)/;
const MOST_TYRES = 64;
const OUTLINE_DIRECTIONS = 24;
/** The least reach of an outline, in radii. A pentagon has 0.81, and a square 0.71. */
const ROUNDNESS = { byShape: 0.8, byName: 0.62 };
/** Past this share of the radius lies the tread, which an axle never reaches. */
const TREAD_SHARE = 0.8;
/** In radii. Treads that are closer than this are one wheel with twin tyres. */
const TWIN_GAP = 0.5;
const LEAST_TURN_RADIANS = 0.02;

/** A node with all that is under it, or one loose piece of a mesh. */
export interface Candidate {
  readonly parts: readonly Part[];
  readonly box: Box;
  /** Its name, or the user's map, says that it is a wheel. */
  readonly isNamed: boolean;
  readonly isMapped: boolean;
}

/** The cylinder that a wheel fills. It is given in the stance's axes: X is across, and Y is up. */
export interface Tyre {
  readonly centre: vec3;
  readonly radius: number;
  readonly width: number;
  /** Undoes the steering and camber that the wheel was modelled with. */
  readonly straighten: mat4;
  /** How far it is above the lowest point of the model. */
  readonly clearance: number;
  readonly isRound: boolean;
  /** A ball may be a wheel, but it is more often a head or a paw. */
  readonly isBall: boolean;
  readonly source: Candidate;
}

export function isWheelName(node: Node): boolean {
  const words = wordsOf(node);
  return WHEEL_NAME.test(words) && !NOT_ON_THE_ROAD.test(words);
}

/** `mapped` has the names of the nodes that the user calls wheels. */
export function candidatesOf(parts: readonly Part[], mapped: readonly string[]): Candidate[] {
  const byNode = new Map<Node, Part[]>();
  for (const part of parts) for (const node of withAncestors(part.owner)) addTo(byNode, node, part);
  return [...byNode].flatMap(([node, all]) => {
    const isMapped = mapped.includes(node.getName());
    const isNamed = isMapped || isWheelName(node);
    const pieces = all.length > 1 ? all.filter(({ owner }) => owner === node) : [];
    return [
      { parts: all, box: boxOfParts(all), isNamed, isMapped },
      ...pieces.map((piece) => ({ parts: [piece], box: piece.box, isNamed, isMapped: false })),
    ];
  });
}

/** From the stance's axes to the tyre's own, in which it spins about X through the origin. */
export const intoTyre = ({ centre, straighten }: Tyre): mat4 =>
  product(straighten, compose(times(centre, -1)));

export const offAxle = (point: vec3): number => Math.sqrt(point[1] ** 2 + point[2] ** 2);

/**
 * A wheel's surface is spread evenly round its axle, so the axle is a principal axis of that
 * surface. This gives the one that is nearest to X.
 */
function axleOf(corners: readonly vec3[]): vec3 {
  const origin = corners[0];
  const [sums, squares, withX]: vec3[] = [X, X, X].map(() => [0, 0, 0]);
  let totalArea = 0;
  for (let at = 0; at < corners.length; at += 3) {
    const [a, b, c] = [0, 1, 2].map((step) => minus(corners[at + step], origin));
    const area = triangleArea(a, b, c);
    const sum = (axis: number): number => a[axis] + b[axis] + c[axis];
    const moment = (i: number, j: number): number =>
      (area * (a[i] * a[j] + b[i] * b[j] + c[i] * c[j] + sum(i) * sum(j))) / 12;
    totalArea += area;
    for (let axis = 0; axis < 3; axis++) {
      sums[axis] += (area * sum(axis)) / 3;
      squares[axis] += moment(axis, axis);
      withX[axis] += moment(0, axis);
    }
  }
  const spread = (axis: number): number => squares[axis] - sums[axis] ** 2 / totalArea;
  const slope = (axis: number): number => {
    const together = withX[axis] - (sums[0] * sums[axis]) / totalArea;
    const radians = Math.atan((2 * together) / (spread(0) - spread(axis))) / 2;
    return Math.abs(radians) > LEAST_TURN_RADIANS ? Math.tan(radians) : 0;
  };
  return unit([1, slope(1), slope(2)]);
}

function straightened(corners: vec3[]): { straighten: mat4; points: vec3[] } {
  const axle = axleOf(corners);
  if (axle[0] < 1) {
    const along = unit(cross(axle, Y));
    const straighten = fromRows(axle, cross(along, axle), along);
    const points = corners.map((point) => directionBy(straighten, point));
    // A calliper or a mudguard also tips the principal axes, but turning does not narrow those.
    if (boxOf(points).size[0] < boxOf(corners).size[0] * 0.99) return { straighten, points };
  }
  return { straighten: IDENTITY, points: corners };
}

/** The points that reach furthest in each of some directions round the X axis, tipped by `lean`. */
export function outlineOf(points: readonly vec3[], directions: number, lean = 0): number[] {
  return Array.from({ length: directions }, (_, step) => {
    const radians = ((step + 0.01) / directions) * FULL_TURN;
    const [up, along] = [Math.cos(radians), Math.sin(radians)];
    let [best, most] = [0, -Infinity];
    for (let index = 0; index < points.length; index++) {
      const reach = points[index][0] * lean + points[index][1] * up + points[index][2] * along;
      if (reach > most) [best, most] = [index, reach];
    }
    return best;
  });
}

/** The circle that best fits an outline. A box's middle is off the axle if the sides are odd. */
function circleThrough(outline: readonly vec3[]): { centre: vec3; radius: number } {
  const middle = mean(outline.map(([, y, z]): vec3 => [0, y, z]));
  const offsets = outline.map((point) => minus(point, middle));
  const total = (term: (y: number, z: number) => number): number =>
    offsets.reduce((sum, [, y, z]) => sum + term(y, z), 0);
  const [yy, yz, zz] = [total((y) => y * y), total((y, z) => y * z), total((_, z) => z * z)];
  const [y3, z3] = [total((y, z) => y * (y * y + z * z)), total((y, z) => z * (y * y + z * z))];
  const scale = 0.5 / (yy * zz - yz * yz);
  const centre = minus(middle, times([0, y3 * zz - z3 * yz, z3 * yy - y3 * yz], -scale));
  return { centre, radius: Math.max(...outline.map((point) => offAxle(minus(point, centre)))) };
}

/** The nearest that any side of the outline comes to the centre. */
function leastReach(outline: readonly vec3[], centre: vec3): number {
  const flat = outline.map(([, y, z]) => minus([0, y, z], centre));
  const reaches = flat.map((from, index) => {
    const to = flat[(index + 1) % flat.length];
    const length = lengthOf(minus(to, from));
    return length > lengthOf(from) * 1e-3 ? cross(from, to)[0] / length : lengthOf(from);
  });
  return Math.min(...reaches);
}

/** The stretches along X where there is tread. Wheels on one axle give one each. */
function treadsOf(corners: readonly vec3[], centre: vec3, radius: number): [number, number][] {
  const spans: [number, number][] = [];
  for (let at = 0; at < corners.length; at += 3) {
    const across = corners
      .slice(at, at + 3)
      .filter((point) => offAxle(minus(point, centre)) > radius * TREAD_SHARE)
      .map(([x]) => x);
    if (across.length > 0) spans.push([Math.min(...across), Math.max(...across)]);
  }
  const treads: [number, number][] = [];
  for (const span of spans.sort((a, b) => a[0] - b[0])) {
    const last = treads.at(-1);
    if (last && span[0] < last[1] + radius * TWIN_GAP) last[1] = Math.max(last[1], span[1]);
    else treads.push(span);
  }
  return treads;
}

function tyresIn(source: Candidate, stance: mat4, whole: Box): Tyre[] {
  const { isNamed } = source;
  const { size, min } = boxBy(stance, source.box);
  const [height, clearance] = [size[1], min[1] - whole.min[1]];
  const longest = Math.max(...whole.size);
  // A wheel that is steered looks shorter from the side, or longer if it is wide.
  const isInProportion =
    height > Math.max(longest * 0.03, whole.size[0] * 0.08) &&
    height < longest * 0.6 &&
    size[2] > height * 0.65 &&
    size[2] < height * 1.6 &&
    (source.isMapped || clearance < height * (isNamed ? 0.5 : 0.2));
  if (!isInProportion) return [];
  const corners = source.parts.flatMap(pointsOf).map((point) => directionBy(stance, point));
  const { straighten, points } = straightened(corners);
  const outline = outlineOf(points, OUTLINE_DIRECTIONS).map((index) => points[index]);
  const { centre, radius } = circleThrough(outline);
  const roundness = leastReach(outline, centre) / radius;
  const isRound = roundness > ROUNDNESS.byShape;
  if (!(isRound || (isNamed && roundness > ROUNDNESS.byName))) return [];
  const middle: vec3 = [boxOf(points).centre[0], centre[1], centre[2]];
  const isBall =
    points.every((point) => Math.abs(lengthOf(minus(point, middle)) / radius - 1) < 0.1) &&
    size[0] > height * 0.8;
  return treadsOf(points, centre, radius)
    .filter(([from, to]) => to - from < height * (isNamed ? 2 : 1.3))
    .map(([from, to]) => ({
      centre: directionBy(undoing(straighten), [(from + to) / 2, centre[1], centre[2]]),
      width: to - from,
      ...{ radius, straighten, clearance, isRound, isBall, source },
    }));
}

function overlaps(tyre: Tyre, other: Tyre): boolean {
  const offset = directionBy(tyre.straighten, minus(other.centre, tyre.centre));
  const radius = Math.max(tyre.radius, other.radius);
  const gap = Math.abs(offset[0]) - (tyre.width + other.width) / 2;
  return offAxle(offset) < radius && gap < radius * TWIN_GAP;
}

/** The tyre, made wide enough to take in `other` if that is its twin, or its own sidewall. */
function widened(tyre: Tyre, other: Tyre): Tyre {
  const offset = pointBy(intoTyre(tyre), other.centre);
  const misfit = Math.max(offAxle(offset), Math.abs(other.radius - tyre.radius));
  if (!other.isRound || misfit > tyre.radius * 0.1) return tyre;
  const from = Math.min(-tyre.width / 2, offset[0] - other.width / 2);
  const to = Math.max(tyre.width / 2, offset[0] + other.width / 2);
  const shift = directionBy(undoing(tyre.straighten), [-(from + to) / 2, 0, 0]);
  return { ...tyre, centre: minus(tyre.centre, shift), width: to - from };
}

/** Leaves out what only hangs near the road, such as a spare wheel or a trailer's prop. */
function onTheRoad(tyres: readonly Tyre[]): Tyre[] {
  const lowest = Math.min(...tyres.map(({ clearance }) => clearance));
  const largest = Math.max(...tyres.map(({ radius }) => radius));
  const sizeable = tyres.filter(({ radius, source }) => source.isMapped || radius > largest / 5);
  const grounded = sizeable.filter(
    ({ clearance, radius, source }) =>
      source.isMapped || clearance - lowest < radius * (source.isNamed ? 0.5 : 0.25),
  );
  return grounded.length > 2 ? grounded : sizeable;
}

/** `stance` turns the model so that Y is up and its axles run along X. `whole` is in those axes. */
export function findTyres(candidates: readonly Candidate[], stance: mat4, whole: Box): Tyre[] {
  // Of the things that share an axle, the tyre is the lowest: a rim or an arch clears the road.
  const level = ({ clearance }: Tyre): number =>
    Math.round((clearance / Math.max(...whole.size)) * 500);
  const ranked = candidates
    .flatMap((candidate) => tyresIn(candidate, stance, whole))
    .sort(
      (a, b) =>
        level(a) - level(b) ||
        Number(b.isRound) - Number(a.isRound) ||
        b.width - a.width ||
        b.radius - a.radius,
    );
  const tyres: Tyre[] = [];
  for (const next of ranked) {
    const index = tyres.findIndex((tyre) => overlaps(tyre, next));
    if (index >= 0) tyres[index] = widened(tyres[index], next);
    else if (tyres.length < MOST_TYRES) tyres.push(next);
  }
  return onTheRoad(tyres);
}
