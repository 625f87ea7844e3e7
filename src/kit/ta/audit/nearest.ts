import { distance } from 'fastest-levenshtein';
import { foldCase } from '../source.ts';

/** Names are compared by this much of their start, which bounds the cost of each comparison. */
const COMPARED_CHARACTERS = 64;
/** Every unknown name against every known one is quadratic, so suggestions stop after this many. */
const MOST_COMPARISONS = 1_000_000;

const comparable = (name: string): string => foldCase(name.slice(0, COMPARED_CHARACTERS));

/** The names most like `typed`, best first. Those that contain it come before misspellings. */
export function nearestNames(typed: string, names: readonly string[], most = 3): string[] {
  const wanted = comparable(typed);
  const scoreOf = (name: string): number => {
    const edits = distance(wanted, name);
    return wanted.length > 2 && name.includes(wanted) ? edits / COMPARED_CHARACTERS : edits;
  };
  return names
    .map((name) => ({ name, score: scoreOf(comparable(name)) }))
    .sort((first, second) => first.score - second.score)
    .slice(0, most)
    .map(({ name }) => name);
}

/** Returns a function that gives the name which a text is probably a slip for, if there is one. */
export function typoFinder(names: readonly string[]): (typed: string) => string | undefined {
  const known = names.map(comparable);
  const answers = new Map<string, string | undefined>();
  return (typed) => {
    const wanted = comparable(typed);
    if (!answers.has(wanted) && answers.size * names.length < MOST_COMPARISONS) {
      let toBeat = Math.min(3, 1 + Math.floor(wanted.length / 3));
      let best: string | undefined;
      for (const [index, name] of known.entries()) {
        if (Math.abs(name.length - wanted.length) >= toBeat) continue;
        const edits = distance(wanted, name);
        if (edits < toBeat) [toBeat, best] = [edits, names[index]];
      }
      answers.set(wanted, best);
    }
    return answers.get(wanted);
  };
}
