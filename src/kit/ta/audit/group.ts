import { groupBy } from '../../../base/math/index.ts';
import type { Problem } from '../problem.ts';
import { NOTE_TITLES, PROBLEM_TITLES, type ProblemCode } from './codes.ts';
import { counted, type Finding, type Spot } from './finding.ts';

/** One message, and everywhere that it applies. */
export interface RepeatedProblem extends Pick<Finding, 'message' | 'brief'> {
  readonly places: readonly Spot[];
}

/** An open finding is one to act on. The others are set aside, and are not counted in the totals. */
const STANDINGS = ['open', 'needs-base', 'accepted'] as const;
export type Standing = (typeof STANDINGS)[number];

/** All the problems of one code, severity and standing. */
export interface ProblemGroup extends Pick<Problem, 'severity' | 'code'> {
  readonly standing: Standing;
  readonly title: string;
  /** The number of places, over all entries. */
  readonly count: number;
  /** The most repeated comes first. */
  readonly entries: readonly RepeatedProblem[];
}

const SEVERITIES = ['error', 'warning', 'note'] as const;
const CODES = Object.keys(PROBLEM_TITLES);

function standingOf({ accepted, needsBase }: Finding): Standing {
  if (accepted) return 'accepted';
  return needsBase ? 'needs-base' : 'open';
}

/** What is worth acting on comes first, and of that the errors. */
export function compareProblems(first: Finding, second: Finding): number {
  return (
    STANDINGS.indexOf(standingOf(first)) - STANDINGS.indexOf(standingOf(second)) ||
    SEVERITIES.indexOf(first.severity) - SEVERITIES.indexOf(second.severity) ||
    CODES.indexOf(first.code) - CODES.indexOf(second.code)
  );
}

export function placesOf({ file, line, layer, places }: Finding): readonly Spot[] {
  return places ?? [{ file, line, layer }];
}

function titleOf({ severity, code, needsBase }: Finding): string {
  const ofNote = severity === 'note' && !needsBase ? NOTE_TITLES[code as ProblemCode] : undefined;
  return ofNote ?? PROBLEM_TITLES[code as ProblemCode] ?? code;
}

/** Groups problems by their kind, and within a kind those that say the same. */
export function groupProblems(problems: readonly Finding[]): ProblemGroup[] {
  const kinds = groupBy(
    [...problems].sort(compareProblems),
    (problem) => `${standingOf(problem)} ${problem.severity} ${problem.code}`,
  );
  return [...kinds.values()].map((ofKind) => {
    const [first] = ofKind;
    const entries = [...groupBy(ofKind, ({ message }) => message)]
      .map(([message, repeats]) => ({
        message,
        brief: repeats[0].brief,
        places: repeats.flatMap(placesOf),
      }))
      .sort((one, other) => other.places.length - one.places.length);
    const count = entries.reduce((sum, { places }) => sum + places.length, 0);
    const { severity, code } = first;
    return { severity, code, standing: standingOf(first), title: titleOf(first), count, entries };
  });
}

/** Such as "0 errors, 2 warnings, 1 note, 5 accepted". */
export function describeTotals(problems: readonly Finding[]): string {
  const open = problems.filter((problem) => standingOf(problem) === 'open');
  const accepted = problems.filter((problem) => problem.accepted).length;
  return [
    ...SEVERITIES.map((wanted) =>
      counted(open.filter(({ severity }) => severity === wanted).length, wanted),
    ),
    ...(accepted > 0 ? [counted(accepted, 'accepted', 'accepted')] : []),
  ].join(', ');
}
