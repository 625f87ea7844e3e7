import { clamp, lerp, smoothstep } from '../../../base/math/index.ts';
import { clearanceMetres, findCloseApproaches } from './close-approaches.ts';
import {
  alignment,
  around,
  blur,
  curvatureAt,
  directionOf,
  gapBetween,
  headingAt,
  leftOf,
  loopMetres,
  NODE_SPACING_METRES,
  type Node,
  resampleLoop,
} from './line.ts';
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
  readonly nodes: Node[];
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
function findHairpins(loop: readonly Node[]): number[] {
  const turns = loop.map((node, index) => {
    const before = around(loop, index - 1);
    return leftOf(around(loop, index + 1), node, directionOf(before, node)) / NODE_SPACING_METRES;
  });
  const hairpins = loop.map((_, index) => {
    let radians = 0;
    for (let step = -HAIRPIN.nodes; step <= HAIRPIN.nodes; step++) {
      radians += around(turns, index + step);
    }
    return (
      Math.sign(radians) * smoothstep(HAIRPIN.fromRadians, HAIRPIN.toRadians, Math.abs(radians))
    );
  });
  return blur(hairpins, 4).map((share) => clamp(4 * share, -1, 1));
}

/**
 * A plain corner is cut. Cutting a hairpin would shorten its legs until it was gone, so it swells
 * as a stiff rod would: it keeps its length, and the apex's neighbours give way outwards.
 */
function easeCorners(loop: readonly Node[], vergeMetres: number): boolean {
  const tightness = (index: number): number =>
    curvatureAt(loop, index) * minRadiusMetres(loop[index], vergeMetres);
  const tight = loop.map((_, index) => (tightness(index) > TIGHT ? 1 : 0));
  if (!tight.includes(1)) return false;
  const nearby = blur(tight, 4).flatMap((share, index) => (share > 1e-6 ? index : []));
  const orders = [nearby, nearby.toReversed()];
  const hairpins = findHairpins(loop);
  const stepMetres = loopMetres(loop) / loop.length;
  for (let sweep = 0; sweep < EASING_SWEEPS; sweep++) {
    for (const index of orders[sweep % 2]) {
      const [before, here, after] = [around(loop, index - 1), loop[index], around(loop, index + 1)];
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
function pushApart(loop: readonly Node[], vergeMetres: number): boolean {
  const east = loop.map(() => 0);
  const north = loop.map(() => 0);
  let isCrowded = false;
  for (const { contacts, isCrossing } of findCloseApproaches(loop, vergeMetres)) {
    if (isCrossing) continue;
    const lean = contacts.reduce((sum, { leftMetres }) => sum + leftMetres, 0) / contacts.length;
    const { node: first, other: firstOther } = contacts[0];
    const isOncoming = alignment(headingAt(loop, first), headingAt(loop, firstOther)) < 0;
    const tieBreak = isOncoming || first < firstOther ? 1 : -1;
    const side = Math.abs(lean) > 0.05 ? Math.sign(lean) : tieBreak;
    for (const { node, other, leftMetres } of contacts) {
      const shortfall = clearanceMetres(loop[node], loop[other], vergeMetres) - side * leftMetres;
      isCrowded ||= shortfall > 0.4;
      const metres = side * clamp(shortfall * 0.7, 0, MAX_PUSH_METRES);
      const heading = headingAt(loop, other);
      east[node] -= heading.north * metres;
      north[node] += heading.east * metres;
    }
  }
  if (!isCrowded) return false;
  const [eastward, northward] = [blur(east, PUSH_BLUR_NODES), blur(north, PUSH_BLUR_NODES)];
  for (const [index, node] of loop.entries()) {
    node.east += eastward[index];
    node.north += northward[index];
  }
  return true;
}

/** Resizes the lap about its middle if its length has strayed, and returns the factor. */
function keepLength(loop: readonly Node[], lapMetres: number): number {
  const ratio = loopMetres(loop) / lapMetres;
  const factor = clamp(ratio, 1 - LENGTH_SLACK, 1 + LENGTH_SLACK) / ratio;
  for (const axis of ['east', 'north'] as const) {
    const middle = loop.reduce((sum, node) => sum + node[axis], 0) / loop.length;
    for (const node of loop) node[axis] += (node[axis] - middle) * (factor - 1);
  }
  return factor;
}

/** Moves the line as little as it takes for a road of its width to fit along it. */
export function relax(given: readonly Node[], vergeMetres: number, lapMetres: number): Relaxed {
  let nodes = resampleLoop(given);
  let resize = 1;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const factor = keepLength(nodes, lapMetres);
    resize *= factor;
    const wasCrowded = pushApart(nodes, vergeMetres);
    const wasTight = easeCorners(nodes, vergeMetres);
    if (!wasCrowded && !wasTight) return { nodes, resize };
    untwistCurls(nodes);
    nodes = resampleLoop(nodes);
  }
  return { nodes, resize: resize * keepLength(nodes, lapMetres) };
}
