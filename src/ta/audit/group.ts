import { groupBy } from '../../math/index.ts';
import type { Problem } from '../problem.ts';
import { PROBLEM_TITLES, type ProblemCode } from './codes.ts';
import type { Finding, Spot } from './finding.ts';

/** One message, and everywhere that it applies. */
export interface RepeatedProblem {
  readonly message: string;
  readonly places: readonly Spot[];
}

/** All the problems of one code and severity. */
export interface ProblemGroup extends Pick<Problem, 'severity' | 'code'> {
  readonly title: string;
  /** The number of places, over all entries. */
  readonly count: number;
  /** The most repeated comes first. */
  readonly entries: readonly RepeatedProblem[];
}

const SEVERITIES = ['error', 'warning', 'note'];
const CODES = Object.keys(PROBLEM_TITLES);

/** Errors first. The need for a base game leads them all, since it explains many of the rest. */
export function compareProblems(...pair: Pick<Problem, 'severity' | 'code'>[]): number {
  const [first, second] = pair.map(({ severity, code }) =>
    code === 'needs-base' ? -1 : SEVERITIES.indexOf(severity) * CODES.length + CODES.indexOf(code),
  );
  return first - second;
}

export function placesOf({ file, line, layer, places }: Finding): readonly Spot[] {
  return places ?? [{ file, line, layer }];
}

/** Groups problems by their kind, and within a kind those that say the same. */
export function groupProblems(problems: readonly Finding[]): ProblemGroup[] {
  const kinds = groupBy(problems, ({ severity, code }) => `${severity} ${code}`);
  return [...kinds.values()]
    .map((ofKind) => {
      const [{ severity, code }] = ofKind;
      const entries = [...groupBy(ofKind, ({ message }) => message)]
        .map(([message, repeats]) => ({ message, places: repeats.flatMap(placesOf) }))
        .sort((first, second) => second.places.length - first.places.length);
      const count = entries.reduce((sum, { places }) => sum + places.length, 0);
      return { severity, code, title: PROBLEM_TITLES[code as ProblemCode] ?? code, count, entries };
    })
    .sort(compareProblems);
}
