// Road that is not in the file: what closes a line, and what crosses a hole in a recording.
import { median, sumOf } from '../../../base/math/index.ts';
import { InputError } from '../../../base/text/index.ts';
import { MIN_RECORDED_POINTS } from './clean.ts';
import { alignment, directionOf, gapBetween, lineMetres, type Node, type Place } from './line.ts';
import { nounOf, type Path, pathMetres } from './path.ts';

/** The most new road that may close a loop: this long, and this share of the lap. */
export const SHORT_STRAIGHT = { metres: 200, share: 0.15 } as const;
/** A gap of up to this many of a line's own steps is just one more step. */
const STEPS_IN_ONE = 1.5;
/**
 * A lost signal shows as a step that is this long, and this many times its neighbours, in a line
 * whose steps are otherwise even. A map's steps are not even, so its straights are not taken for one.
 */
const DROPOUT = { metres: 60, steps: 3.5, leastPoints: 20, evenRatio: 1.5, evenShare: 0.8 };
/** If the line runs on this straight at both ends of a long step, the step is the road. */
const STRAIGHT_COSINE = 0.94;
const HEADING_METRES = 10;
/** Steps that differ by less than this are even, however short they are. */
const SLACK_METRES = 2;
/** With more of a lap than this lost, the rest is not the circuit's shape. */
const MOST_LOST_SHARE = 0.2;

const mostAddedMetres = (lapMetres: number): number =>
  Math.min(SHORT_STRAIGHT.metres, SHORT_STRAIGHT.share * lapMetres);

export const isShortStraight = (gapMetres: number, lapMetres: number): boolean =>
  gapMetres <= mostAddedMetres(lapMetres);

export const closingAdvice = (lapMetres: number): string =>
  `at most ${Math.floor(mostAddedMetres(lapMetres))} m of road is added to close a lap`;

const stepsOf = (line: readonly Node[]): number[] =>
  line.slice(1).map((node, index) => gapBetween(line[index], node));

/** Someone who types a shape's corners does not type the first again. */
export function isOneMoreSide(line: readonly Node[]): boolean {
  const gap = gapBetween(line[line.length - 1], line[0]);
  return (
    line.length < MIN_RECORDED_POINTS &&
    gap <= STEPS_IN_ONE * Math.max(...stepsOf(line)) &&
    gap < 0.7 * lineMetres(line)
  );
}

/** The new road that joins a line's last point to its first. Much of it is refused, unless meant. */
export function closingMetres(line: readonly Node[], isMeant: boolean): number {
  const steps = stepsOf(line);
  const gap = gapBetween(line[line.length - 1], line[0]);
  const lapMetres = lineMetres(line) + gap;
  if (isShortStraight(gap, lapMetres)) {
    // A receiver's steps grow with its speed, so those beside the gap are the measure.
    const usual = Math.max(median(steps), Math.min(steps[0], steps[steps.length - 1]));
    return gap <= STEPS_IN_ONE * usual && line.length >= MIN_RECORDED_POINTS ? 0 : gap;
  }
  if (isMeant) return gap;
  throw new InputError(
    `the line ends ${Math.round(gap)} m from its start, so it is not a circuit, and ` +
      `${closingAdvice(lapMetres)}; give a whole lap, --kind circuit to close it all the same, or --kind stage to race it from end to end`,
  );
}

export interface Dropout {
  /** How far along the line it begins. */
  readonly atMetres: number;
  readonly metres: number;
}

/** The holes in a recording that cut a corner. */
export function findDropouts(line: readonly Node[]): Dropout[] {
  const steps = stepsOf(line);
  const even = steps.filter((metres, at) => {
    const next = steps[at + 1] ?? metres;
    return Math.max(metres, next) < DROPOUT.evenRatio * Math.min(metres, next) + SLACK_METRES;
  });
  if (line.length < DROPOUT.leastPoints || even.length < DROPOUT.evenShare * steps.length)
    return [];
  const headingOver = (from: number, to: number): Place =>
    directionOf(line[Math.max(0, from)], line[Math.min(line.length - 1, to)]);
  /** Over enough of the line, on one side of a point, that jitter does not turn it. */
  const reach = (at: number, way: number): number => {
    let end = at;
    while (line[end + way] && gapBetween(line[at], line[end]) < HEADING_METRES) end += way;
    return end;
  };
  let atMetres = 0;
  return steps.flatMap((metres, at) => {
    atMetres += metres;
    const beside = Math.max(steps[at - 1] ?? 0, steps[at + 1] ?? 0);
    if (metres < Math.max(DROPOUT.metres, DROPOUT.steps * beside)) return [];
    const [before, after] = [reach(at, -1), reach(at + 1, 1)];
    const bends = (from: number, to: number): boolean =>
      from < to && alignment(headingOver(from, to), headingOver(at, at + 1)) < STRAIGHT_COSINE;
    return bends(before, at) || bends(at + 1, after) ? { atMetres: atMetres - metres, metres } : [];
  });
}

export function checkDropouts(lost: readonly Dropout[], path: Path): void {
  const metres = sumOf(lost, (dropout) => dropout.metres);
  if (metres <= Math.max(SHORT_STRAIGHT.metres, MOST_LOST_SHARE * pathMetres(path))) return;
  throw new InputError(
    `the recording leaps ${Math.round(metres)} m with no points, which is too much of the ${nounOf(path)} to ` +
      'invent; record it again or, if that is a straight, add a point halfway along it',
  );
}
