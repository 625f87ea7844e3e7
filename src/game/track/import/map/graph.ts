// A venue as a graph: the roads between its junctions, and the directions in which each is driven.
import { addTo, sumOf } from '../../../../base/math/index.ts';
import { bearingBetween, metresApart } from '../geography.ts';
import type { Place } from '../line.ts';
import type { SourcePoint } from '../source.ts';
import { checkRoadCount, endsOf, type Stretch } from './stretches.ts';

/** A road's bearing at a junction is taken over this much of it, to see past a tiny last step. */
const BEARING_METRES = 10;

/** A stretch, and the direction in which it is driven. */
export interface Leg {
  readonly stretch: Stretch;
  readonly isReversed: boolean;
}

/** All that lies between two junctions, or a ring with none. */
export interface Road {
  readonly legs: readonly Leg[];
  readonly metres: number;
  /** One for each direction that `oneway` allows. */
  readonly passes: Pass[];
}

/** A road driven in one direction. */
export interface Pass {
  readonly road: Road;
  readonly legs: readonly Leg[];
  readonly from: string;
  readonly to: string;
  readonly firstBearing: Place;
  readonly lastBearing: Place;
}

/** Roads that are connected to each other. */
export type Network = readonly Road[];

const startOf = ({ stretch, isReversed }: Leg): string => (isReversed ? stretch.to : stretch.from);
const endOf = ({ stretch, isReversed }: Leg): string => (isReversed ? stretch.from : stretch.to);

export const reverseLegs = (legs: readonly Leg[]): Leg[] =>
  legs.map(({ stretch, isReversed }) => ({ stretch, isReversed: !isReversed })).reverse();

export const pointsOf = ({ stretch, isReversed }: Leg): readonly SourcePoint[] =>
  isReversed ? stretch.points.toReversed() : stretch.points;

export const metresOf = (legs: readonly Leg[]): number =>
  sumOf(legs, ({ stretch }) => stretch.metres);

/** 1 if the leg runs the way that the map says, -1 if against it, and 0 if the map does not say. */
export const agreementOf = ({ stretch, isReversed }: Leg): number =>
  stretch.traits.direction * (isReversed ? -1 : 1);

export const isWrongWay = (leg: Leg): boolean =>
  leg.stretch.traits.isOneWay && agreementOf(leg) < 0;

function pointAhead(points: readonly SourcePoint[]): SourcePoint {
  const isFar = (point: SourcePoint): boolean => metresApart(points[0], point) >= BEARING_METRES;
  return points.find(isFar) ?? points[points.length - 1];
}

function roadOf(legs: readonly Leg[]): Road {
  const road: Road = { legs, metres: metresOf(legs), passes: [] };
  for (const driven of [legs, reverseLegs(legs)]) {
    if (driven.some(isWrongWay)) continue;
    const points = driven.flatMap(pointsOf);
    road.passes.push({
      road,
      legs: driven,
      from: startOf(driven[0]),
      to: endOf(driven[driven.length - 1]),
      firstBearing: bearingBetween(points[0], pointAhead(points)),
      lastBearing: bearingBetween(pointAhead(points.toReversed()), points[points.length - 1]),
    });
  }
  return road;
}

/** Joins stretches end to end wherever there is only one way on. */
export function roadsOf(stretches: readonly Stretch[]): Road[] {
  const ends = endsOf(stretches);
  const unused = new Set(stretches);
  const extend = (legs: Leg[]): Leg[] => {
    for (;;) {
      const junction = endOf(legs[legs.length - 1]);
      const meeting = ends.get(junction) ?? [];
      const stretch = meeting.find((end) => unused.has(end.stretch))?.stretch;
      if (meeting.length !== 2 || !stretch) return legs;
      unused.delete(stretch);
      legs.push({ stretch, isReversed: stretch.from !== junction });
    }
  };
  const roads: Road[] = [];
  for (const stretch of unused) {
    unused.delete(stretch);
    const ahead = extend([{ stretch, isReversed: false }]);
    checkRoadCount(roads.push(roadOf(reverseLegs(extend(reverseLegs(ahead))))));
  }
  return roads;
}

export function networksOf(roads: readonly Road[]): Network[] {
  const junctionsOf = ({ legs }: Road): string[] => [
    startOf(legs[0]),
    endOf(legs[legs.length - 1]),
  ];
  const roadsAt = new Map<string, Road[]>();
  for (const road of roads) for (const key of junctionsOf(road)) addTo(roadsAt, key, road);
  const unused = new Set(roads);
  const networks: Network[] = [];
  for (const first of unused) {
    const network = new Set([first]);
    for (const road of network) {
      unused.delete(road);
      for (const key of junctionsOf(road)) {
        for (const next of roadsAt.get(key) ?? []) network.add(next);
        roadsAt.delete(key);
      }
    }
    networks.push([...network]);
  }
  return networks;
}
