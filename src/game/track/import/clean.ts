import { clamp, lerp, median } from '../../../base/math/index.ts';
import { InputError } from '../../../base/text/index.ts';
import {
  alignment,
  around,
  directionOf,
  gapBetween,
  isSamePlace,
  leftOf,
  mixNodes,
  type Node,
  type Place,
} from './line.ts';
import { plural, type SourcePoint } from './source.ts';

/** With fewer points, a line was drawn by hand and every point is meant. */
export const MIN_RECORDED_POINTS = 40;
/** Noise turns left and right in turn; a road keeps turning one way. */
const NOISY_SHARE_OF_FLIPS = 0.55;
const MIN_NOISE_METRES = 0.05;
const CRAWL_METRES = 8;
const STRAY_METRES = 40;
const PARKED = { withinMetres: 12, wanderedMetres: 70 };
const BACKTRACK_METRES = 12;
const BACKTRACK_COSINE = -0.2;

/** Fills the blanks in a series from the values on each side. All blank gives zeros. */
function fillBlanks(values: readonly (number | undefined)[]): number[] {
  const known = values.flatMap((value, index) => (value === undefined ? [] : { value, index }));
  let next = 0;
  return values.map((value, index) => {
    if (value !== undefined || known.length === 0) return value ?? 0;
    while (next < known.length - 1 && known[next].index < index) next++;
    const [from, to] = [known[Math.max(0, next - 1)], known[next]];
    const share = (index - from.index) / (to.index - from.index || 1);
    return lerp(from.value, to.value, clamp(share, 0, 1));
  });
}

/** Nodes in the middle of the road, which is beside the given line if its widths differ. */
export function toNodes(points: readonly SourcePoint[], scale: number): Node[] {
  const heights = fillBlanks(points.map((point) => point.elevationMetres));
  const rights = fillBlanks(points.map((point) => point.rightMetres));
  const lefts = fillBlanks(points.map((point) => point.leftMetres));
  return points.map((point, index) => {
    const heading = directionOf(points[index - 1] ?? point, points[index + 1] ?? point);
    const leftMetres = (lefts[index] - rights[index]) / 2;
    return {
      east: (point.east - heading.north * leftMetres) * scale,
      north: (point.north + heading.east * leftMetres) * scale,
      heightMetres: heights[index] * scale,
      widthMetres: (lefts[index] + rights[index]) * scale,
      layer: point.layer ?? 0,
    };
  });
}

/** Leaves out the repeats of a point, and a last point that repeats the first. */
export function withoutRepeats<Point extends Place>(points: readonly Point[]): Point[] {
  const kept = points.filter(
    (point, index) => index === 0 || !isSamePlace(point, points[index - 1]),
  );
  if (kept.length > 1 && isSamePlace(kept[0], kept[kept.length - 1])) kept.pop();
  return kept;
}

/** How many points a receiver gave at its last known place, before it found the true one. */
function stalePoints(line: readonly Node[], farMetres: number): number {
  const first = line.findIndex((node) => gapBetween(line[0], node) > STRAY_METRES);
  if (first < 1) return 0;
  const [last, leap] = [line[line.length - 1], gapBetween(line[first - 1], line[first])];
  const isFar =
    Math.min(leap, gapBetween(last, line[0])) >
    Math.max(farMetres, 4 * gapBetween(last, line[first]));
  return isFar ? first : 0;
}

/** Drops points far from the line, as a receiver gives when it has no fix. */
export function withoutStrays(given: readonly Node[], notes: string[]): Node[] {
  if (given.length < MIN_RECORDED_POINTS) return [...given];
  const stepsOf = (loop: readonly Node[]): number[] =>
    loop.map((node, index) => gapBetween(node, around(loop, index + 1)));
  const farMetres = Math.max(STRAY_METRES, 5 * median(stepsOf(given)));
  const line = given.slice(stalePoints(given, farMetres));
  const steps = stepsOf(line);
  const kept = line.filter((_, index) => {
    const across = gapBetween(around(line, index - 1), around(line, index + 1));
    return Math.min(around(steps, index - 1), steps[index]) < Math.max(farMetres, 4 * across);
  });
  const strays = given.length - kept.length;
  if (strays > 0) notes.push(`Left out ${plural(strays, 'stray point')} far from the line.`);
  return kept;
}

/** Rows that were sorted or shuffled leap to and fro, further than any jitter does. */
export function checkOrder(line: readonly Node[]): void {
  if (line.length < MIN_RECORDED_POINTS) return;
  const leaps = line.slice(2).filter((node, index) => {
    const [before, tip] = [line[index], line[index + 1]];
    const isBack = alignment(directionOf(before, tip), directionOf(tip, node)) < 0;
    return isBack && gapBetween(tip, node) > BACKTRACK_METRES;
  });
  if (leaps.length < line.length * 0.4) return;
  throw new InputError('the points leap to and fro; list them in the order that they are driven');
}

/** How far points scatter about the true line, or 0 if the line is clean. */
export function noiseMetres(line: readonly Node[]): number {
  if (line.length < MIN_RECORDED_POINTS) return 0;
  const offsets = line.slice(1, -1).map((node, before) => {
    const [from, to] = [line[before], line[before + 2]];
    if (gapBetween(from, to) > CRAWL_METRES) return leftOf(node, from, directionOf(from, to));
    // At a crawl the neighbours' own scatter hides the heading, so it comes from further off.
    const far = [Math.max(0, before - 8), Math.min(line.length - 1, before + 10)];
    return leftOf(node, mixNodes(from, to, 0.5), directionOf(line[far[0]], line[far[1]]));
  });
  const flips = offsets.filter((offset, index) => offset * offsets[index + 1] < 0).length;
  const changes = offsets.slice(1).map((offset, index) => Math.abs(offset - offsets[index]));
  // For independent errors, the median change is one and a half times their deviation.
  const noise = median(changes) / 1.5;
  return flips > offsets.length * NOISY_SHARE_OF_FLIPS && noise > MIN_NOISE_METRES ? noise : 0;
}

/** A parked receiver wanders further than its jitter, but never far. Each such spell becomes a point. */
function withoutWandering(line: readonly Node[]): Node[] {
  const kept: Node[] = [];
  for (let from = 0; from < line.length; ) {
    let [middle, to, metres] = [line[from], from + 1, 0];
    for (; to < line.length && gapBetween(middle, line[to]) < PARKED.withinMetres; to++) {
      metres += gapBetween(line[to - 1], line[to]);
      middle = mixNodes(middle, line[to], 1 / (to - from + 1));
    }
    const isParked = metres > PARKED.wanderedMetres;
    kept.push(isParked ? middle : line[from]);
    from = isParked ? to : from + 1;
  }
  return kept;
}

/** Merges the points of a standstill or a crawl, and drops short steps backwards. */
export function thin(line: readonly Node[], noise: number): Node[] {
  const radius = clamp(5 * noise, 1, 10);
  const merged: Node[] = [];
  let members = 0;
  for (const node of line) {
    const last = merged.length - 1;
    if (last >= 0 && gapBetween(merged[last], node) < radius) {
      merged[last] = mixNodes(merged[last], node, 1 / ++members);
    } else {
      merged.push(node);
      members = 1;
    }
  }
  if (line.length < MIN_RECORDED_POINTS) return merged;
  const kept: Node[] = [];
  for (const node of withoutWandering(merged)) {
    while (kept.length >= 2) {
      const [before, tip] = kept.slice(-2);
      const isShort = Math.min(gapBetween(before, tip), gapBetween(tip, node)) < BACKTRACK_METRES;
      const cosine = alignment(directionOf(before, tip), directionOf(tip, node));
      if (!isShort || cosine > BACKTRACK_COSINE) break;
      kept.pop();
    }
    kept.push(node);
  }
  return kept;
}
