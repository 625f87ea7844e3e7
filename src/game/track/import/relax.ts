import { clamp, lerp, smoothstep } from '../../../base/math/index.ts';
import { clearanceMetres, findCloseApproaches } from './close-approaches.ts';
import {
  alignment,
  directionOf,
  gapBetween,
  leftOf,
  NODE_SPACING_METRES,
  type Node,
} from './line.ts';
import {
  blur,
  curvatureAt,
  headingAt,
  indexOn,
  isEnd,
  nodeAt,
  type Path,
  pathMetres,
  resample,
  stepCount,
} from './path.ts';
import { untwistCurls } from './untwist.ts';

/** The radius that is left to the inner wall of the tightest corner. */
const INNER_RADIUS_METRES = 3.5;
/** A corner is eased if it is tighter than its least radius by this factor, and as far beyond. */
export const TIGHT = 1.04;
/** A hairpin turns this far within so many nodes of its apex. */
const HAIRPIN = { nodes: 7, fromRadians: 1.9, toRadians: 2.4 };
/** The bends that lead into a swollen hairpin are kept this much gentler than a corner. */
const FLANK_TIGHTNESS = 0.35;
const MAX_ROUNDS = 80;
const EASING_SWEEPS = 40;
const MAX_PUSH_METRES = 1.5;
const PUSH_BLUR_NODES = 4;
/** The lap may grow or shrink by this share before the whole of it is resized to make up. */
const LENGTH_SLACK = 0.02;

export interface Relaxed {
  readonly path: Path;
  /** What the whole lap was resized by. */
  readonly resize: number;
}

export function minRadiusMetres(node: Node, vergeMetres: number): number {
  return node.widthMetres / 2 + vergeMetres + INNER_RADIUS_METRES;
}

/** Moves two neighbours part of the way to being `metres` apart. */
function keepApart(from: Node, to: Node, metres: number, firmness: number): void {
  const push = (firmness * (metres - gapBetween(from, to))) / 2;
  const { east, north } = directionOf(from, to);
  from.east -= east * push;
  from.north -= north * push;
  to.east += east * push;
  to.north += north * push;
}

/** For each node: 1 in a hairpin to the left, -1 in one to the right, and 0 far from any. */
function findHairpins(path: Path): number[] {
  const turns = path.nodes.map((node, index) => {
    const before = nodeAt(path, index - 1);
    return leftOf(nodeAt(path, index + 1), node, directionOf(before, node)) / NODE_SPACING_METRES;
  });
  const hairpins = path.nodes.map((_, index) => {
    let radians = 0;
    for (let step = -HAIRPIN.nodes; step <= HAIRPIN.nodes; step++) {
      radians += turns[indexOn(path, index + step)];
    }
    return (
      Math.sign(radians) * smoothstep(HAIRPIN.fromRadians, HAIRPIN.toRadians, Math.abs(radians))
    );
  });
  return blur(path, hairpins, 4).map((share) => clamp(4 * share, -1, 1));
}

/**
 * A plain corner is cut. Cutting a hairpin would shorten its legs until it was gone, so it swells
 * as a stiff rod would: it keeps its length, and the apex's neighbours give way outwards.
 */
function easeCorners(path: Path, vergeMetres: number): boolean {
  const tightness = (index: number): number =>
    curvatureAt(path, index) * minRadiusMetres(path.nodes[index], vergeMetres);
  const tight = path.nodes.map((_, index) => (tightness(index) > TIGHT ? 1 : 0));
  if (!tight.includes(1)) return false;
  const nearby = blur(path, tight, 4).flatMap((share, index) =>
    share > 1e-6 && !isEnd(path, index) ? index : [],
  );
  const orders = [nearby, nearby.toReversed()];
  const hairpins = findHairpins(path);
  const stepMetres = pathMetres(path) / stepCount(path);
  for (let sweep = 0; sweep < EASING_SWEEPS; sweep++) {
    for (const index of orders[sweep % 2]) {
      const [before, here, after] = [
        nodeAt(path, index - 1),
        path.nodes[index],
        nodeAt(path, index + 1),
      ];
      const swell = Math.abs(hairpins[index]);
      keepApart(here, after, stepMetres, swell);
      const heading = directionOf(before, after);
      const offset = leftOf(here, before, heading);
      const isFlank = offset * hairpins[index] > 0;
      const excess =
        1 - (isFlank ? lerp(1, FLANK_TIGHTNESS, swell) : 1) / (TIGHT * tightness(index));
      if (!(excess > 0)) continue;
      const outwards = isFlank ? 0 : swell / 3;
      for (const node of [before, here, after]) {
        const metres = offset * excess * (node === here ? outwards - 1 : outwards);
        node.east -= heading.north * metres;
        node.north += heading.east * metres;
      }
    }
  }
  return true;
}

/** Moves stretches that are too near each other a step apart, each on the side where it mostly is. */
function pushApart(path: Path, vergeMetres: number): boolean {
  const east = path.nodes.map(() => 0);
  const north = path.nodes.map(() => 0);
  let isCrowded = false;
  for (const { contacts, isCrossing } of findCloseApproaches(path, vergeMetres)) {
    if (isCrossing) continue;
    const lean = contacts.reduce((sum, { leftMetres }) => sum + leftMetres, 0) / contacts.length;
    const { node: first, other: firstOther } = contacts[0];
    const isOncoming = alignment(headingAt(path, first), headingAt(path, firstOther)) < 0;
    const tieBreak = isOncoming || first < firstOther ? 1 : -1;
    const side = Math.abs(lean) > 0.05 ? Math.sign(lean) : tieBreak;
    for (const { node, other, leftMetres } of contacts) {
      const shortfall =
        clearanceMetres(path.nodes[node], path.nodes[other], vergeMetres) - side * leftMetres;
      isCrowded ||= shortfall > 0.4;
      const metres = side * clamp(shortfall * 0.7, 0, MAX_PUSH_METRES);
      const heading = headingAt(path, other);
      east[node] -= heading.north * metres;
      north[node] += heading.east * metres;
    }
  }
  if (!isCrowded) return false;
  const [eastward, northward] = [
    blur(path, east, PUSH_BLUR_NODES),
    blur(path, north, PUSH_BLUR_NODES),
  ];
  for (const [index, node] of path.nodes.entries()) {
    node.east += eastward[index];
    node.north += northward[index];
  }
  return true;
}

/** Resizes the lap about its middle if its length has strayed, and returns the factor. */
function keepLength(path: Path, lapMetres: number): number {
  const ratio = pathMetres(path) / lapMetres;
  const factor = clamp(ratio, 1 - LENGTH_SLACK, 1 + LENGTH_SLACK) / ratio;
  for (const axis of ['east', 'north'] as const) {
    const middle = path.nodes.reduce((sum, node) => sum + node[axis], 0) / path.nodes.length;
    for (const node of path.nodes) node[axis] += (node[axis] - middle) * (factor - 1);
  }
  return factor;
}

/** Moves the line as little as it takes for a road of its width to fit along it. */
export function relax(given: Path, vergeMetres: number, lapMetres: number): Relaxed {
  let path = resample(given);
  let resize = 1;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const factor = keepLength(path, lapMetres);
    resize *= factor;
    const wasCrowded = pushApart(path, vergeMetres);
    const wasTight = easeCorners(path, vergeMetres);
    if (!wasCrowded && !wasTight) return { path, resize };
    untwistCurls(path);
    path = resample(path);
  }
  return { path, resize: resize * keepLength(path, lapMetres) };
}
