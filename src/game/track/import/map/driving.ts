// Which way round a loop is driven, and where its start line is.
import { clamp, greatest, sumOf } from '../../../../base/math/index.ts';
import { bearingBetween, metresApart } from '../geography.ts';
import { alignment, type Place, startingAt } from '../line.ts';
import type { SourcePoint } from '../source.ts';
import { agreementOf, type Leg, pointsOf, type Road, reverseLegs } from './graph.ts';
import { between, type Nearest, nearestOn } from './nearest.ts';
import { kindOfRoad } from './scoring.ts';
import type { Way } from './way.ts';

/** A start marker, or the middle of a pit lane, belongs to a loop that passes this near. */
const MARKER_METRES = 30;
const PIT_METRES = 120;
/** Of markers and of pit lanes, since each is compared with the whole loop. */
const MAX_TRIED = 20;

const nearestOnRing = (
  ring: readonly Place[],
  place: Place,
  mostMetres: number,
): Nearest | undefined => nearestOn([...ring, ring[0]], place, mostMetres);

/** Each point once. One that two ways share takes the layer of a bridge or a tunnel. */
function ringOf(legs: readonly Leg[]): SourcePoint[] {
  return legs.flatMap((leg, index) => {
    const { layer } = leg.stretch.traits;
    const firstLayer = layer || legs.at(index - 1)?.stretch.traits.layer;
    const points = pointsOf(leg).slice(0, -1);
    return points.map((point, at) => ({ ...point, layer: at === 0 ? firstLayer : layer }));
  });
}

interface PitLane {
  readonly middle: Place;
  /** Absent if it is not one-way. */
  readonly bearing: Place | undefined;
}

function pitLaneOf(road: Road): PitLane {
  const points = (road.passes[0] ?? road).legs.flatMap(pointsOf);
  let [index, left] = [0, road.metres / 2];
  const stepMetres = (): number => metresApart(points[index], points[index + 1]);
  for (; index < points.length - 2 && stepMetres() <= left; index++) left -= stepMetres();
  const [from, to] = [points[index], points[index + 1]];
  return {
    middle: between(from, to, clamp(left / (stepMetres() || 1), 0, 1)),
    bearing: road.passes.length === 1 ? bearingBetween(from, to) : undefined,
  };
}

/** Of several, the one with the plainest name: "Pit Lane" before "Support Pit Lane". */
function mainPitLane(roads: readonly Road[], ring: readonly SourcePoint[]): PitLane | undefined {
  const pits = roads.filter((road) => kindOfRoad(road) === 'pit');
  const longest = greatest(pits, ({ metres }) => metres)?.metres ?? 0;
  const nameLength = ({ legs }: Road): number =>
    greatest(legs, ({ stretch }) => stretch.metres)?.stretch.traits.way.name?.length ?? 0;
  return pits
    .filter(({ metres }) => metres > longest / 3)
    .sort((a, b) => nameLength(a) - nameLength(b) || b.metres - a.metres)
    .slice(0, MAX_TRIED)
    .map(pitLaneOf)
    .find(({ middle }) => nearestOnRing(ring, middle, PIT_METRES));
}

/** Positive if the legs are in driving order, and negative if not. */
function directionVote(legs: readonly Leg[], pit: PitLane | undefined, notes: string[]): number {
  if (legs.some(({ stretch }) => stretch.traits.isOneWay)) return 1;
  const signed = sumOf(legs, (leg) => agreementOf(leg) * leg.stretch.metres);
  if (signed !== 0) return signed;
  if (pit?.bearing) {
    const ring = ringOf(legs);
    const { index = 0 } = nearestOnRing(ring, pit.middle, PIT_METRES) ?? {};
    return alignment(pit.bearing, bearingBetween(ring[index], ring[(index + 1) % ring.length]));
  }
  if (legs.some(({ stretch }) => stretch.traits.way.tags?.highway)) {
    notes.push('No oneway tag gives the direction, so it runs as drawn; --reverse turns it round.');
  }
  return sumOf(legs, ({ stretch, isReversed }) =>
    stretch.traits.kind === 'gap' ? 0 : stretch.metres * (isReversed ? -1 : 1),
  );
}

export interface Surroundings {
  readonly roads: readonly Road[];
  readonly startMarkers: readonly Place[];
  /** Each way's place in the file. */
  readonly ranks: ReadonlyMap<Way, number>;
}

/** The loop's points in driving order, from its start line. */
export function drivenRing(
  found: readonly Leg[],
  { roads, startMarkers, ranks }: Surroundings,
  notes: string[],
): SourcePoint[] {
  const pit = mainPitLane(roads, ringOf(found));
  const legs = directionVote(found, pit, notes) < 0 ? reverseLegs(found) : found;
  const earliest = greatest(legs.keys(), (index) => {
    const { stretch, isReversed } = legs[index];
    const isWaysStart = stretch[isReversed ? 'endsWay' : 'beginsWay'];
    return (isWaysStart ? 0.5 : 0) - (ranks.get(stretch.traits.way) ?? ranks.size);
  });
  const ring = ringOf(startingAt(legs, earliest ?? 0));
  const marker = startMarkers
    .slice(0, MAX_TRIED)
    .map((place) => nearestOnRing(ring, place, MARKER_METRES))
    .find(Boolean);
  const start = marker ?? (pit && nearestOnRing(ring, pit.middle, PIT_METRES));
  if (!start) return ring;
  if (!marker) notes.push('Put the start line beside the pit lane.');
  const { index, share } = start;
  const onwards = startingAt(ring, index + 1);
  return [between(ring[index], onwards[0], share), ...onwards];
}
