// A ride from one place to another: how it is told from a lap, and how much of it is the stage.
import { findDropouts, isShortStraight } from './closing.ts';
import {
  alignment,
  createPlaceGrid,
  directionOf,
  gapBetween,
  leftOf,
  lineMetres,
  mixNodes,
  NODE_SPACING_METRES,
  type Node,
  type Place,
  resampleLine,
} from './line.ts';

/** A line whose ends are within all of these of each other may be a lap that was not finished. */
const UNFINISHED = { metres: 1000, shareOfLap: 1 / 3, crossings: 2 };
/** With ends that differ this much in height, it is a hill, however near its hairpins keep them. */
const CLIMB = { riseMetres: 40, leastGapMetres: 30 };
const ONWARD_COSINE = 0.5;
/** A ride is back on its own road within this distance of where it was, at least so far before. */
const SAME_ROAD = { withinMetres: 10, afterMetres: 30 };
/** A metre of new road is worth keeping at the cost of this many that were ridden before. */
const NEW_ROAD_WORTH = 2;
/** This near to its ends, a recording may wander or leap as the receiver finds its place. */
const END_METRES = 40;

const headingFrom = (line: readonly Node[]): Place =>
  directionOf(line[0], line.find((node) => gapBetween(line[0], node) > END_METRES) ?? line[1]);

/** How often a line crosses the straight from its end to its start, as a stack of hairpins does. */
function crossingsOfGap(line: readonly Node[]): number {
  const [first, last] = [line[0], line[line.length - 1]];
  const [gap, closing] = [gapBetween(last, first), directionOf(last, first)];
  return line.slice(2, -1).filter((node, index) => {
    const metres = gapBetween(last, node) * alignment(directionOf(last, node), closing);
    const isAcross = leftOf(node, last, closing) > 0 !== leftOf(line[index + 1], last, closing) > 0;
    return isAcross && metres > END_METRES && metres < gap - END_METRES;
  }).length;
}

/** Whether a line that drives no whole lap is plainly not meant as one. */
export function isPointToPoint(line: readonly Node[]): boolean {
  const [first, last] = [line[0], line[line.length - 1]];
  const gap = gapBetween(last, first);
  const lapMetres = lineMetres(line) + gap;
  const isClimb =
    Math.abs(last.heightMetres - first.heightMetres) > CLIMB.riseMetres &&
    gap > CLIMB.leastGapMetres;
  // A lap stops on its way to where it began, so the straight between its ends runs the same way.
  const closing = directionOf(last, first);
  const cosines = [
    -alignment(headingFrom(line.toReversed()), closing),
    alignment(headingFrom(line), closing),
  ];
  // A lap's first heights can be far out too, so they alone do not make it a climb.
  if (isShortStraight(gap, lapMetres)) return isClimb && Math.min(...cosines) < ONWARD_COSINE;
  const isFar = gap > Math.min(UNFINISHED.metres, UNFINISHED.shareOfLap * lapMetres);
  const headsAway = Math.max(...cosines) < -ONWARD_COSINE;
  return isClimb || isFar || headsAway || crossingsOfGap(line) > UNFINISHED.crossings;
}

function withoutStaleEnds(line: Node[], notes: string[]): Node[] {
  const wholeMetres = lineMetres(line);
  let [fromMetres, toMetres] = [0, wholeMetres];
  for (const { atMetres, metres } of findDropouts(line)) {
    if (atMetres < END_METRES) fromMetres = atMetres + metres;
    else if (atMetres + metres > wholeMetres - END_METRES) toMetres = atMetres;
  }
  let metres = 0;
  const kept = line.filter((node, index) => {
    metres += gapBetween(line[Math.max(0, index - 1)], node);
    return metres > fromMetres - 0.01 && metres < toMetres + 0.01;
  });
  if (kept.length === line.length || kept.length < 2) return line;
  const leftOut = Math.round(wholeMetres - lineMetres(kept));
  notes.push(`Left out a leap of ${leftOut} m where the recording begins or ends.`);
  return kept;
}

/** For each node of an evenly spaced line, whether it lies on road that was new earlier on. */
function findRepeats(line: readonly Node[], withinMetres: number): boolean[] {
  const grid = createPlaceGrid(withinMetres);
  const lag = Math.round(SAME_ROAD.afterMetres / NODE_SPACING_METRES);
  const repeats: boolean[] = [];
  for (const [index, node] of line.entries()) {
    if (index >= lag && !repeats[index - lag]) grid.add(line[index - lag], index - lag);
    const isNear = (other: number): boolean => gapBetween(node, line[other]) < withinMetres;
    repeats.push(grid.cellsNear(node).some((cell) => cell.some(isNear)));
  }
  return repeats;
}

/** How far along the line it stops finding new road, if it ends by going over its own. */
export function newRoadMetres(line: readonly Node[], scale: number): number | undefined {
  const even = resampleLine(line, NODE_SPACING_METRES);
  // A ride that is made smaller has its hairpins' legs nearer together too.
  const repeats = findRepeats(even, SAME_ROAD.withinMetres * Math.min(1, scale));
  let [cut, bestGain, gain] = [even.length, 0, 0];
  for (let index = even.length - 1; index > 0; index--) {
    gain += repeats[index] ? 1 : -NEW_ROAD_WORTH;
    if (gain > bestGain) [cut, bestGain] = [index, gain];
  }
  // The stage stops short of the turn, or of the road that it was about to join.
  return bestGain > 0 ? lineMetres(even.slice(0, cut)) - SAME_ROAD.afterMetres : undefined;
}

function firstMetresOf(line: readonly Node[], metres: number): Node[] {
  const kept = [line[0]];
  for (let left = metres; left > 0 && kept.length < line.length; ) {
    const [from, to] = line.slice(kept.length - 1, kept.length + 1);
    const step = gapBetween(from, to);
    kept.push(step > left ? mixNodes(from, to, left / step) : to);
    left -= step;
  }
  return kept;
}

/** The part of a ride that is raced. The way back from where it turned is not, nor a second lap. */
export function stageOf(
  given: Node[],
  { isRecorded, scale }: { readonly isRecorded: boolean; readonly scale: number },
  notes: string[],
): Node[] {
  const line = isRecorded ? withoutStaleEnds(given, notes) : given;
  const metres = newRoadMetres(line, scale);
  if (metres === undefined) return line;
  const leftOut = Math.round(lineMetres(line) - metres);
  notes.push(`Left out the last ${leftOut} m, where the line comes back onto its own road.`);
  return firstMetresOf(line, metres);
}
