// What is raced of a line: the best of the laps that it drives, the whole of it as one, or a stage.
import { greatest, sumOf } from '../../../base/math/index.ts';
import { InputError } from '../../../base/text/index.ts';
import { TRACK_LIMITS } from '../format-parts.ts';
import { MIN_RECORDED_POINTS } from './clean.ts';
import {
  checkDropouts,
  closingMetres,
  type Dropout,
  findDropouts,
  isOneMoreSide,
} from './closing.ts';
import { type DrivenLap, findLaps, SEARCHED_METRES } from './driven-laps.ts';
import { gapBetween, lineMetres, loopMetres, type Node, startingAt } from './line.ts';
import { nounOf, type Path, pathMetres } from './path.ts';
import { IMPORT_LIMITS, plural } from './source.ts';
import { isPointToPoint, newRoadMetres, stageOf } from './stage.ts';

/** Laps whose lengths differ by less than this share took the same route. */
const SAME_ROUTE_SHARE = 0.02;
/** A log's heights have settled once it comes back to within this of the same one. */
const SETTLED_METRES = 3;
/** A steeper step from a line's last point to its first is the drift of a barometer. */
const MAX_CLOSING_GRADIENT = 0.2;
/** A line that finds no new road after this share of its length went out and came back. */
const OUT_AND_BACK_SHARE = 0.7;

export interface LineTraits {
  /** Its last point repeated its first. */
  readonly isClosed: boolean;
  readonly isDegrees: boolean;
  readonly isDrawn: boolean | undefined;
  /** It is known to be exactly one lap. */
  readonly isLoop: boolean | undefined;
  readonly scale: number;
}

export const LINE_KINDS = ['circuit', 'stage'] as const;
export type LineKind = (typeof LINE_KINDS)[number];

interface Route extends Path {
  readonly addedMetres: number;
}

export function checkLength(path: Path): void {
  const metres = pathMetres(path);
  if (metres >= TRACK_LIMITS.minLengthMetres && metres <= IMPORT_LIMITS.lapMetres) return;
  const cause =
    metres < TRACK_LIMITS.minLengthMetres
      ? `${Math.floor(metres)} m long, and a track needs ${TRACK_LIMITS.minLengthMetres} m`
      : `over ${IMPORT_LIMITS.lapMetres / 1000} km long`;
  throw new InputError(
    `the ${nounOf(path)} is ${cause}; check that it is in metres, or give --scale`,
  );
}

const lostIn = (lap: DrivenLap, dropouts: readonly Dropout[]): Dropout[] =>
  dropouts.filter(
    ({ atMetres, metres }) => atMetres + metres > lap.fromMetres && atMetres < lap.toMetres,
  );

/** Of the route that was driven furthest, the first lap with no hole and with settled heights. */
export function bestLap(
  laps: readonly DrivenLap[],
  dropouts: readonly Dropout[],
): DrivenLap | undefined {
  const sameRoute = ({ nodes }: DrivenLap): DrivenLap[] =>
    laps.filter((other) => Math.abs(other.nodes.length / nodes.length - 1) < SAME_ROUTE_SHARE);
  const route = greatest(laps.map(sameRoute), (same) => sumOf(same, ({ nodes }) => nodes.length));
  const faultMetres = (lap: DrivenLap): number =>
    sumOf(lostIn(lap, dropouts), ({ metres }) => metres) +
    Math.max(0, Math.abs(lap.driftMetres) - SETTLED_METRES);
  return greatest(route ?? [], (lap) => -faultMetres(lap));
}

/** Brings the heights at a lap's two ends together, over the whole of it. */
function withoutDrift(nodes: Node[], driftMetres: number): Node[] {
  if (driftMetres === 0) return nodes;
  return nodes.map((node, index) => ({
    ...node,
    heightMetres: node.heightMetres - (driftMetres * index) / nodes.length,
  }));
}

function closingDrift(line: readonly Node[], { isDegrees }: LineTraits): number {
  if (!isDegrees || line.length < MIN_RECORDED_POINTS) return 0;
  const [first, last] = [line[0], line[line.length - 1]];
  const rise = last.heightMetres - first.heightMetres;
  const mostMetres = SETTLED_METRES + MAX_CLOSING_GRADIENT * gapBetween(last, first);
  return Math.abs(rise) > mostMetres ? rise : 0;
}

/** Returns the length of the new road that crosses the holes in a recording. */
function crossHoles(
  lost: readonly Dropout[],
  path: Path,
  traits: LineTraits,
  notes: string[],
): number {
  const metres = sumOf(lost, (dropout) => dropout.metres);
  if (traits.isDegrees) checkDropouts(lost, path);
  if (lost.length > 0) {
    const holes = plural(lost.length, 'hole');
    notes.push(`Crossed ${holes} in the recording with ${Math.round(metres)} m of new road.`);
  }
  return metres;
}

function stageRoute(line: Node[], traits: LineTraits, notes: string[]): Route {
  // A ride may be long for going over the same road again, so only what is absurd is refused yet.
  if (!(lineMetres(line) < SEARCHED_METRES)) checkLength({ nodes: line, isClosed: false });
  const isRing = traits.isLoop || traits.isClosed;
  const isRecorded = !traits.isDrawn && !traits.isLoop;
  const nodes = stageOf(isRing ? [...line, line[0]] : line, { ...traits, isRecorded }, notes);
  const path = { nodes, isClosed: false };
  return {
    ...path,
    addedMetres: crossHoles(isRecorded ? findDropouts(nodes) : [], path, traits, notes),
  };
}

/** With no `kind`, a line is a stage only if it drives no lap and plainly goes somewhere else. */
export function routeOf(
  line: Node[],
  traits: LineTraits,
  kind: LineKind | undefined,
  notes: string[],
): Route {
  if (kind === 'stage') return stageRoute(line, traits, notes);
  if (traits.isLoop) return { nodes: line, isClosed: true, addedMetres: 0 };
  const dropouts = traits.isDrawn ? [] : findDropouts(line);
  const lap = bestLap(findLaps(line), dropouts);
  const isOpen = !lap && !traits.isClosed && line.length > 1;
  const listsCorners = isOpen && !traits.isDegrees && isOneMoreSide(line);
  if (isOpen && !kind && !listsCorners && isPointToPoint(line)) {
    const gap = Math.round(gapBetween(line[0], line[line.length - 1]));
    notes.push(
      `The line ends ${gap} m from its start, so it became a stage. --kind circuit closes it with new road.`,
    );
    return stageRoute(line, traits, notes);
  }
  if (!lap) checkLength({ nodes: line, isClosed: true });
  const closing = lap?.addedMetres ?? (isOpen ? closingMetres(line, listsCorners || !!kind) : 0);
  if (closing >= 0.5) notes.push(`Closed the loop with ${Math.round(closing)} m of new road.`);
  const lost = lap ? lostIn(lap, dropouts) : dropouts;
  const whole = { nodes: lap?.nodes ?? line, isClosed: true };
  const addedMetres = closing + crossHoles(lost, whole, traits, notes);
  const driftMetres = lap?.driftMetres ?? closingDrift(line, traits);
  if (Math.abs(driftMetres) > SETTLED_METRES) {
    notes.push(
      `Took ${Math.abs(Math.round(driftMetres))} m of drift out of the heights, which may be wrong.`,
    );
  }
  const nodes = withoutDrift(whole.nodes, driftMetres);
  if (!lap) {
    if (
      !kind &&
      (newRoadMetres(line, traits.scale) ?? Infinity) < OUT_AND_BACK_SHARE * lineMetres(line)
    )
      notes.push('The line comes back the way it went. --kind stage keeps only the way out.');
    return { nodes, isClosed: true, addedMetres };
  }
  const spareMetres = Math.round(lineMetres(line) - loopMetres(lap.nodes));
  if (spareMetres > 0) notes.push(`Kept one lap, and left out ${spareMetres} m beyond it.`);
  const start = greatest(nodes.keys(), (index) => -gapBetween(nodes[index], line[0]));
  return { nodes: startingAt(nodes, start ?? 0), isClosed: true, addedMetres };
}
