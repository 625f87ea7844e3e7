// Tells a changed copy of a run from a run that someone drove. A copy has to keep nearly all of the
// original's steering, to the tick, or it leaves the road. Nobody can steer that much like another.
import { createHash } from 'node:crypto';
import { COUNTDOWN_TICKS, steeringIn, TICKS_PER_SECOND } from '../../game/race/index.ts';
import { isAssisted, type Replay } from '../../game/replay/index.ts';

/** Averaging over this long removes noise, and flicks that cancel out, which a kart hardly feels. */
const SMOOTHING_TICKS = 8;
const STRETCH_TICKS = 4 * TICKS_PER_SECOND;
/** A copy may gain or lose a few ticks on the way. */
const MOST_SHIFT_TICKS = TICKS_PER_SECOND / 2;
/** Two stretches match if they differ less than they would if one were this much too late. */
const MATCH_TICKS = 0.6;
const LEAST_COPIED_SHARE = 0.3;
/**
 * In full locks, added up, so a tap of a key is 2. With less matching steering than this, anyone
 * might have done the same. With the assist, a few taps make a whole run, and may match by chance.
 */
const LEAST_COPIED_STEERING = { unassisted: 2, assisted: 20 };

const TURN_LOCKS = 0.22;
const TURNS_PER_MARK = 9;
const STORED_MARKS = 6;
/** A usual run has some 600 marks, and a query can take only so many values. */
const MOST_MARKS = 4000;

/** A run's steering in each tick from the start signal, smoothed, in full locks. */
export function steeringOf({ inputs: [inputs], ticks }: Replay): Float64Array {
  return Float64Array.from({ length: Math.max(0, ticks - COUNTDOWN_TICKS) }, (_, index) => {
    let sum = 0;
    for (let back = 0; back < SMOOTHING_TICKS && back <= index; back++)
      sum += steeringIn(inputs[COUNTDOWN_TICKS + index - back]);
    return sum / SMOOTHING_TICKS;
  });
}

/** Adds up how far one stretch of `run` is from `other`, when that is read `shift` ticks later. */
function differenceOf(run: Float64Array, other: Float64Array, from: number, shift: number): number {
  let sum = 0;
  for (let tick = from; tick < Math.min(run.length, from + STRETCH_TICKS); tick++)
    sum += Math.abs(run[tick] - other[Math.max(0, Math.min(other.length - 1, tick + shift))]);
  return sum;
}

interface Turn {
  readonly tick: number;
  readonly side: number;
  /** How much noise it would take to move the turn to another tick. */
  readonly margin: number;
}

/** Lists the ticks at which the steering passes between left, straight and right. */
function turnsIn(steering: Float64Array): Turn[] {
  const sideAt = (tick: number): number =>
    Math.abs(steering[tick]) < TURN_LOCKS ? 0 : Math.sign(steering[tick]);
  const marginAt = (tick: number): number => Math.abs(Math.abs(steering[tick]) - TURN_LOCKS);
  const turns: Turn[] = [];
  for (let tick = 1; tick < steering.length; tick++) {
    if (sideAt(tick) === sideAt(tick - 1)) continue;
    turns.push({ tick, side: sideAt(tick), margin: Math.min(marginAt(tick), marginAt(tick - 1)) });
  }
  return turns;
}

/** Describes each few turns in a row, in a way that does not depend on when they came. */
function rhythmsIn(steering: Float64Array): { rhythm: string; tick: number; margin: number }[] {
  const turns = turnsIn(steering);
  return turns.slice(TURNS_PER_MARK - 1, MOST_MARKS).map((_, first) => {
    const row = turns.slice(first, first + TURNS_PER_MARK);
    return {
      rhythm: row.map(({ tick, side }) => `${tick - row[0].tick}:${side}`).join(),
      tick: row[0].tick,
      margin: Math.min(...row.map(({ margin }) => margin)),
    };
  });
}

/** By how many ticks a copy could be behind the original, since it may wait at the start for any time. */
function likelyDelays(run: Float64Array, original: Float64Array): number[] {
  const ticksIn = new Map(rhythmsIn(original).map(({ rhythm, tick }) => [rhythm, tick]));
  const shared = rhythmsIn(run)
    .flatMap(({ rhythm, tick }) =>
      ticksIn.has(rhythm) ? tick - (ticksIn.get(rhythm) as number) : [],
    )
    .sort((first, second) => first - second);
  return [...new Set([0, run.length - original.length, shared[shared.length >> 1] ?? 0])];
}

const leastCopiedOf = (original: Replay): number =>
  LEAST_COPIED_STEERING[isAssisted(original) ? 'assisted' : 'unassisted'];

/** The share of the original's steering that the run repeats. Straights count for nothing. */
function copiedShare(run: Float64Array, original: Float64Array, leastCopied: number): number {
  const delays = likelyDelays(run, original);
  let [total, copied] = [0, 0];
  for (let from = 0; from < original.length; from += STRETCH_TICKS) {
    const amount = differenceOf(original, original, from, 1);
    let least = Infinity;
    for (const delay of delays) {
      for (let shift = -MOST_SHIFT_TICKS; shift <= MOST_SHIFT_TICKS; shift++)
        least = Math.min(least, differenceOf(original, run, from, delay + shift));
    }
    total += amount;
    if (least < amount * MATCH_TICKS) copied += amount;
  }
  return copied < leastCopied ? 0 : copied / total;
}

export const isNearCopy = (run: Replay, original: Replay): boolean =>
  copiedShare(steeringOf(run), steeringOf(original), leastCopiedOf(original)) >= LEAST_COPIED_SHARE;

/** Whether a run has so little steering that two people may drive it alike, to the last bit. */
export const isAnyonesRun = (run: Replay): boolean => !isNearCopy(run, run);

export interface Marks {
  /** Every mark of the run, to look up. */
  readonly all: readonly number[];
  /** The steadiest mark in each part of the run, to store. */
  readonly steadiest: readonly number[];
}

/**
 * A mark is a digest of the rhythm of a few turns in a row. A copy shares most of its marks with
 * the original, so an index of marks finds that among any number of runs.
 */
export function marksOf(steering: Float64Array, board: string): Marks {
  const marks = rhythmsIn(steering).map(({ rhythm, margin }) => ({
    mark: createHash('sha256').update(`${board} ${rhythm}`).digest().readUIntBE(0, 6),
    margin,
  }));
  const perPart = Math.ceil(marks.length / STORED_MARKS);
  const steadiest = Array.from({ length: STORED_MARKS }, (_, part) =>
    marks
      .slice(part * perPart, (part + 1) * perPart)
      .sort((first, second) => second.margin - first.margin)
      .slice(0, 1),
  ).flat();
  const listOf = (found: typeof marks): number[] => [...new Set(found.map(({ mark }) => mark))];
  return { all: listOf(marks), steadiest: listOf(steadiest) };
}
