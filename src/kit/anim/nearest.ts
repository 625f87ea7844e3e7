import { distance } from 'fastest-levenshtein';

/** Longer names are compared by their ends, where exporters leave the part that matters. */
const MOST_COMPARED_CHARACTERS = 64;

const fold = (name: string): string =>
  name
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '')
    .slice(-MOST_COMPARED_CHARACTERS);

const lettersOf = (name: string): string => [...name].sort().join('');

/** From 0, the same, to 1. One that holds the wanted name, or swaps its letters, is very near. */
function nameDistance(wanted: string, name: string): number {
  const share = distance(wanted, name) / Math.max(wanted.length, name.length, 1);
  const isSwap = name.length === wanted.length && lettersOf(name) === lettersOf(wanted);
  return isSwap || name.includes(wanted) ? share / 4 : share;
}

/** The names most like any of those wanted, nearest first. */
export function nearestNames(
  wanted: readonly string[],
  names: Iterable<string>,
  count = 3,
): string[] {
  const targets = wanted.map(fold);
  return [...new Set(names)]
    .filter(Boolean)
    .map((name) => {
      const folded = fold(name);
      return { name, score: Math.min(...targets.map((target) => nameDistance(target, folded))) };
    })
    .sort((first, second) => first.score - second.score)
    .slice(0, count)
    .map(({ name }) => name);
}

export function quoteAll(names: readonly string[]): string {
  return names.map((name) => JSON.stringify(name)).join(', ');
}

/** The end of a message about a name that is not among these. */
export function suggest(wanted: string, names: Iterable<string>): string {
  const nearest = nearestNames([wanted], names);
  return nearest.length > 0 ? `nearest: ${quoteAll(nearest)}` : 'there are none';
}
