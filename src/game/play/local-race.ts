import { type Pose, TickPoses } from '../../kit/camera/index.ts';
import {
  BOT_INPUT,
  COUNTDOWN_TICKS,
  type Race,
  type RaceEvent,
  runBots,
  stepTick,
  TICK_SECONDS,
  type Tick,
} from '../race/index.ts';
import type { Track } from '../track/index.ts';

/** After a longer stall a solo race loses time, so the player does not lose control. */
export const MOST_FRAME_SECONDS = 0.5;

/** A race under frames of any length, here or on a server. */
export interface LiveRace {
  readonly race: Race;
  /** What can no longer change. Online, it is a little behind. */
  readonly confirmed: Race;
  readonly track: Track;
  readonly poses: readonly Pose[];
  /** How far the poses are from the tick before the latest to the latest. */
  readonly tickShare: number;
  /** Every place is final. */
  readonly isOver: boolean;
  /** Told of each confirmed tick before it is run. The tick's record is reused. */
  onTick: ((race: Race, tick: Tick) => void) | undefined;
  /** `readInput` is asked once a tick for each player's packed input, by their seat at this screen. */
  advance(seconds: number, readInput: (seat?: number) => number): RaceEvent[];
  /** Brings the end at once, where nobody else is waiting for it. */
  runOut?(): void;
}

/** Runs a race at its fixed rate, and gives one pose a kart a frame. */
export class LocalRace implements LiveRace {
  readonly race: Race;
  readonly confirmed: Race;
  readonly track: Track;
  readonly poses: readonly Pose[];
  isOver = false;
  onTick: LiveRace['onTick'];
  readonly #players: readonly number[];
  readonly #tickPoses: TickPoses;
  readonly #tick: { readonly inputs: number[] };
  #spareSeconds = 0;

  constructor(race: Race, track: Track, player = 0, guests: readonly number[] = []) {
    this.race = this.confirmed = race;
    this.track = track;
    this.#players = [player, ...guests];
    this.#tickPoses = new TickPoses(race.karts);
    this.poses = this.#tickPoses.poses;
    this.#tick = { inputs: race.karts.map(() => BOT_INPUT) };
  }

  get tickShare(): number {
    return this.#spareSeconds / TICK_SECONDS;
  }

  /** The tick that the poses show, which is between two. */
  get shownTicks(): number {
    return this.race.tick - 1 + this.tickShare;
  }

  advance(seconds: number, readInput: (seat: number) => number): RaceEvent[] {
    return this.run(Math.min(MOST_FRAME_SECONDS, seconds), () => {
      for (const [seat, kart] of this.#players.entries()) this.#tick.inputs[kart] = readInput(seat);
      return this.#tick;
    });
  }

  run(seconds: number, nextTick: () => Tick): RaceEvent[] {
    const events: RaceEvent[] = [];
    this.#spareSeconds += seconds;
    for (; this.#spareSeconds >= TICK_SECONDS; this.#spareSeconds -= TICK_SECONDS) {
      const tick = nextTick();
      this.onTick?.(this.race, tick);
      this.#tickPoses.beforeTick();
      events.push(...stepTick(this.race, tick, this.track));
    }
    this.#tickPoses.interpolate(this.tickShare);
    return events;
  }

  /** Runs the countdown and some seconds more at once, with one packed input for every kart. */
  skipCountdown(input: number, extraSeconds = 0): void {
    const tick = { inputs: this.race.karts.map(() => input) };
    this.run(COUNTDOWN_TICKS * TICK_SECONDS + extraSeconds, () => tick);
  }

  runOut(): void {
    runBots(this.race, this.track);
    this.isOver = true;
  }
}
