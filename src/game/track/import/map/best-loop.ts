// The loop with the highest score through one road of a network.
//
// Listing every loop would take twice as long for each chicane that has an alternative. So the
// roads are visited in driving order, and each keeps only the best few routes that reach it.
import { groupBy } from '../../../../base/math/index.ts';
import { alignment } from '../line.ts';
import type { Network, Pass, Road } from './graph.ts';

const ROUTES_KEPT = 4;
/** One round is enough unless a route doubles back to a road that was visited before it. */
const MAX_ROUNDS = 6;
/** The smoothest ways on from a junction. No real one has more. */
const MAX_TURNS = 6;
const STRAIGHT_COSINE = 0.85;

export type RoadScore = (road: Road) => number;
export type TurnScore = (from: Pass, to: Pass) => number;

export interface ScoredLoop {
  readonly passes: readonly Pass[];
  readonly score: number;
}

/** A pass, with what every search needs to know of it. */
interface Step {
  readonly pass: Pass;
  /** One for its road, and one for the junction that it leads to. A loop uses each once. */
  bits: bigint;
  onward: readonly { readonly step: Step; readonly turnScore: number }[];
}

interface Route {
  readonly last: Step;
  readonly before: Route | undefined;
  readonly score: number;
  /** The bits of all its steps. */
  readonly driven: bigint;
  isExtended: boolean;
}

/** Only where two roads run straight across each other, as in an eight, may a loop come twice. */
function isCrossing(arrivals: readonly Step[]): boolean {
  const through = arrivals
    .slice(0, MAX_TURNS)
    .filter(({ pass, onward }) =>
      onward.some(
        ({ step }) => alignment(pass.lastBearing, step.pass.firstBearing) > STRAIGHT_COSINE,
      ),
    )
    .map(({ pass }) => pass.lastBearing);
  return through.some((bearing) => Math.abs(alignment(bearing, through[0])) < STRAIGHT_COSINE);
}

function stepsOf(network: Network, scoreTurn: TurnScore): Map<Pass, Step> {
  const steps = network.flatMap(({ passes }, index) =>
    passes.map((pass): Step => ({ pass, bits: 1n << BigInt(index), onward: [] })),
  );
  const leaving = groupBy(steps, (step) => step.pass.from);
  for (const from of steps) {
    from.onward = (leaving.get(from.pass.to) ?? [])
      .filter((step) => step === from || step.pass.road !== from.pass.road)
      .map((step) => ({ step, turnScore: scoreTurn(from.pass, step.pass) }))
      .sort((a, b) => b.turnScore - a.turnScore)
      .slice(0, MAX_TURNS);
  }
  const arriving = groupBy(steps, (step) => step.pass.to);
  for (const [index, arrivals] of [...arriving.values()].entries()) {
    if (isCrossing(arrivals)) continue;
    for (const step of arrivals) step.bits |= 1n << BigInt(network.length + index);
  }
  return new Map(steps.map((step) => [step.pass, step]));
}

/** The steps that can be reached, each before those that it leads to, as far as loops allow. */
function drivingOrder(first: Step): Step[] {
  const seen = new Set([first]);
  const finished: Step[] = [];
  const open = [first];
  while (open.length > 0) {
    const next = open[open.length - 1].onward.find(({ step }) => !seen.has(step))?.step;
    if (next) {
      seen.add(next);
      open.push(next);
    } else finished.push(open.pop() as Step);
  }
  return finished.reverse();
}

function bestLoop(first: Step, scoreRoad: RoadScore): ScoredLoop | undefined {
  const routes = new Map(drivingOrder(first).map((step) => [step, [] as Route[]]));
  const score = scoreRoad(first.pass.road);
  routes.set(first, [
    { last: first, before: undefined, score, driven: first.bits, isExtended: false },
  ]);
  let best: { route: Route; score: number } | undefined;
  const extend = (before: Route): void => {
    before.isExtended = true;
    for (const { step, turnScore } of before.last.onward) {
      const turned = before.score + turnScore;
      if (step === first && (!best || turned > best.score)) best = { route: before, score: turned };
      const kept = routes.get(step) ?? [];
      const score = turned + scoreRoad(step.pass.road);
      const rank = kept.findLastIndex((other) => other.score >= score) + 1;
      if (rank >= ROUTES_KEPT || before.driven & step.bits) continue;
      const driven = before.driven | step.bits;
      kept.splice(rank, 0, { last: step, before, score, driven, isExtended: false });
      if (kept.length > ROUTES_KEPT) kept.pop();
    }
  };
  for (let round = 0; round < MAX_ROUNDS; round++) {
    for (const kept of routes.values())
      for (const route of kept) if (!route.isExtended) extend(route);
  }
  if (!best) return undefined;
  const passes: Pass[] = [];
  for (let route: Route | undefined = best.route; route; route = route.before)
    passes.push(route.last.pass);
  return { passes: passes.reverse(), score: best.score };
}

export function createLoopFinder(
  network: Network,
  scoreTurn: TurnScore,
): (through: Pass, scoreRoad: RoadScore) => ScoredLoop | undefined {
  const steps = stepsOf(network, scoreTurn);
  return (through, scoreRoad) => bestLoop(steps.get(through) as Step, scoreRoad);
}
