// Picks the way round a skeleton that covers the most road, going straight on where roads cross.
import { addTo, dot, type Vector } from '../../base/math/index.ts';
import type { Skeleton } from './skeleton.ts';
import { directionOf, reversed, type Stretch } from './stretches.ts';

/** The search ends after this many steps, and gives the best so far. Only a maze of streets needs more. */
const MOST_STEPS = 200_000;
const MOST_STARTS = 24;
const MOST_DEPTH = 1000;
const SHARPEST_TURN_COSINE = -0.6;
/** A right-angled turn at a junction costs as much as this length of road is worth. */
const TURN_METRES = 30;

export interface Trail {
  readonly places: readonly Vector[];
  readonly isLoop: boolean;
  /** The area of the road that it follows, less the cost of its turns and gaps. */
  readonly worth: number;
}

interface Leg extends Stretch {
  readonly stretch: Stretch;
  readonly into: Vector;
  readonly outOf: Vector;
}

function legsOf(stretch: Stretch): Leg[] {
  return [stretch, reversed(stretch)].map((leg) => {
    const { places } = leg;
    const reach = Math.min(2, places.length - 1);
    // The knot of a junction may lie to one side of the road, so a heading is taken beyond it.
    const first = places.length > 3 ? 1 : 0;
    const into = directionOf(places[first], places[Math.min(first + reach, places.length - 1)]);
    const outOf = directionOf(
      places[Math.max(0, places.length - 1 - first - reach)],
      places[places.length - 1 - first],
    );
    return { ...leg, stretch, into, outOf };
  });
}

/** Leaves out each junction's own knot, so that the line is free to take the corner as it likes. */
function placesOf(legs: readonly Leg[], isLoop: boolean): Vector[] {
  return legs.flatMap(({ places }, index) => {
    if (legs.length === 1) return isLoop ? places.slice(1) : places;
    const [isFirst, isLast] = [index === 0 && !isLoop, index === legs.length - 1 && !isLoop];
    return places.length > 2 ? places.slice(isFirst ? 0 : 1, isLast ? undefined : -1) : places;
  });
}

export function bestTrail(
  { stretches, widthMetres }: Skeleton,
  isLoop: boolean,
): Trail | undefined {
  const legs = stretches.toSorted((a, b) => b.squareMetres - a.squareMetres).flatMap(legsOf);
  const leaving = new Map<number, Leg[]>();
  for (const leg of legs) addTo(leaving, leg.from, leg);
  const turnCost = (from: Leg, to: Leg): number => {
    const cosine = dot(from.outOf, to.into);
    return cosine < SHARPEST_TURN_COSINE ? Infinity : (1 - cosine) * TURN_METRES * widthMetres;
  };
  const way: Leg[] = [];
  const used = new Set<Stretch>();
  let best: Trail | undefined;
  let stepsLeft = 0;
  const follow = (leg: Leg, worthBefore: number): void => {
    if (stepsLeft-- <= 0 || way.length > MOST_DEPTH) return;
    way.push(leg);
    used.add(leg.stretch);
    const worth = worthBefore + leg.squareMetres;
    const closingCost = way.length === 1 ? 0 : turnCost(leg, way[0]);
    const total = isLoop ? worth - closingCost : worth;
    if ((!isLoop || leg.to === way[0].from) && total > (best?.worth ?? 0))
      best = { places: placesOf(way, isLoop), isLoop, worth: total };
    for (const next of leaving.get(leg.to) ?? []) {
      const cost = turnCost(leg, next);
      if (!used.has(next.stretch) && cost < Infinity) follow(next, worth - cost);
    }
    used.delete(leg.stretch);
    way.pop();
  };
  const isEnd = ({ from }: Leg): boolean => leaving.get(from)?.length === 1;
  const starts = isLoop ? legs.filter((leg) => !isEnd(leg)) : [...legs.filter(isEnd), ...legs];
  for (const start of starts.slice(0, MOST_STARTS)) {
    stepsLeft = MOST_STEPS / Math.min(MOST_STARTS, starts.length);
    follow(start, 0);
  }
  return best;
}
