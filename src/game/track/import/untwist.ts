// Driving a loop the other way round undoes its crossing, and keeps its place and its length.
import { type CloseApproach, type Contact, findCloseApproaches } from './close-approaches.ts';
import {
  around,
  directionOf,
  gapBetween,
  leftOf,
  NODE_SPACING_METRES,
  type Node,
  stepsApart,
} from './line.ts';

/** A curl shorter than this has no room to climb over itself. */
const MIN_BRIDGED_LOOP_METRES = 140;
/** Nor has a longer one whose two sides are this near, along the road, to touching. */
const MIN_CLIMB_METRES = 90;

function reverseBetween(loop: Node[], from: number, to: number): void {
  for (let low = from + 1, high = to; low < high; low++, high--) {
    const [first, second] = [low % loop.length, high % loop.length];
    [loop[first], loop[second]] = [loop[second], loop[first]];
  }
}

/** Untwists the curls that are too short to bridge, and returns how many there were. */
export function untwistCurls(loop: Node[]): number {
  const longest = Math.min(MIN_BRIDGED_LOOP_METRES / NODE_SPACING_METRES, loop.length / 2);
  const straddles = (line: number, other: number): boolean => {
    const origin = around(loop, line);
    const direction = directionOf(origin, around(loop, line + 1));
    const [from, to] = [around(loop, other), around(loop, other + 1)];
    return leftOf(from, origin, direction) * leftOf(to, origin, direction) < 0;
  };
  let curls = 0;
  for (let from = 0; from < loop.length; from++) {
    for (let to = from + 2; to < from + longest; to++) {
      if (gapBetween(loop[from], around(loop, to)) > 3 * NODE_SPACING_METRES) continue;
      if (!straddles(from, to) || !straddles(to, from)) continue;
      reverseBetween(loop, from, to);
      curls++;
    }
  }
  return curls;
}

/** Untwists hairpins whose legs cross, and returns how many there were. */
export function untwistHairpins(loop: Node[], vergeMetres: number): number {
  const stepsIn = ({ node, other }: Contact): number => stepsApart(node, other, loop.length);
  const isCramped = (contact: Contact): boolean =>
    stepsIn(contact) * NODE_SPACING_METRES < MIN_CLIMB_METRES;
  const findTwisted = (): CloseApproach[] =>
    findCloseApproaches(loop, vergeMetres).filter(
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
    const from = (node + stepsIn(crossing)) % loop.length === other ? node : other;
    reverseBetween(loop, from, from + stepsIn(crossing) - 1);
    [before, twisted] = [twisted.length, findTwisted()];
  }
  return count;
}
