// Turns the groups of events into the rows of the charts.
import { groupBy, sumOf } from '../../base/math/index.ts';
import type { Figures, RaceGroup, RaceOutcome, StepOutcome } from './figures.ts';

/** Every race that was started has exactly one outcome, which may be `unknown`. */
export interface RaceTally extends Record<RaceOutcome, number> {
  readonly started: number;
}

/** Every player who reached a step has exactly one outcome. It is `shown` if they left there. */
export interface StepTally extends Record<StepOutcome, number> {
  readonly label: string;
  readonly reached: number;
}

export function tallyRaces(groups: readonly RaceGroup[]): RaceTally {
  const count = (isCounted: (group: RaceGroup) => boolean): number =>
    sumOf(groups.filter(isCounted), ({ races }) => races);
  const finished = count(({ outcome }) => outcome === 'finished');
  const quit = count(({ outcome }) => outcome === 'quit');
  const outOfTime = count(({ outcome }) => outcome === 'outOfTime');
  // Of the starts that cannot be paired with an end, only those beyond the ends lack an outcome.
  const starts = count(({ isPaired, outcome }) => !isPaired && outcome === 'unknown');
  const ends = count(({ isPaired, outcome }) => !isPaired && outcome !== 'unknown');
  const unknown =
    count(({ isPaired, outcome }) => isPaired && outcome === 'unknown') +
    Math.max(0, starts - ends);
  return { started: finished + quit + outOfTime + unknown, finished, quit, outOfTime, unknown };
}

/** The mean length of the races that ended in one of these ways, if there are any. */
export function meanSeconds(
  groups: readonly RaceGroup[],
  ...outcomes: RaceOutcome[]
): number | undefined {
  const ended = groups.filter(({ outcome }) => outcomes.includes(outcome));
  if (ended.length === 0) return undefined;
  return sumOf(ended, ({ totalSeconds }) => totalSeconds) / sumOf(ended, ({ races }) => races);
}

/**
 * Steps are taken in order, so a player has finished every step before their furthest. That holds
 * even if they did so before the period began, or before they agreed to be counted.
 */
export function tallySteps({ progress, steps }: Figures, chapter: string): StepTally[] {
  const groups = progress.filter((group) => group.chapter === chapter);
  const names = steps
    .filter((name) => name.chapter === chapter)
    .toSorted((first, second) => first.position - second.position);
  return [...groupBy(names, ({ position }) => position)].map(([position, sharers]) => {
    const beyond = sumOf(groups, (group) => (group.position > position ? group.players : 0));
    const here = groups.filter((group) => group.position === position);
    const count = (outcome: StepOutcome): number =>
      here.find((group) => group.outcome === outcome)?.players ?? 0;
    return {
      // Two releases may have different steps at one position.
      label: sharers.map(({ step }) => step).join(' / '),
      reached: beyond + sumOf(here, ({ players }) => players),
      done: beyond + count('done'),
      skipped: count('skipped'),
      released: count('released'),
      shown: count('shown'),
    };
  });
}
