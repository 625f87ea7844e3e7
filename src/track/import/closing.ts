// Road that is not in the file: what closes a line, and what crosses a hole in a recording.
import { InputError } from '../../text/index.ts';
import { MIN_RECORDED_POINTS } from './clean.ts';
import { gapBetween, lineMetres, type Node } from './line.ts';
import { median } from './source.ts';

/** The most new road that may close a loop: this long, and this share of the lap. */
export const SHORT_STRAIGHT = { metres: 200, share: 0.15 } as const;
/** A gap of up to this many of a line's own steps is just one more step. */
const STEPS_IN_ONE = 1.5;
/**
 * A recording has steps of much the same length, so one that is this long, and this many times the
 * length that most of its distance is under, is a lost signal. A map's straights are not like that.
 */
const DROPOUT = { metres: 60, steps: 8, usualShare: 0.7 };

const mostAddedMetres = (lapMetres: number): number =>
  Math.min(SHORT_STRAIGHT.metres, SHORT_STRAIGHT.share * lapMetres);

export const isShortStraight = (gapMetres: number, lapMetres: number): boolean =>
  gapMetres <= mostAddedMetres(lapMetres);

export const closingAdvice = (lapMetres: number): string =>
  `at most ${Math.floor(mostAddedMetres(lapMetres))} m of road is added to close a lap`;

const stepsOf = (line: readonly Node[]): number[] =>
  line.slice(1).map((node, index) => gapBetween(line[index], node));

/** The new road that joins a line's last point to its first. Too much of it is refused. */
export function closingMetres(line: readonly Node[], mayListCorners: boolean): number {
  const steps = stepsOf(line);
  const gap = gapBetween(line[line.length - 1], line[0]);
  const lapMetres = lineMetres(line) + gap;
  if (isShortStraight(gap, lapMetres)) {
    // A receiver's steps grow with its speed, so those beside the gap are the measure.
    const usual = Math.max(median(steps), Math.min(steps[0], steps[steps.length - 1]));
    return gap <= STEPS_IN_ONE * usual && line.length >= MIN_RECORDED_POINTS ? 0 : gap;
  }
  // Someone who types a shape's corners does not type the first again.
  const isOneMoreSide =
    line.length < MIN_RECORDED_POINTS && gap <= STEPS_IN_ONE * Math.max(...steps);
  if (mayListCorners && isOneMoreSide && gap < 0.7 * lineMetres(line)) return gap;
  throw new InputError(
    `the line ends ${Math.round(gap)} m from its start, so it is not a circuit, and ` +
      `${closingAdvice(lapMetres)}; give a whole lap, or end it with its first point`,
  );
}

export interface Dropout {
  /** The first point after it. */
  readonly index: number;
  /** How far along the line it begins. */
  readonly atMetres: number;
  readonly metres: number;
}

export function findDropouts(line: readonly Node[]): Dropout[] {
  if (line.length < MIN_RECORDED_POINTS) return [];
  const steps = stepsOf(line);
  let left = DROPOUT.usualShare * lineMetres(line);
  const usual = Float64Array.from(steps)
    .sort()
    .find((metres) => {
      left -= metres;
      return left <= 0;
    });
  const leastMetres = Math.max(DROPOUT.metres, DROPOUT.steps * (usual ?? 0));
  let atMetres = 0;
  return steps.flatMap((metres, before) => {
    atMetres += metres;
    return metres > leastMetres ? { index: before + 1, atMetres: atMetres - metres, metres } : [];
  });
}
