import { clamp } from '../../base/math/index.ts';
import { type Pose, TickPoses } from '../../kit/camera/index.ts';
import {
  BOT_INPUT,
  cloneRace,
  copyRace,
  type Race,
  type RaceEvent,
  stepTick,
  TICKS_PER_SECOND,
  type Tick,
} from '../race/index.ts';
import type { Track } from '../track/index.ts';
import type { Snapshot } from './authority.ts';
import { ClientClock } from './client-clock.ts';
import { ConfirmedRace } from './confirmed.ts';
import { EventDeduplicator } from './event-deduplicator.ts';
import { FadingError } from './fading.ts';
import { Outbox } from './outbox.ts';
import { decodeReport, TICKS_PER_MESSAGE } from './wire.ts';

/**
 * Guesses further ahead than this are worthless, so the picture waits for the server, and then
 * catches up.
 */
export const MOST_PREDICTED_TICKS = 50;
/** A player runs this far ahead of the server until its first report gives a better figure. */
const GUESSED_LEAD_TICKS = 10;
const SPECTATOR_LEAD_TICKS = 4;
/** A longer frame means that the page was hidden or frozen, and not that the machine is slow. */
const AWAY_SECONDS = 0.75;
const SPARE_TICKS = 0.5;

export interface ServerLink {
  sendRaceBytes(bytes: Uint8Array): void;
  askForSnapshot(): void;
}

/** Measurements for the debug overlay and the benchmark. */
export interface NetFigures {
  /** How far the picture is ahead of what the server has confirmed. */
  readonly leadTicks: number;
  readonly isWaiting: boolean;
  readonly desyncs: number;
  /** How far the last frame moved each kart to correct a wrong prediction. */
  readonly correctedMetres: readonly number[];
}

/**
 * An online race on a client. Every kart is predicted from the confirmed race, and predicted again
 * whenever the server confirms more ticks.
 */
export class Prediction {
  /** The predicted race, which is ahead of the server. A rollback changes it in place. */
  readonly race: Race;
  readonly track: Track;
  readonly poses: readonly Pose[];
  tickShare = 0;
  /** This is called with each confirmed tick, before the tick is run. */
  onTick: ((race: Race, tick: Tick) => void) | undefined;
  readonly #kart: number | undefined;
  readonly #confirmed: ConfirmedRace;
  readonly #clock = new ClientClock();
  readonly #events = new EventDeduplicator();
  readonly #outbox: Outbox;
  readonly #tickPoses: TickPoses;
  readonly #errors: readonly FadingError[];
  readonly #guess: { readonly inputs: Uint16Array };
  #isStale = false;
  #isWaiting = false;
  #isAbandoned = false;
  #leadTicks: number;

  /** A spectator has no `kart`. */
  constructor(race: Race, track: Track, kart: number | undefined, server: ServerLink) {
    this.race = race;
    this.track = track;
    this.#kart = kart;
    this.#leadTicks = kart === undefined ? SPECTATOR_LEAD_TICKS : GUESSED_LEAD_TICKS;
    this.#confirmed = new ConfirmedRace(cloneRace(race), track, {
      askForSnapshot: () => server.askForSnapshot(),
      beforeTick: (confirmed, tick) => this.onTick?.(confirmed, tick),
      afterTick: (events) => this.#events.add(events, true),
    });
    this.#outbox = new Outbox((bytes) => server.sendRaceBytes(bytes));
    this.#tickPoses = new TickPoses(race.karts);
    this.#errors = race.karts.map((body) => new FadingError(body));
    this.poses = this.#errors.map(({ pose }) => pose);
    this.#guess = { inputs: new Uint16Array(race.karts.length) };
  }

  /** The race as far as the server has settled it. Results come from this. */
  get confirmed(): Race {
    return this.#confirmed.race;
  }

  /** Whether the server will send no more ticks. Bots then drive on, as a backdrop. */
  get isOver(): boolean {
    return this.#confirmed.latest.isLast || this.#isAbandoned;
  }

  get figures(): NetFigures {
    return {
      leadTicks: this.race.tick - this.confirmed.tick,
      isWaiting: this.#isWaiting,
      desyncs: this.#confirmed.desyncs,
      correctedMetres: this.#errors.map(({ correctedMetres }) => correctedMetres),
    };
  }

  receive(bytes: Uint8Array): void {
    const report = decodeReport(bytes);
    if (!report) {
      this.#confirmed.receive(bytes);
      this.#events.forgetBefore(this.confirmed.tick);
      this.#isStale = true;
      return;
    }
    const offsetTicks = this.#outbox.offsetAtSending(report.firstTick);
    if (offsetTicks !== undefined)
      this.#clock.addSample(offsetTicks + report.lateTicks + SPARE_TICKS);
  }

  restore(snapshot: Snapshot): void {
    this.#confirmed.restore(snapshot);
    this.#isStale = true;
  }

  /**
   * Asks the server to let the kart's bot drive from the next tick, because no frames will come for
   * a while.
   */
  handOverToBot(): void {
    if (this.#kart === undefined || this.isOver) return;
    for (let ahead = 0; ahead < TICKS_PER_MESSAGE; ahead++)
      this.#outbox.add(this.race.tick + ahead, BOT_INPUT);
    this.#outbox.sendIfDue(this.#clock.offsetTicks);
  }

  /** Call this if the race ended, or the room was lost, without its last tick arriving. */
  abandon(): void {
    this.#isAbandoned = true;
  }

  /**
   * Call this once a frame, with the frame's true length. It calls `readInput` once a tick for a
   * packed input, and returns the new events.
   */
  advance(seconds: number, readInput: () => number): RaceEvent[] {
    const { race, confirmed } = this;
    if (confirmed.tick === 0 && !this.isOver) return [];
    this.#keepPace(seconds);
    if (this.#isStale) this.#rollBack();

    const capTick = this.isOver
      ? race.tick + MOST_PREDICTED_TICKS
      : confirmed.tick + MOST_PREDICTED_TICKS;
    const { ticks, offsetTicks } = this.#clock;
    const lastTick = Math.min(ticks, capTick) - 1;
    // Ticks that are only being caught up on get no input, which would arrive far too late.
    const frameTicks = seconds < AWAY_SECONDS ? seconds * TICKS_PER_SECOND : 0;
    const isDriving = this.#kart !== undefined && !this.isOver;
    while (race.tick <= lastTick) {
      if (isDriving && race.tick >= lastTick - frameTicks - TICKS_PER_MESSAGE)
        this.#outbox.add(race.tick, readInput());
      this.#step();
      this.tickShare = 0;
    }
    // When prediction has stopped at its limit, the inputs that go out are behind the clock.
    this.#outbox.sendIfDue(offsetTicks - Math.max(0, ticks - race.tick - 1));
    this.#isWaiting = race.tick >= capTick && !this.isOver;
    this.tickShare = clamp(ticks - race.tick, this.tickShare, 1);

    this.#tickPoses.interpolate(this.tickShare);
    for (const [index, error] of this.#errors.entries())
      error.update(this.#tickPoses.poses[index], seconds);
    return this.#events.take(race.tick);
  }

  #keepPace(seconds: number): void {
    const clock = this.#clock;
    const { tick, phase } = this.confirmed;
    clock.advance(seconds, phase === 'countdown' && this.race.phase === 'countdown');
    const isLost = this.isOver && clock.ticks > this.race.tick + MOST_PREDICTED_TICKS;
    if (isLost) clock.set(this.race.tick);
    // The clock needs a fresh guess at the start, after the tab was hidden, and on joining late.
    if (clock.ticks < tick || this.race.tick === 0) clock.set(tick + this.#leadTicks);
    if (!this.#isStale) return;
    this.#leadTicks = clamp(clock.ticks - tick, TICKS_PER_MESSAGE, MOST_PREDICTED_TICKS / 2);
    // A spectator sends nothing and so gets no reports. It keeps just ahead of what arrives.
    if (this.#kart === undefined)
      clock.addSample(clock.offsetTicks + tick + SPECTATOR_LEAD_TICKS - clock.ticks);
  }

  /** Runs the unconfirmed ticks again, and keeps the picture where it was. */
  #rollBack(): void {
    const { race, confirmed } = this;
    const shownTick = race.tick;
    const isComparable = shownTick > confirmed.tick;
    const noteError = (sign: number): void => {
      for (const [index, error] of this.#errors.entries())
        error.add(this.#tickPoses.poses[index], sign);
    };
    if (isComparable) noteError(1);
    copyRace(race, confirmed);
    this.#tickPoses.beforeTick();
    while (race.tick < shownTick) this.#step();
    this.#tickPoses.interpolate(this.tickShare);
    if (isComparable) noteError(-1);
    this.#isStale = false;
  }

  /**
   * Predicts one tick. Other players are assumed to repeat their last input, as the server also
   * assumes.
   */
  #step(): void {
    const { inputs } = this.#guess;
    inputs.set(this.#confirmed.latest.inputs);
    if (this.#kart !== undefined)
      inputs[this.#kart] = this.#outbox.inputAt(this.race.tick) ?? inputs[this.#kart];
    if (this.isOver) inputs.fill(BOT_INPUT);
    this.#tickPoses.beforeTick();
    this.#events.add(stepTick(this.race, this.#guess, this.track), false);
  }
}
