// One closed lap from a line: the best of those that it drives, or else the whole of it.
import { greatest, sumOf } from '../../../base/math/index.ts';
import { InputError } from '../../../base/text/index.ts';
import { TRACK_LIMITS } from '../format-parts.ts';
import { MIN_RECORDED_POINTS } from './clean.ts';
import { checkDropouts, closingMetres, type Dropout, findDropouts } from './closing.ts';
import { type DrivenLap, findLaps } from './driven-laps.ts';
import { gapBetween, lineMetres, loopMetres, type Node, startingAt } from './line.ts';
import { IMPORT_LIMITS, plural } from './source.ts';

/** Laps whose lengths differ by less than this share took the same route. */
const SAME_ROUTE_SHARE = 0.02;
/** A log's heights have settled once it comes back to within this of the same one. */
const SETTLED_METRES = 3;
/** A steeper step from a line's last point to its first is the drift of a barometer. */
const MAX_CLOSING_GRADIENT = 0.2;

export interface LineTraits {
  /** Its last point repeated its first. */
  readonly isClosed: boolean;
  readonly isDegrees: boolean;
  readonly isDrawn: boolean;
}

export function checkLength(loop: readonly Node[]): void {
  const metres = loopMetres(loop);
  if (metres >= TRACK_LIMITS.minLengthMetres && metres <= IMPORT_LIMITS.lapMetres) return;
  const cause =
    metres < TRACK_LIMITS.minLengthMetres
      ? `${Math.floor(metres)} m long, and a track needs ${TRACK_LIMITS.minLengthMetres} m`
      : `over ${IMPORT_LIMITS.lapMetres / 1000} km long`;
  throw new InputError(`the lap is ${cause}; check that it is in metres, or give --scale`);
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
function withoutDrift(nodes: readonly Node[], driftMetres: number): readonly Node[] {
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

export function oneLapOf(
  line: readonly Node[],
  traits: LineTraits,
  notes: string[],
): { loop: readonly Node[]; addedMetres: number } {
  const dropouts = traits.isDrawn ? [] : findDropouts(line);
  const lap = bestLap(findLaps(line), dropouts);
  if (!lap) checkLength(line);
  const closing =
    lap?.addedMetres ?? (traits.isClosed ? 0 : closingMetres(line, !traits.isDegrees));
  if (closing >= 0.5) notes.push(`Closed the loop with ${Math.round(closing)} m of new road.`);
  const lost = lap ? lostIn(lap, dropouts) : dropouts;
  const lostMetres = sumOf(lost, ({ metres }) => metres);
  if (traits.isDegrees) checkDropouts(lost, loopMetres(lap?.nodes ?? line));
  if (lost.length > 0) {
    const holes = plural(lost.length, 'hole');
    notes.push(`Crossed ${holes} in the recording with ${Math.round(lostMetres)} m of new road.`);
  }
  const addedMetres = closing + lostMetres;
  const driftMetres = lap?.driftMetres ?? closingDrift(line, traits);
  if (Math.abs(driftMetres) > SETTLED_METRES) {
    notes.push(
      `Took ${Math.abs(Math.round(driftMetres))} m of drift out of the heights, which may be wrong.`,
    );
  }
  if (!lap) return { loop: withoutDrift(line, driftMetres), addedMetres };
  const spareMetres = Math.round(lineMetres(line) - loopMetres(lap.nodes));
  if (spareMetres > 0) notes.push(`Kept one lap, and left out ${spareMetres} m beyond it.`);
  const nodes = withoutDrift(lap.nodes, driftMetres);
  const start = greatest(nodes.keys(), (index) => -gapBetween(nodes[index], line[0]));
  return { loop: startingAt(nodes, start ?? 0), addedMetres };
}
