// Says why a map's ways make no loop.
import { closingAdvice } from '../closing.ts';
import { describePlace, metresApart } from '../geography.ts';
import type { Place } from '../line.ts';
import { greatest } from '../lists.ts';
import { quoted } from '../source.ts';
import { agreementOf, type Network, pointsOf, reverseLegs } from './graph.ts';
import { networkMetres, surveyWays } from './loops.ts';
import { endsOf } from './stretches.ts';
import type { Traits } from './tags.ts';

/** The way that a loop would have to drive backwards, if that is all that stops it. */
function wrongWayCause(ways: readonly Traits[], openMetres: number): string | undefined {
  const [loop] = surveyWays(ways.map((traits) => ({ ...traits, isOneWay: false }))).loops;
  if (!loop || loop.metres < openMetres / 2) return undefined;
  const [wrong] = [loop.legs, reverseLegs(loop.legs)]
    .map((legs) => legs.filter((leg) => agreementOf(leg) < 0))
    .sort((a, b) => a.length - b.length);
  if (wrong.length === 0) return undefined;
  const { name } = wrong[0].stretch.traits.way;
  return (
    `the ways close only by driving against the oneway of ${name ? quoted(name) : 'one'} ` +
    `at ${describePlace(pointsOf(wrong[0])[0])}; correct that way's direction`
  );
}

/** The ends of the longest open chain, which are those furthest apart along its roads. */
function endsOfChain(network: Network): Place[] {
  const stretches = network.flatMap(({ legs }) => legs.map(({ stretch }) => stretch));
  const ends = endsOf(stretches);
  const furthestFrom = (first: string): string => {
    const reached = new Map([[first, 0]]);
    for (const [key, metres] of reached) {
      for (const { stretch } of ends.get(key) ?? []) {
        const next = stretch.from === key ? stretch.to : stretch.from;
        if (!reached.has(next)) reached.set(next, metres + stretch.metres);
      }
    }
    return greatest(reached, ([, metres]) => metres)?.[0] ?? first;
  };
  const one = furthestFrom(stretches[0].from);
  return [one, furthestFrom(one)].map((key) => ends.get(key)?.[0].point as Place);
}

/** `open` is the longest group of roads that is on no loop. */
export function whyOpen(ways: readonly Traits[], open: Network | undefined): string {
  if (!open) return "the file's lines make no loop; export all of the circuit's ways";
  const metres = networkMetres(open);
  const [from, to] = endsOfChain(open);
  return (
    wrongWayCause(ways, metres) ??
    `the longest chain of ways, of ${Math.round(metres)} m, is not a circuit: its ends at ` +
      `${describePlace(from)} and ${describePlace(to)} are ${Math.round(metresApart(from, to))} m ` +
      `apart, and ${closingAdvice(metres)}; export the missing ways too, or draw them`
  );
}
