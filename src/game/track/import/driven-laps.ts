// Finds the laps in a recording, by where it passes over its own earlier line.
import { greatest } from '../../../base/math/index.ts';
import { MIN_RECORDED_POINTS } from './clean.ts';
import { isShortStraight } from './closing.ts';
import {
  alignment,
  createPlaceGrid,
  directionOf,
  gapBetween,
  lineMetres,
  NODE_SPACING_METRES,
  type Node,
  type Place,
  resampleLine,
} from './line.ts';

/** A second pass is this near to the first, and heads the same way, for this long. */
const RETRACE = { withinMetres: 12, cosine: 0.7, forMetres: 400, afterMetres: 100 };
/**
 * A shorter second pass counts if it becomes this parallel, and either lasts this far in a recording
 * or leaves out no more than this much of the line.
 */
const OVERSHOOT = { cosine: 0.95, forMetres: 100, tailMetres: 2000 };
/** A log that starts in the pit lane and stops on the straight passes its start this far off. */
const PIT_LANE_METRES = 45;
/** A longer log is searched only this far, which is the way to the track and its longest lap. */
export const SEARCHED_METRES = 500_000;
const MAX_COMPARED_IN_CELL = 24;
/** A second pass may stray for this many nodes and still be the same one. */
const MAX_STRAY_NODES = 10;
/** Enough to tell the circuit from a turn round the paddock, and to find a lap with no fault. */
const MAX_LAPS = 16;
/** A jump sideways at the seam is spread over this many times its width. */
const SEAM_SLOPE = 3;

/** Two nodes at one place, the second a lap after the first. */
interface Seam {
  readonly from: number;
  readonly to: number;
}

export interface DrivenLap {
  readonly nodes: Node[];
  /** Where it lies along the whole line. */
  readonly fromMetres: number;
  readonly toMetres: number;
  /** New road at the seam, if the two passes were not on the same road. */
  readonly addedMetres: number;
  /** How much higher the log is at the lap's end than at its start. */
  readonly driftMetres: number;
}

const headingOf = (line: readonly Node[], index: number): Place =>
  directionOf(line[Math.max(0, index - 2)], line[Math.min(line.length - 1, index + 2)]);

/** For each node in turn, the earlier one that it passes over again, or -1. */
function* retraces(line: readonly Node[], withinMetres: number): Generator<number> {
  const grid = createPlaceGrid(withinMetres);
  const lag = Math.round(RETRACE.afterMetres / NODE_SPACING_METRES);
  for (const [index, node] of line.entries()) {
    if (index >= lag) grid.add(line[index - lag], index - lag);
    let [nearest, least] = [-1, withinMetres];
    for (const cell of grid.cellsNear(node)) {
      for (const other of cell.slice(0, MAX_COMPARED_IN_CELL)) {
        const gap = gapBetween(node, line[other]);
        if (gap >= least) continue;
        if (alignment(headingOf(line, index), headingOf(line, other)) < RETRACE.cosine) continue;
        [nearest, least] = [other, gap];
      }
    }
    yield nearest;
  }
}

const isLong = (run: readonly Seam[]): boolean =>
  run.length * NODE_SPACING_METRES >= RETRACE.forMetres;

/** The stretches that are driven for a second time, up to the first long one. */
function secondPasses(line: readonly Node[], withinMetres: number): Seam[][] {
  const runs: Seam[][] = [];
  let to = -1;
  for (const from of retraces(line, withinMetres)) {
    to++;
    // The line's approach to its own first point is no second pass.
    if (from <= 0) continue;
    const run = runs.at(-1);
    if (run && to - run[run.length - 1].to <= MAX_STRAY_NODES + 1) run.push({ from, to });
    else runs.push([{ from, to }]);
    if (isLong(runs[runs.length - 1])) break;
  }
  return runs;
}

/** Whether the line stops at its start or a little short of it, and not beyond. */
function closesAhead(line: readonly Node[]): boolean {
  const [first, last] = [line[0], line[line.length - 1]];
  const gap = gapBetween(last, first);
  if (gap < NODE_SPACING_METRES) return true;
  const isAhead = alignment(headingOf(line, line.length - 1), directionOf(last, first)) > -0.5;
  return isAhead && isShortStraight(gap, lineMetres(line) + gap);
}

function findSecondPass(line: readonly Node[], isRecorded: boolean): Seam[] | undefined {
  const runs = secondPasses(line, RETRACE.withinMetres);
  const lapNodes = (run: readonly Seam[]): number => run[0].to - run[0].from;
  const repeatsShortLap = (run: readonly Seam[]): boolean =>
    run.length > lapNodes(run) / 2 && run.length + lapNodes(run) > line.length / 2;
  const repeat = runs.find(isLong) ?? runs.find(repeatsShortLap);
  if (repeat) return repeat;
  const isOvershoot = (run: readonly Seam[]): boolean => {
    const merges = ({ from, to }: Seam): boolean =>
      alignment(headingOf(line, from), headingOf(line, to)) > OVERSHOOT.cosine;
    const tailNodes = line.length - lapNodes(run);
    const isMostOfLine =
      tailNodes < Math.min(lapNodes(run), OVERSHOOT.tailMetres / NODE_SPACING_METRES);
    const mergedMetres = run.filter(merges).length * NODE_SPACING_METRES;
    return isMostOfLine ? mergedMetres > 0 : isRecorded && mergedMetres > OVERSHOOT.forMetres;
  };
  const widest = (among: Seam[][]): Seam[] | undefined =>
    greatest(among.filter(isOvershoot), lapNodes);
  if (!closesAhead(line))
    return (
      widest(runs) ??
      widest(secondPasses(line, PIT_LANE_METRES).filter((run) => lapNodes(run) > line.length / 2))
    );
  // In a line that closes by itself, a short second pass away from the start is a shallow crossing.
  return widest(
    runs.filter(([{ from }]) => from * NODE_SPACING_METRES <= 2 * RETRACE.withinMetres),
  );
}

/** The first full lap of an evenly spaced line, from node `start` on. */
function lapAfter(
  whole: readonly Node[],
  start: number,
  isRecorded: boolean,
): DrivenLap | undefined {
  const line = whole.slice(start);
  const run = findSecondPass(line, isRecorded);
  if (!run) return undefined;
  // On a short track the run reaches a third lap, which passes over the first as well as the second.
  const oneLap = run.filter(({ from, to }) => to - from < 1.5 * (run[0].to - run[0].from));
  const misfit = ({ from, to }: Seam): number => gapBetween(line[from], line[to]);
  // A pit lane that merges with the road also retraces it, but never as closely.
  const seam = greatest(oneLap, (pair) => -misfit(pair)) ?? run[0];
  const isApart = misfit(seam) > RETRACE.withinMetres;
  const slopeNodes = isApart ? Math.round((SEAM_SLOPE * misfit(seam)) / NODE_SPACING_METRES) : 0;
  const nodes = line.slice(seam.from, Math.max(seam.to - slopeNodes, seam.from + 3));
  return {
    nodes,
    fromMetres: (start + seam.from) * NODE_SPACING_METRES,
    toMetres: (start + seam.to) * NODE_SPACING_METRES,
    addedMetres: isApart ? gapBetween(nodes[nodes.length - 1], nodes[0]) : 0,
    driftMetres: line[seam.to].heightMetres - line[seam.from].heightMetres,
  };
}

/** A line's first laps, in order. It has none unless it goes on past the place where one began. */
export function findLaps(given: readonly Node[]): DrivenLap[] {
  let metres = 0;
  const searched = given.filter((node, index) => {
    metres += gapBetween(given[Math.max(0, index - 1)], node);
    return metres <= SEARCHED_METRES;
  });
  if (searched.length < 3) return [];
  const line = resampleLine(searched, NODE_SPACING_METRES);
  const isRecorded = searched.length >= MIN_RECORDED_POINTS;
  const laps: DrivenLap[] = [];
  for (let lap = lapAfter(line, 0, isRecorded); lap && laps.push(lap) < MAX_LAPS; )
    lap = lapAfter(line, lap.toMetres / NODE_SPACING_METRES, isRecorded);
  return laps;
}
