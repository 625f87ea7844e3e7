// The loop with the highest score through one road of a network.
//
// Listing every loop would take twice as long for each chicane that has an alternative. So the
// roads are visited in driving order, and each keeps only the best few routes that reach it.
import { addTo } from '../lists.ts';
import type { Network, Pass, Road } from './graph.ts';

const ROUTES_KEPT = 4;
/** One round is enough unless a route doubles back to a road that was visited before it. */
const MAX_ROUNDS = 6;

export interface Scoring {
  ofRoad(road: Road): number;
  ofTurn(from: Pass, to: Pass): number;
}

export interface ScoredLoop {
  readonly passes: readonly Pass[];
  readonly score: number;
}

interface Route {
  readonly last: Pass;
  readonly before: Route | undefined;
  readonly score: number;
  /** A bit for each road that it has driven. A junction may be crossed twice, as in an eight. */
  readonly driven: bigint;
  isExtended: boolean;
}

/** The passes that can be reached, each before those that it leads to, as far as loops allow. */
function drivingOrder(first: Pass, onwardFrom: (pass: Pass) => readonly Pass[]): Pass[] {
  const seen = new Set([first]);
  const finished: Pass[] = [];
  const open = [first];
  while (open.length > 0) {
    const next = onwardFrom(open[open.length - 1]).find((pass) => !seen.has(pass));
    if (next) {
      seen.add(next);
      open.push(next);
    } else finished.push(open.pop() as Pass);
  }
  return finished.reverse();
}

function keepIfGood(kept: Route[], route: Route): void {
  const rank = kept.findIndex((other) => other.score < route.score);
  kept.splice(rank === -1 ? kept.length : rank, 0, route);
  if (kept.length > ROUTES_KEPT) kept.pop();
}

export function createLoopFinder(
  network: Network,
): (through: Pass, scoring: Scoring) => ScoredLoop | undefined {
  const leaving = new Map<string, Pass[]>();
  for (const pass of network.flatMap((road) => road.passes)) addTo(leaving, pass.from, pass);
  const bits = new Map(network.map((road, index) => [road, 1n << BigInt(index)]));
  const bitOf = ({ road }: Pass): bigint => bits.get(road) ?? 0n;

  return (first, scoring) => {
    const onwardFrom = ({ road, to }: Pass): Pass[] =>
      (leaving.get(to) ?? []).filter((next) => next.road !== road && next.road !== first.road);
    const routes = new Map(drivingOrder(first, onwardFrom).map((pass) => [pass, [] as Route[]]));
    routes.get(first)?.push({
      last: first,
      before: undefined,
      score: scoring.ofRoad(first.road),
      driven: bitOf(first),
      isExtended: false,
    });
    let best: { route: Route; score: number } | undefined;
    for (let round = 0; round < MAX_ROUNDS; round++) {
      for (const [pass, kept] of routes) {
        for (const route of kept.filter(({ isExtended }) => !isExtended)) {
          route.isExtended = true;
          if (pass.to === first.from) {
            const score = route.score + scoring.ofTurn(pass, first);
            if (!best || score > best.score) best = { route, score };
          }
          for (const next of onwardFrom(pass)) {
            if (route.driven & bitOf(next)) continue;
            keepIfGood(routes.get(next) ?? [], {
              last: next,
              before: route,
              score: route.score + scoring.ofTurn(pass, next) + scoring.ofRoad(next.road),
              driven: route.driven | bitOf(next),
              isExtended: false,
            });
          }
        }
      }
    }
    if (!best) return undefined;
    const passes: Pass[] = [];
    for (let route: Route | undefined = best.route; route; route = route.before)
      passes.push(route.last);
    return { passes: passes.reverse(), score: best.score };
  };
}
