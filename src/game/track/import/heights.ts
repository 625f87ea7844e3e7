import { median } from '../../../base/math/index.ts';
import { findCloseApproaches } from './close-approaches.ts';
import { NODE_SPACING_METRES } from './line.ts';
import { blur, indexOn, type Path, stepsApart } from './path.ts';
import { plural } from './source.ts';

/** Leaves over 7 m once the heights are smoothed and a spline is fitted to them. */
const BRIDGE_RISE_METRES = 8;
/** The gentlest of these that has room is used. */
const BRIDGE_GRADIENTS = [0.05, 0.08, 0.12, 0.18, 0.25];
/** A deck runs on this many nodes past the road below, so that smoothing does not lower it. */
const DECK_MARGIN_NODES = 3;
const MAX_LIFTING_ROUNDS = 6;
const MAX_GRADIENT = 0.2;
const HILL_BLUR_NODES = 8;

interface Crossing {
  readonly upper: readonly number[];
  readonly lower: readonly number[];
}

/** The lowest profile that is nowhere under `heights` and nowhere steeper than `gradient`. */
function embank(path: Path, heights: readonly number[], gradient: number): number[] {
  const result = [...heights];
  const count = result.length;
  for (const direction of [1, -1]) {
    for (let step = 0; step < 2 * count; step++) {
      const index = (2 * count + direction * step) % count;
      const slopeFoot = result[indexOn(path, index - direction)] - gradient * NODE_SPACING_METRES;
      result[index] = Math.max(result[index], slopeFoot);
    }
  }
  return result;
}

/** Takes the steps and spikes out of measured heights, and puts the lowest point at 0. */
export function smoothHills(path: Path, notes: string[]): void {
  const given = path.nodes.map((node) => node.heightMetres);
  const steady = given.map((_, index) =>
    median(Array.from({ length: 11 }, (_, offset) => given[indexOn(path, index + offset - 5)])),
  );
  const smooth = blur(path, steady, HILL_BLUR_NODES);
  const filled = embank(path, smooth, MAX_GRADIENT);
  const depths = smooth.map((height) => -height);
  const cut = embank(path, depths, MAX_GRADIENT);
  if (filled.some((height, index) => height + cut[index] > 1)) {
    notes.push(`Eased slopes steeper than ${MAX_GRADIENT * 100}%.`);
  }
  const halfway = filled.map((height, index) => (height - cut[index]) / 2);
  const heights = blur(path, halfway, 3);
  const lowest = heights.reduce((a, b) => Math.min(a, b));
  for (const [index, node] of path.nodes.entries()) node.heightMetres = heights[index] - lowest;
}

function findCrossings(path: Path, vergeMetres: number): Crossing[] {
  const middleOf = (nodes: readonly number[]): number => nodes[nodes.length >> 1];
  const stretchAround = (centre: number, nodes: readonly number[]): number[] => {
    const steps = nodes.reduce((most, at) => Math.max(most, stepsApart(path, at, centre)), 0);
    const half = Math.max(steps, 4) + DECK_MARGIN_NODES;
    return Array.from({ length: 2 * half + 1 }, (_, at) => indexOn(path, centre - half + at));
  };
  const crossings: Crossing[] = [];
  for (const { contacts, isCrossing } of findCloseApproaches(path, vergeMetres)) {
    if (!isCrossing) continue;
    const { node, other } = contacts[contacts.length >> 1];
    const isKnown = crossings.some(
      ({ upper, lower }) => upper.includes(other) && lower.includes(node),
    );
    if (isKnown) continue;
    const own = contacts.map((contact) => contact.node);
    const others = contacts.map((contact) => contact.other);
    crossings.push({ upper: stretchAround(node, own), lower: stretchAround(other, others) });
  }
  // Where the file does not say which is on top, the stretch nearer the grid stays on the ground.
  return crossings.map(({ upper, lower }) => {
    const [first, second] = [middleOf(upper), middleOf(lower)];
    const rise = path.nodes[first].heightMetres - path.nodes[second].heightMetres;
    const further = stepsApart(path, first, 0) - stepsApart(path, second, 0);
    const above = Math.round(path.nodes[first].layer - path.nodes[second].layer);
    return (Math.abs(rise) > 1 ? rise : above || further) >= 0
      ? { upper, lower }
      : { upper: lower, lower: upper };
  });
}

/** How far to lift each node, or nothing if one bridge's ramps keep lifting the road under another. */
function liftsFor(
  path: Path,
  crossings: readonly Crossing[],
  gradient: number,
): number[] | undefined {
  let lifts = path.nodes.map(() => 0);
  for (let round = 0; round < MAX_LIFTING_ROUNDS; round++) {
    let isClear = true;
    for (const { upper, lower } of crossings) {
      const heightOf = (index: number): number => path.nodes[index].heightMetres + lifts[index];
      const deck = BRIDGE_RISE_METRES + Math.max(...lower.map(heightOf));
      for (const index of upper.filter((at) => heightOf(at) < deck - 0.01)) {
        lifts[index] = deck - path.nodes[index].heightMetres;
        isClear = false;
      }
    }
    if (isClear) return blur(path, lifts, 2);
    lifts = embank(path, lifts, gradient);
  }
  return undefined;
}

/** Takes the crossings one at a time, and puts the other road on top where the first cannot be. */
function liftsEitherWay(
  path: Path,
  crossings: readonly Crossing[],
  gradient: number,
): number[] | undefined {
  const settled: Crossing[] = [];
  for (const { upper, lower } of crossings) {
    const ways = [
      { upper, lower },
      { upper: lower, lower: upper },
    ];
    const way = ways.find((crossing) => liftsFor(path, [...settled, crossing], gradient));
    if (!way) return undefined;
    settled.push(way);
  }
  return liftsFor(path, settled, gradient);
}

/** Lifts one road over the other at each crossing. Returns false if there is no room to climb. */
export function bridgeCrossings(path: Path, vergeMetres: number, notes: string[]): boolean {
  const crossings = findCrossings(path, vergeMetres);
  if (crossings.length === 0) return true;
  for (const gradient of BRIDGE_GRADIENTS) {
    const lifts = liftsFor(path, crossings, gradient) ?? liftsEitherWay(path, crossings, gradient);
    if (!lifts) continue;
    for (const [index, node] of path.nodes.entries()) node.heightMetres += lifts[index];
    if (lifts.some((lift) => lift > 0.1)) {
      notes.push(`Bridged ${plural(crossings.length, 'crossing')}, with ${gradient * 100}% ramps.`);
    }
    return true;
  }
  return false;
}
