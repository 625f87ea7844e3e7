// The loops of a venue that are worth racing, best first.
import { greatest } from '../../../../base/math/index.ts';
import { isShortStraight, SHORT_STRAIGHT } from '../closing.ts';
import { createLoopFinder } from './best-loop.ts';
import { findGaps } from './gaps.ts';
import { type Leg, metresOf, type Network, networksOf, type Road, roadsOf } from './graph.ts';
import { createScoring, kindOfRoad } from './scoring.ts';
import { cutWays, MAX_ROADS, type Stretch } from './stretches.ts';
import type { Kind, Traits } from './tags.ts';
import type { Circuit } from './way.ts';

/**
 * How much a metre of each kind of loop counts, where the circuit's is 1. Other kinds make no loop
 * alone.
 */
const RATING: Partial<Record<Kind, number>> = {
  circuit: 1,
  kart: 0.5,
  dirt: 0.45,
  disused: 0.25,
  area: 0.15,
  pit: 0.05,
};
/** A layout that the map names in a relation beats a somewhat longer one that it does not. */
const RELATION_RATING = 1.25;
const RELATION_SHARE = 0.9;
/** Each search takes time in proportion to its network, so their number is fixed. */
const SEARCHES = { fromNewRoads: 60, fromBestLoop: 6, fromRelations: 20 };
/** A loop that needs new road, or a public one, must be a quarter longer than a whole one to beat it. */
export const MENDED_RATING = 0.8;
/** With less of it open than this, a loop over public roads is only whole tracks that they connect. */
const OPEN_SHARE = 0.15;

/** Ends this near were meant to meet, so many such gaps may be closed. */
const TOUCHING_METRES = 30;

export interface Loop {
  readonly legs: readonly Leg[];
  readonly stretches: ReadonlySet<Stretch>;
  readonly kind: Kind;
  readonly circuit: Circuit | undefined;
  readonly metres: number;
  readonly addedMetres: number;
  /** The higher, the likelier it is to be the main circuit. */
  readonly rating: number;
}

export interface Survey {
  readonly loops: readonly Loop[];
  /** The stretches that look like the circuit but are on no loop. */
  readonly open: readonly Stretch[];
}

export const legsOfKind = (legs: readonly Leg[], kind: Kind): Leg[] =>
  legs.filter(({ stretch }) => stretch.traits.kind === kind);

const longestFirst = (roads: Iterable<Road>): Road[] =>
  [...roads].sort((a, b) => b.metres - a.metres);

function addsLittle(legs: readonly Leg[]): boolean {
  const gaps = legsOfKind(legs, 'gap');
  const wide = gaps.filter(({ stretch }) => stretch.metres > TOUCHING_METRES);
  const lapMetres = metresOf(legs);
  return (
    isShortStraight(metresOf(wide), lapMetres) && metresOf(gaps) <= SHORT_STRAIGHT.share * lapMetres
  );
}

/** Searches through each road that `isWanted`, and adds to `open` those that are on no loop. */
function searchNetwork(
  network: Network,
  isWanted: (road: Road) => boolean,
  open: Set<Stretch>,
): Loop[] {
  const roads = longestFirst(network.filter(isWanted));
  if (roads.length === 0) return [];
  const { scoreTurn, roadScoreFor } = createScoring(network);
  const findLoop = createLoopFinder(network, scoreTurn);
  const loops: Loop[] = [];
  const search = (through: Road, circuit?: Circuit): Loop | undefined => {
    const kind = kindOfRoad(through);
    const rating = RATING[kind];
    if (rating === undefined) return undefined;
    const scoreRoad = roadScoreFor(circuit ?? kind);
    const found = through.passes.flatMap((pass) => findLoop(pass, scoreRoad) ?? []);
    const { passes = [], score = 0 } = greatest(found, (loop) => loop.score) ?? {};
    const legs = passes.flatMap((pass) => pass.legs);
    const metres = metresOf(legs);
    const members = legs.filter(({ stretch }) => !circuit || stretch.circuits.has(circuit));
    if (metres === 0 || !addsLittle(legs) || metresOf(members) < RELATION_SHARE * metres) {
      return undefined;
    }
    const loop = {
      legs,
      stretches: new Set(legs.map(({ stretch }) => stretch)),
      kind,
      circuit,
      metres,
      addedMetres: metresOf(legsOfKind(legs, 'gap')),
      rating: score > 0 ? score * rating * (circuit ? RELATION_RATING : 1) : score / rating,
    };
    loops.push(loop);
    return loop;
  };

  const driven = roads.filter((road) => kindOfRoad(road) !== 'pit');
  const longestOfRelation = new Map<Circuit, Road>();
  for (const road of driven.toReversed()) {
    for (const { stretch } of road.legs)
      for (const circuit of stretch.circuits) longestOfRelation.set(circuit, road);
  }
  for (const [circuit, road] of [...longestOfRelation].slice(0, SEARCHES.fromRelations))
    search(road, circuit);

  const onALoop = new Set<Stretch>();
  let searches = 0;
  for (const road of driven.length > 0 ? driven : roads) {
    if (onALoop.has(road.legs[0].stretch) || !RATING[kindOfRoad(road)]) continue;
    if (++searches > SEARCHES.fromNewRoads) break;
    const loop = search(road);
    if (!loop) for (const { stretch } of road.legs) open.add(stretch);
    for (const stretch of loop?.stretches ?? []) onALoop.add(stretch);
  }
  // The best loop of all may be a mix of those found so far, and so have no road of its own.
  const best = greatest(loops, (loop) => loop.rating);
  const shared = roads.filter(
    (road) => best?.stretches.has(road.legs[0].stretch) && kindOfRoad(road) === best.kind,
  );
  for (const road of shared.slice(0, SEARCHES.fromBestLoop)) search(road);
  return loops;
}

/** `publicRoads` are driven only to close a loop that `ways` leave open, as gaps are. */
export function surveyWays(ways: readonly Traits[], publicRoads: readonly Traits[] = []): Survey {
  const withRoads = cutWays([
    ...ways,
    ...publicRoads.map((road) => ({ ...road, kind: 'road' as const })),
  ]);
  const own = withRoads.filter(({ traits }) => traits.kind !== 'road');
  const open = new Set<Stretch>();
  const whole = networksOf(roadsOf(own)).flatMap((network) =>
    searchNetwork(network, () => true, open),
  );

  const openIn = (legs: readonly Leg[]): number =>
    metresOf(legs.filter(({ stretch }) => open.has(stretch)));
  const menders = [...(withRoads.length <= MAX_ROADS / 2 ? withRoads : own), ...findGaps(own)];
  const mended = networksOf(roadsOf(menders))
    .flatMap((network) => searchNetwork(network, ({ legs }) => openIn(legs) > 0, new Set()))
    .filter(
      ({ legs, metres }) =>
        legsOfKind(legs, 'road').length === 0 || openIn(legs) >= OPEN_SHARE * metres,
    )
    .map((loop) => ({ ...loop, rating: loop.rating * MENDED_RATING }));
  for (const { stretches } of mended) for (const stretch of stretches) open.delete(stretch);
  return {
    loops: [...whole, ...mended].sort((a, b) => b.rating - a.rating),
    open: [...open].filter(({ traits }) => traits.kind === 'circuit' && !traits.isVariant),
  };
}
