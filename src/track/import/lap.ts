import { clamp } from '../../math/index.ts';
import { InputError } from '../../text/index.ts';
import { TRACK_LIMITS } from '../format.ts';
import { checkOrder, noiseMetres, thin, toNodes, withoutRepeats, withoutStrays } from './clean.ts';
import { project } from './geography.ts';
import {
  alignment,
  around,
  blur,
  createPlaceGrid,
  directionOf,
  gapBetween,
  lineMetres,
  loopMetres,
  mixNodes,
  NODE_SPACING_METRES,
  type Node,
  type Place,
  resampleLine,
  resampleLoop,
  startingAt,
} from './line.ts';
import { IMPORT_LIMITS, median, plural, type SourceLine } from './source.ts';

/** A second pass is this near to the first, and heads the same way, for this long. */
const RETRACE = { withinMetres: 12, cosine: 0.7, forMetres: 400, afterMetres: 100 };
const MAX_COMPARED_IN_CELL = 24;
/** A line whose ends are further apart than this share of its length is no circuit. */
const MAX_GAP_SHARE = 0.7;
/** A sharper turn between two given points is a corner, not a sample of a curve. */
const CURVE_COSINE = 0.6;
const MAX_HANDLE_METRES = 20;
/** Further from the origin, as in a national grid, the engine's floats would lose precision. */
const MAX_OFFSET_METRES = 5000;

export interface Lap {
  /** Evenly spaced. */
  readonly nodes: readonly Node[];
  /** Of the file's own line, once it is closed and rid of noise. */
  readonly metres: number;
}

/** For each node in turn, the earlier one that it passes over again, or -1. */
function* retraces(line: readonly Node[]): Generator<number> {
  const grid = createPlaceGrid(RETRACE.withinMetres);
  const lag = Math.round(RETRACE.afterMetres / NODE_SPACING_METRES);
  const headingOf = (index: number): Place =>
    directionOf(line[Math.max(0, index - 2)], line[Math.min(line.length - 1, index + 2)]);
  for (const [index, node] of line.entries()) {
    if (index >= lag) grid.add(line[index - lag], index - lag);
    let [nearest, least] = [-1, RETRACE.withinMetres];
    for (const cell of grid.cellsNear(node)) {
      for (const other of cell.slice(0, MAX_COMPARED_IN_CELL)) {
        const gap = gapBetween(node, line[other]);
        if (gap >= least || alignment(headingOf(index), headingOf(other)) < RETRACE.cosine)
          continue;
        [nearest, least] = [other, gap];
      }
    }
    yield nearest;
  }
}

/** The first full lap of a line that goes on past its start, or nothing if it does not. */
function firstLap(given: readonly Node[]): Node[] | undefined {
  const line = resampleLine(given, NODE_SPACING_METRES);
  let run: { from: number; to: number }[] = [];
  let to = -1;
  for (const from of retraces(line)) {
    to++;
    // The line's approach to its own first point is no second pass.
    if (from > 0) run.push({ from, to });
    else if (to - (run.at(-1)?.to ?? to) > 10) run = [];
    if (run.length * NODE_SPACING_METRES >= RETRACE.forMetres) break;
  }
  if (run.length === 0) return undefined;
  const misfit = ({ from, to }: { from: number; to: number }): number =>
    gapBetween(line[from], line[to]);
  // A pit lane that merges with the road also retraces it, but never as closely.
  const seam = run.reduce((best, pair) => (misfit(pair) < misfit(best) ? pair : best));
  const isShortRun = run.length * NODE_SPACING_METRES < RETRACE.forMetres;
  // A short run is an overshoot only if it passes the start. Otherwise it is a shallow crossing.
  if (isShortRun && run[0].from * NODE_SPACING_METRES > 2 * RETRACE.withinMetres) return undefined;
  const lap = line.slice(seam.from, seam.to);
  // A barometer drifts, so the heights at the seam are brought together over the whole lap.
  const drift = line[seam.to].heightMetres - line[seam.from].heightMetres;
  for (const [index, node] of lap.entries()) node.heightMetres -= (drift * index) / lap.length;
  const gaps = lap.map((node) => gapBetween(node, line[0]));
  return startingAt(lap, gaps.indexOf(gaps.reduce((a, b) => Math.min(a, b))));
}

function checkCloses(line: readonly Node[], notes: string[]): void {
  const steps = line.slice(1).map((node, index) => gapBetween(line[index], node));
  const gap = gapBetween(line[line.length - 1], line[0]);
  if (gap <= 1.5 * steps.reduce((a, b) => Math.max(a, b))) return;
  if (gap > MAX_GAP_SHARE * lineMetres(line)) {
    throw new InputError(
      `the line ends ${Math.round(gap)} m from its start, so it is not a circuit; give a whole lap`,
    );
  }
  notes.push(`Closed the loop with ${Math.round(gap)} m of new road.`);
}

/** Curves through sparse points that keep straights straight and corners sharp. */
function curveThrough(loop: readonly Node[]): Node[] {
  const handles = loop.map((node, index) => {
    const [before, after] = [around(loop, index - 1), around(loop, index + 1)];
    const isCurve = alignment(directionOf(before, node), directionOf(node, after)) > CURVE_COSINE;
    const shorter = Math.min(gapBetween(before, node), gapBetween(node, after));
    return {
      direction: directionOf(before, after),
      metres: isCurve ? Math.min(shorter, MAX_HANDLE_METRES) : 0,
    };
  });
  return loop.flatMap((from, index) => {
    const to = around(loop, index + 1);
    const chord = gapBetween(from, to);
    const control = (node: Node, at: number, sign: number): Node => {
      const { direction, metres } = around(handles, at);
      const reach = sign * Math.min(metres, chord / 3);
      const share = Math.abs(reach) / (chord || 1);
      return {
        ...mixNodes(from, to, sign > 0 ? share : 1 - share),
        east: node.east + direction.east * reach,
        north: node.north + direction.north * reach,
      };
    };
    const [out, into] = [control(from, index, 1), control(to, index + 1, -1)];
    const steps = Math.ceil(chord / NODE_SPACING_METRES);
    return Array.from({ length: steps }, (_, step) => {
      const mix = (a: Node, b: Node): Node => mixNodes(a, b, step / steps);
      const middle = mix(out, into);
      return mix(mix(mix(from, out), middle), mix(middle, mix(into, to)));
    });
  });
}

/** Blurs, then puts back the blur of what was lost, so that corners do not shrink. */
function smooth(loop: readonly Node[], radius: number): Node[] {
  const [east, north] = (['east', 'north'] as const).map((axis) => {
    const values = loop.map((node) => node[axis]);
    const once = blur(values, radius);
    return blur(once, radius).map((twice, index) => 2 * once[index] - twice);
  });
  return resampleLoop(loop.map((node, at) => ({ ...node, east: east[at], north: north[at] })));
}

function nearOrigin(line: readonly Node[]): Node[] {
  const [east, north] = [median(line.map((at) => at.east)), median(line.map((at) => at.north))];
  if (Math.max(Math.abs(east), Math.abs(north)) < MAX_OFFSET_METRES) return [...line];
  return line.map((node) => ({ ...node, east: node.east - east, north: node.north - north }));
}

function checkLength(metres: number, what: string, leastMetres: number, mostMetres: number): void {
  if (metres >= leastMetres && metres <= mostMetres) return;
  const cause =
    metres < leastMetres
      ? `${Math.floor(metres)} m long, and a track needs ${leastMetres} m`
      : `over ${mostMetres / 1000} km long`;
  throw new InputError(`the ${what} is ${cause}; check that it is in metres, or give --scale`);
}

/** One closed, smooth lap in metres from whatever line a file holds. */
export function lapOf(
  source: SourceLine & { isDegrees: boolean },
  scale: number,
  notes: string[],
): Lap {
  const points = withoutRepeats(source.points);
  if (points.length < 3) {
    throw new InputError(`the line has ${plural(points.length, 'distinct point')}; give 3 or more`);
  }
  const flat = source.isDegrees ? project(points) : points;
  const given = nearOrigin(withoutStrays(toNodes(flat, scale), notes));
  checkOrder(given);
  checkLength(lineMetres(given), 'line', 0, IMPORT_LIMITS.lineMetres);
  checkLength(loopMetres(given), 'lap', TRACK_LIMITS.minLengthMetres, Number.POSITIVE_INFINITY);

  const noise = noiseMetres(given);
  const line = thin(given, noise);
  const lap = line.length < 3 ? undefined : firstLap(line);
  const loop = lap ?? line;
  checkLength(loopMetres(loop), 'lap', TRACK_LIMITS.minLengthMetres, IMPORT_LIMITS.lapMetres);
  const spareMetres = Math.round(lineMetres(line) - loopMetres(loop));
  if (!lap) checkCloses(line, notes);
  else if (spareMetres > 0) notes.push(`Kept one lap, and left out ${spareMetres} m beyond it.`);

  const radius = noise === 0 ? 1 : Math.round(clamp(1.5 + 1.5 * noise, 2, 5));
  const nodes = smooth(resampleLoop(curveThrough(loop)), radius);
  if (noise > 0) notes.push(`Smoothed away about ${noise.toFixed(1)} m of jitter.`);
  const isOneCleanLap = noise === 0 && !lap && given.length === flat.length;
  const fileMetres = loopMetres(flat) * scale;
  // A standstill adds length that is no road, so the file's own figure holds only if it is close.
  const isFileRight = isOneCleanLap && Math.abs(fileMetres / loopMetres(loop) - 1) < 0.03;
  return { nodes, metres: isFileRight ? fileMetres : loopMetres(noise > 0 ? nodes : loop) };
}
