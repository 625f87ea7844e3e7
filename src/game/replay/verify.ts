import { type RacePlan, startRace } from '../content/index.ts';
import { findMode } from '../modes/index.ts';
import { HANDLING_VERSION, type Race, stepTick, TICK_SECONDS } from '../race/index.ts';
import type { Track } from '../track/index.ts';
import { Recorder } from './recorder.ts';
import { type RaceInputs, type Replay, tickAt } from './replay.ts';
import { SAMPLE_TICKS } from './strips.ts';

export interface Verdict {
  readonly valid: boolean;
  /** The hash of the race that the inputs give. It is null for a replay of other rules. */
  readonly hash: string | null;
  readonly reason?: string;
}

type AnyStrip = Readonly<Record<string, ArrayLike<number>>>;

/** Runs a replay's inputs again, a little at a time if need be, and records what they give. */
export class Rerun<Source extends RaceInputs = Replay> {
  readonly race: Race;
  readonly #replay: Source;
  readonly #track: Track;
  readonly #recorder: Recorder;

  /** `track` must have been built from the plan's track. */
  constructor(replay: Source, track: Track, plan: RacePlan = replay.plan) {
    this.race = startRace(plan, track);
    this.#replay = replay;
    this.#track = track;
    this.#recorder = new Recorder(plan, this.race);
  }

  runTo(tick: number): void {
    while (this.race.tick < Math.min(tick, this.#replay.ticks)) {
      const next = tickAt(this.#replay, this.race.tick);
      this.#recorder.note(next);
      stepTick(this.race, next, this.#track);
    }
  }

  /** Ends the new recording wherever the race has got to. Call it only once. */
  finish(): Replay {
    return this.#recorder.finish();
  }

  /** Runs the rest, and compares all that the replay claims with what happened. Call it only once. */
  judge(this: Rerun): Verdict {
    this.runTo(this.#replay.ticks);
    const actual = this.finish();
    const fault = findFault(this.#replay, actual);
    const { hash } = actual;
    return fault
      ? { valid: false, hash, reason: `${fault}, so it has been altered` }
      : { valid: true, hash };
  }
}

/** Makes a whole replay from a race's inputs. `track` must have been built from the plan's track. */
export function recordAgain(race: RaceInputs, track: Track): Replay {
  const rerun = new Rerun(race, track);
  rerun.runTo(race.ticks);
  return rerun.finish();
}

/** The first sample in which two strips differ, or Infinity. */
function firstDifference(claimed: AnyStrip, actual: AnyStrip): number {
  let first = Infinity;
  for (const [name, column] of Object.entries(actual)) {
    const end = Math.min(first, Math.max(column.length, claimed[name].length));
    for (let sample = 0; sample < end && sample < first; sample++)
      if (column[sample] !== claimed[name][sample]) first = sample;
  }
  return first;
}

const isSame = (claimed: unknown, actual: unknown): boolean =>
  JSON.stringify(claimed) === JSON.stringify(actual);

function findFault(claimed: Replay, actual: Replay): string | undefined {
  const strays = actual.karts.map((strip, kart) => firstDifference(claimed.karts[kart], strip));
  const sample = Math.min(...strays);
  if (sample < Infinity) {
    const seconds = (sample * SAMPLE_TICKS * TICK_SECONDS).toFixed(1);
    const kart = strays.indexOf(sample) + 1;
    return `the poses of kart ${kart} part from its inputs and tuning ${seconds} s into the replay`;
  }
  if (!isSame(claimed.lapEndSeconds, actual.lapEndSeconds))
    return "the replay's lap times are not those that its inputs give";
  if (!isSame(claimed.finishSeconds, actual.finishSeconds))
    return "the replay's finishing times are not those that its inputs give";
  const hasSameHazards =
    claimed.hazards.length === actual.hazards.length &&
    actual.hazards.every(
      ({ firstSample, columns }, index) =>
        firstSample === claimed.hazards[index].firstSample &&
        firstDifference(claimed.hazards[index].columns, columns) === Infinity,
    );
  if (!hasSameHazards || !isSame(claimed.events, actual.events))
    return "the replay's items or events are not those that its inputs give";
  if (claimed.hash !== actual.hash)
    return `the replay claims the hash ${claimed.hash}, but its race ends with ${actual.hash}`;
  return undefined;
}

/** Gives a verdict only if the replay was raced under rules that this release cannot run. */
export function judgeRules({ handling, modeVersion, plan }: Replay): Verdict | undefined {
  const mode = findMode(plan.mode);
  const [what, raced, current] =
    handling === HANDLING_VERSION
      ? [`"${mode.id}" rules`, modeVersion, mode.version]
      : ['handling', handling, HANDLING_VERSION];
  if (raced === current) return undefined;
  const reason =
    `the replay was raced under ${raced < current ? 'older' : 'newer'} ${what} ` +
    `(version ${raced}, and this release has ${current}), so it can be watched but not verified`;
  return { valid: false, hash: null, reason };
}

/** `track` must have been built from the replay's track. */
export function verifyReplay(replay: Replay, track: Track): Verdict {
  return judgeRules(replay) ?? new Rerun(replay, track).judge();
}
