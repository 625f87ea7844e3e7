// Driving a loop the other way round undoes its crossing, and keeps its place and its length.
import { type CloseApproach, type Contact, findCloseApproaches } from './close-approaches.ts';
import { directionOf, gapBetween, leftOf, NODE_SPACING_METRES } from './line.ts';
import { indexOn, nodeAt, type Path, stepsApart } from './path.ts';

/** A curl shorter than this has no room to climb over itself. */
const MIN_BRIDGED_LOOP_METRES = 140;
/** Nor has a longer one whose two sides are this near, along the road, to touching. */
const MIN_CLIMB_METRES = 90;

function reverseBetween(path: Path, from: number, to: number): void {
  for (let low = from + 1, high = to; low < high; low++, high--) {
    const [first, second] = [indexOn(path, low), indexOn(path, high)];
    [path.nodes[first], path.nodes[second]] = [path.nodes[second], path.nodes[first]];
  }
}

/** Untwists the curls that are too short to bridge, and returns how many there were. */
export function untwistCurls(path: Path): number {
  const longest = Math.min(MIN_BRIDGED_LOOP_METRES / NODE_SPACING_METRES, path.nodes.length / 2);
  const straddles = (line: number, other: number): boolean => {
    const origin = nodeAt(path, line);
    const direction = directionOf(origin, nodeAt(path, line + 1));
    const [from, to] = [nodeAt(path, other), nodeAt(path, other + 1)];
    return leftOf(from, origin, direction) * leftOf(to, origin, direction) < 0;
  };
  let curls = 0;
  for (let from = 0; from < path.nodes.length; from++) {
    for (let to = from + 2; to < from + longest; to++) {
      if (gapBetween(path.nodes[from], nodeAt(path, to)) > 3 * NODE_SPACING_METRES) continue;
      if (!straddles(from, to) || !straddles(to, from)) continue;
      reverseBetween(path, from, to);
      curls++;
    }
  }
  return curls;
}

/** Untwists hairpins whose legs cross, and returns how many there were. */
export function untwistHairpins(path: Path, vergeMetres: number): number {
  const stepsIn = ({ node, other }: Contact): number => stepsApart(path, node, other);
  const isCramped = (contact: Contact): boolean =>
    stepsIn(contact) * NODE_SPACING_METRES < MIN_CLIMB_METRES;
  const findTwisted = (): CloseApproach[] =>
    findCloseApproaches(path, vergeMetres).filter(
      ({ contacts, isCrossing }) => isCrossing && contacts.some(isCramped),
    );
  let count = 0;
  let twisted = findTwisted();
  for (
    let before = Number.POSITIVE_INFINITY;
    twisted.length > 0 && twisted.length < before;
    count++
  ) {
    const crossing = twisted[0].contacts.reduce((best, contact) =>
      Math.abs(contact.leftMetres) < Math.abs(best.leftMetres) ? contact : best,
    );
    const { node, other } = crossing;
    const from = indexOn(path, node + stepsIn(crossing)) === other ? node : other;
    reverseBetween(path, from, from + stepsIn(crossing) - 1);
    [before, twisted] = [twisted.length, findTwisted()];
  }
  return count;
}
