import type { Timeline } from '../../kit/cutscene/index.ts';
import {
  BOT_INPUT,
  COUNTDOWN_TICKS,
  cloneRace,
  MAX_KARTS,
  type Race,
  type RaceEvent,
  TICK_SECONDS,
  TICKS_PER_SECOND,
  type Tick,
} from '../race/index.ts';
import type { Track } from '../track/index.ts';
import { LocalRace } from './local-race.ts';

/** A replay can begin this long before the player's finish, and go on as long after it. */
const CHECKPOINT_TICKS = 5 * TICKS_PER_SECOND;
const ALL_BOTS: Tick = { inputs: Array(MAX_KARTS).fill(BOT_INPUT) };

/**
 * Records the seconds round a player's finish, as a copy of the race and the ticks from then on.
 */
export class Rewind {
  readonly #track: Track;
  readonly #player: number;
  #older: Race;
  #newer: Race;
  #ticks: Tick[] = [];
  #replay: LocalRace | undefined;

  constructor(race: Race, track: Track, player: number) {
    this.#track = track;
    this.#player = player;
    this.#older = this.#newer = cloneRace(race);
  }

  /**
   * Whether the finish was recorded. It was not if the player rejoined after their kart had
   * finished.
   */
  get hasFinish(): boolean {
    return !this.#older.karts[this.#player].progress.finished;
  }

  /** Call this before each tick, to record it. */
  note(race: Race, { inputs, entropy }: Tick): void {
    const hasFinished = race.karts[this.#player].progress.finished;
    if (hasFinished && this.#ticks.length >= 3 * CHECKPOINT_TICKS) return;
    if (race.tick !== this.#older.tick + this.#ticks.length) {
      this.#older = this.#newer = cloneRace(race);
      this.#ticks = [];
    } else if (!hasFinished && race.tick - this.#newer.tick >= CHECKPOINT_TICKS) {
      this.#ticks = this.#ticks.slice(this.#newer.tick - this.#older.tick);
      [this.#older, this.#newer] = [this.#newer, cloneRace(race)];
    }
    this.#ticks.push({ inputs: Array.from(inputs), entropy });
  }

  /**
   * Returns the race as it was at a tick, which may have a fraction, and the events since the last
   * call.
   */
  at(ticks: number): { local: LocalRace; events: RaceEvent[] } {
    const isFresh = !this.#replay || ticks < this.#replay.shownTicks - 1;
    if (isFresh) this.#replay = new LocalRace(cloneRace(this.#older), this.#track);
    const local = this.#replay as LocalRace;
    const events = local.run(
      Math.max(0, ticks - local.shownTicks) * TICK_SECONDS,
      () => this.#ticks[local.race.tick - this.#older.tick] ?? ALL_BOTS,
    );
    return { local, events: isFresh ? [] : events };
  }
}

/**
 * Makes a function that gives the race at each moment of a cutscene, timed so that the kart
 * finishes on the cue `crossing`.
 */
export function createFinishReplay(
  rewind: Rewind,
  finishSeconds: number,
  { cues, framesPerSecond }: Timeline,
): (shownSeconds: number) => ReturnType<Rewind['at']> {
  const cueSeconds = (cues.find(({ name }) => name === 'crossing')?.frame ?? 0) / framesPerSecond;
  const crossingTicks = COUNTDOWN_TICKS + finishSeconds * TICKS_PER_SECOND;
  return (shownSeconds) =>
    rewind.at(crossingTicks + (shownSeconds - cueSeconds) * TICKS_PER_SECOND);
}
