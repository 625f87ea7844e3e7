// What to make of raceway that is on no loop: it may be the circuit, with a part missing or reversed.
import { sumOf } from '../../../../base/math/index.ts';
import { closingAdvice } from '../closing.ts';
import { describePlace, metresApart } from '../geography.ts';
import { quoted } from '../source.ts';
import { agreementOf, metresOf, networksOf, pointsOf, reverseLegs, roadsOf } from './graph.ts';
import { MENDED_RATING, type Survey, surveyWays } from './loops.ts';
import type { Stretch } from './stretches.ts';
import type { Traits } from './tags.ts';
import { longestWay } from './through-road.ts';

/** Open road is worth a note at this share of the main loop, and is the circuit at that one. */
const OPEN_SHARE = { noted: 0.2, refused: 1.5 };
/** A loop with more of its length against `oneway` than this is not one mistaken way. */
const MISTAKEN_SHARE = 0.3;

export interface Unclosed {
  readonly cause: string;
  readonly metres: number;
  /** They make a road with two ends, which could be a stage. */
  readonly hasEnds?: boolean;
}

const lengthOf = (stretches: readonly Stretch[]): number =>
  sumOf(stretches, ({ metres }) => metres);

/** The way that a much longer loop would have to drive backwards, if that is all that stops it. */
function wrongWay(ways: readonly Traits[], bestMetres: number): Unclosed | undefined {
  const [loop] = surveyWays(ways.map((traits) => ({ ...traits, isOneWay: false }))).loops;
  if (!loop || loop.metres * MENDED_RATING < bestMetres) return undefined;
  const [wrong] = [loop.legs, reverseLegs(loop.legs)]
    .map((legs) => legs.filter((leg) => agreementOf(leg) < 0))
    .sort((a, b) => metresOf(a) - metresOf(b));
  const isOneMistake =
    new Set(wrong.map(({ stretch }) => stretch.traits)).size === 1 &&
    metresOf(wrong) < MISTAKEN_SHARE * loop.metres;
  if (wrong.length === 0 || (bestMetres > 0 && !isOneMistake)) return undefined;
  const { name } = wrong[0].stretch.traits.way;
  const cause =
    `a loop of ${Math.round(loop.metres)} m closes only by driving against the oneway of ` +
    `${name ? quoted(name) : 'the way'} at ${describePlace(pointsOf(wrong[0])[0])}; ` +
    "correct that way's direction";
  return { cause, metres: loop.metres };
}

/** Gives the cause if the ways that look most like the circuit do not close, and else adds a note. */
export function findUnclosed(
  ways: readonly Traits[],
  { loops: [best], open }: Survey,
  notes: string[],
): Unclosed | undefined {
  const bestMetres = !best ? 0 : best.kind === 'circuit' ? best.metres : Math.max(0, best.rating);
  const chains = networksOf(roadsOf(open))
    .map((network) => network.flatMap(({ legs }) => legs.map(({ stretch }) => stretch)))
    .sort((a, b) => lengthOf(b) - lengthOf(a));
  // One hole parts a chain in two.
  const metres = lengthOf(chains.slice(0, 2).flat());
  if (best && metres <= OPEN_SHARE.noted * bestMetres) return undefined;
  const reversed = wrongWay(ways, bestMetres);
  if (reversed) return reversed;
  if (metres === 0)
    return { cause: "the file's lines make no loop; export all of the circuit's ways", metres };
  const points = longestWay(chains[0]).flatMap(pointsOf);
  const [from, to] = [points[0], points[points.length - 1]];
  if (metres <= OPEN_SHARE.refused * bestMetres) {
    notes.push(
      `Left out ${Math.round(metres)} m of road that does not close, such as from ` +
        `${describePlace(from)} to ${describePlace(to)}. A longer circuit may be missing a part.`,
    );
    return undefined;
  }
  const cause =
    `the longest chain of ways, of ${Math.round(lengthOf(chains[0]))} m, is not a circuit: its ends at ` +
    `${describePlace(from)} and ${describePlace(to)} are ${Math.round(metresApart(from, to))} m ` +
    `apart, and ${closingAdvice(metres)}; export the missing ways too, draw them, or give --kind stage`;
  return { cause, metres, hasEnds: true };
}
