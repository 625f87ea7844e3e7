// The road that runs furthest through a map's ways, from one end to another.
import { greatest, sumOf } from '../../../../base/math/index.ts';
import type { SourcePoint } from '../source.ts';
import {
  agreementOf,
  type Leg,
  metresOf,
  networksOf,
  pointsOf,
  reverseLegs,
  roadsOf,
} from './graph.ts';
import { snapEnds } from './snap.ts';
import { cutWays, endsOf, type Stretch } from './stretches.ts';
import { traitsOf } from './tags.ts';
import type { Way } from './way.ts';

interface Arrival {
  readonly metres: number;
  readonly by?: { readonly leg: Leg; readonly from: string };
}

/** The way between the two ends that are furthest apart along connected stretches. */
export function longestWay(stretches: readonly Stretch[]): Leg[] {
  const ends = endsOf(stretches);
  const furthestFrom = (first: string): { last: string; legs: Leg[] } => {
    const reached = new Map<string, Arrival>([[first, { metres: 0 }]]);
    for (const [from, { metres }] of reached) {
      for (const { stretch } of ends.get(from) ?? []) {
        const leg = { stretch, isReversed: stretch.from !== from };
        const next = leg.isReversed ? stretch.from : stretch.to;
        if (!reached.has(next))
          reached.set(next, { metres: metres + stretch.metres, by: { leg, from } });
      }
    }
    const last = greatest(reached, ([, { metres }]) => metres)?.[0] ?? first;
    const legs: Leg[] = [];
    for (let by = reached.get(last)?.by; by; by = reached.get(by.from)?.by) legs.push(by.leg);
    return { last, legs: legs.reverse() };
  };
  return furthestFrom(furthestFrom(stretches[0].from).last).legs;
}

/** It runs the way that the map says, or else the way that most of it was drawn. */
export function findThroughRoad(lines: readonly Way[]): {
  name: string | undefined;
  points: SourcePoint[];
} {
  const ways = snapEnds(lines.filter(({ points }) => points.length > 1)).map(traitsOf);
  const candidates = networksOf(roadsOf(cutWays(ways))).map((network) =>
    longestWay(network.flatMap(({ legs }) => legs.map(({ stretch }) => stretch))),
  );
  const legs = greatest(candidates, metresOf) ?? [];
  const lean = (sign: (leg: Leg) => number): number =>
    sumOf(legs, (leg) => sign(leg) * leg.stretch.metres);
  const isBackwards = (lean(agreementOf) || lean(({ isReversed }) => (isReversed ? -1 : 1))) < 0;
  const longest = greatest(legs, ({ stretch }) => stretch.metres);
  const points = (isBackwards ? reverseLegs(legs) : legs).flatMap(pointsOf);
  return { name: longest?.stretch.traits.way.name, points };
}
