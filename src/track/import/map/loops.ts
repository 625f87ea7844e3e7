// The loops of a venue that are worth racing, best first.
import { isShortStraight, SHORT_STRAIGHT } from '../closing.ts';
import { greatest, sumOf } from '../lists.ts';
import { createLoopFinder } from './best-loop.ts';
import { type Leg, metresOf, type Network, networksOf, type Road, roadsOf } from './graph.ts';
import { createScoring, kindOfRoad } from './scoring.ts';
import { cutWays, findGaps } from './stretches.ts';
import type { Kind, Traits } from './tags.ts';
import type { Circuit } from './way.ts';

/** A metre of each kind of loop, against one of the circuit. Other kinds make no loop alone. */
const STANDING: Partial<Record<Kind, number>> = {
  circuit: 1,
  kart: 0.3,
  dirt: 0.25,
  disused: 0.2,
  area: 0.1,
  pit: 0.05,
};
/** A layout that the map names in a relation beats a somewhat longer one that it does not. */
const RELATION_STANDING = 1.25;
const RELATION_SHARE = 0.9;
/** Each search takes time in proportion to its network, so their number is fixed. */
const SEARCHES = { fromNewRoads: 60, fromBestLoop: 6, fromRelations: 20 };
/** Ends this near were meant to meet. */
export const TOUCHING_METRES = 30;

export interface Loop {
  readonly legs: readonly Leg[];
  readonly roads: ReadonlySet<Road>;
  readonly kind: Kind;
  readonly circuit: Circuit | undefined;
  readonly metres: number;
  readonly addedMetres: number;
  /** The higher, the likelier it is to be the main circuit. */
  readonly standing: number;
}

export interface Survey {
  readonly loops: readonly Loop[];
  /** The roads of the circuit that are on no loop, in connected groups. */
  readonly openNetworks: readonly Network[];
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

function searchNetwork(network: Network, openRoads: Road[]): Loop[] {
  const { scoreTurn, roadScoreFor } = createScoring(network);
  const findLoop = createLoopFinder(network, scoreTurn);
  const loops: Loop[] = [];
  const search = (through: Road, circuit?: Circuit): Loop | undefined => {
    const kind = kindOfRoad(through);
    const standing = STANDING[kind];
    if (standing === undefined) return undefined;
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
      roads: new Set(passes.map(({ road }) => road)),
      kind,
      circuit,
      metres,
      addedMetres: metresOf(legsOfKind(legs, 'gap')),
      standing: score > 0 ? score * standing * (circuit ? RELATION_STANDING : 1) : score / standing,
    };
    loops.push(loop);
    return loop;
  };

  const roads = longestFirst(network);
  const driven = roads.filter((road) => kindOfRoad(road) !== 'pit');
  const longestOfRelation = new Map<Circuit, Road>();
  for (const road of driven.toReversed()) {
    for (const { stretch } of road.legs)
      for (const circuit of stretch.circuits) longestOfRelation.set(circuit, road);
  }
  for (const [circuit, road] of [...longestOfRelation].slice(0, SEARCHES.fromRelations))
    search(road, circuit);

  const onALoop = new Set<Road>();
  let searches = 0;
  for (const road of driven.length > 0 ? driven : roads) {
    if (onALoop.has(road) || !STANDING[kindOfRoad(road)]) continue;
    if (++searches > SEARCHES.fromNewRoads) break;
    const loop = search(road);
    if (!loop && kindOfRoad(road) === 'circuit') openRoads.push(road);
    for (const each of loop?.roads ?? []) onALoop.add(each);
  }
  // The best loop of all may be a mix of those found so far, and so have no road of its own.
  const best = greatest(loops, (loop) => loop.standing);
  const shared = longestFirst(best?.roads ?? []).filter((road) => kindOfRoad(road) === best?.kind);
  for (const road of shared.slice(0, SEARCHES.fromBestLoop)) search(road);
  return loops;
}

export function surveyWays(ways: readonly Traits[]): Survey {
  const stretches = cutWays(ways);
  // Public roads end in every driveway, and none of those is a hole in a circuit.
  const gaps = findGaps(stretches.filter(({ traits }) => traits.kind !== 'road'));
  const roads = roadsOf([...stretches, ...gaps]);
  const openRoads: Road[] = [];
  const loops = networksOf(roads).flatMap((network) => searchNetwork(network, openRoads));
  return {
    loops: loops.sort((a, b) => b.standing - a.standing),
    openNetworks: networksOf(openRoads).sort((a, b) => networkMetres(b) - networkMetres(a)),
  };
}

/** Without its gaps, and without the roads that could close them. */
export const networkMetres = (network: Network): number =>
  sumOf(network, ({ legs }) => metresOf(legsOfKind(legs, 'circuit')));
