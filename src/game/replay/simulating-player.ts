import { clamp } from '../../base/math/index.ts';
import { type Pose, TickPoses } from '../../kit/camera/index.ts';
import { cloneRace, copyRace, type Race, type RaceEvent, stepTick } from '../race/index.ts';
import type { Track } from '../track/index.ts';
import { MOST_STEP_TICKS, type ReplayPlayer, tickShareAt } from './player.ts';
import { type Replay, tickAt } from './replay.ts';
import { Rerun, type Verdict } from './verify.ts';

/** No seek runs more ticks than this. */
const CHECKPOINT_TICKS = 240;

/** Shows a replay exactly, by running its inputs from the nearest checkpoint. */
export class SimulatingPlayer implements ReplayPlayer {
  readonly race: Race;
  readonly poses: readonly Pose[];
  readonly #tickPoses: TickPoses;
  readonly #replay: Replay;
  readonly #track: Track;
  readonly #scout: Rerun;
  readonly #checkpoints: Race[] = [];
  #verdict: Verdict | undefined;
  #shownTicks = Infinity;

  constructor(replay: Replay, track: Track) {
    this.#replay = replay;
    this.#track = track;
    this.#scout = new Rerun(replay, track);
    this.race = cloneRace(this.#scout.race);
    this.#tickPoses = new TickPoses(this.race.karts);
    this.poses = this.#tickPoses.poses;
  }

  /** Makes one more checkpoint. After the last it gives the verdict, and the replay can be shown. */
  prepare(): Verdict | undefined {
    const scout = this.#scout;
    if (this.#verdict) return this.#verdict;
    this.#checkpoints.push(cloneRace(scout.race));
    scout.runTo(scout.race.tick + CHECKPOINT_TICKS);
    if (scout.race.tick === this.#replay.ticks) this.#verdict = scout.judge();
    return this.#verdict;
  }

  show(wantedTicks: number): RaceEvent[] {
    const { race } = this;
    const ticks = clamp(wantedTicks, 0, this.#replay.ticks);
    const isSeek = ticks < this.#shownTicks || ticks > this.#shownTicks + MOST_STEP_TICKS;
    this.#shownTicks = ticks;
    if (isSeek) {
      // The checkpoint must be from before the tick, because a pose blends a tick with the one before.
      copyRace(race, this.#checkpoints[Math.max(0, Math.ceil(ticks / CHECKPOINT_TICKS) - 1)]);
      this.#tickPoses.beforeTick();
    }
    const events: RaceEvent[] = [];
    while (race.tick < ticks) {
      this.#tickPoses.beforeTick();
      events.push(...stepTick(race, tickAt(this.#replay, race.tick), this.#track));
    }
    this.#tickPoses.interpolate(tickShareAt(ticks));
    return isSeek ? [] : events;
  }
}
