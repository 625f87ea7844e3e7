import { clamp } from '../../base/math/index.ts';
import { TICKS_PER_SECOND } from '../race/index.ts';

/** About two seconds of a driver's reports. */
const SAMPLES_KEPT = 8;
/** A sample this far above the middle one is a freeze, which no sensible lead would cover. */
const OUTLIER_TICKS = 5;
/** The clock runs up to this much fast or slow to get where it should be, which nobody notices. */
const SLEW = { faster: 0.06, slower: 0.02 };
const JUMP_TICKS = 12;

/**
 * A client's clock, in ticks. It runs just far enough ahead of the server for inputs to arrive in
 * time. Each sample says where it should have been, not how to move it, so it cannot overshoot.
 */
export class ClientClock {
  /** From the page's own time to the race's. */
  offsetTicks = 0;
  #pageTicks = 0;
  #wanted: number[] = [];
  #isGuess = true;

  get ticks(): number {
    return this.#pageTicks + this.offsetTicks;
  }

  /** Starts afresh from a guess. */
  set(ticks: number): void {
    this.offsetTicks = ticks - this.#pageTicks;
    this.#wanted = [];
    this.#isGuess = true;
  }

  want(offsetTicks: number): void {
    if (this.#wanted.push(offsetTicks) > SAMPLES_KEPT) this.#wanted.shift();
  }

  /** While nothing moves, as in the countdown, it `mayJump` to where it should be. */
  advance(seconds: number, mayJump: boolean): void {
    const ticks = seconds * TICKS_PER_SECOND;
    this.#pageTicks += ticks;
    if (this.#wanted.length === 0) return;
    const sorted = this.#wanted.toSorted((first, second) => first - second);
    const limit = sorted[(sorted.length - 1) >> 1] + OUTLIER_TICKS;
    const error = (sorted.findLast((offset) => offset <= limit) as number) - this.offsetTicks;
    const isJump = mayJump || this.#isGuess || Math.abs(error) > JUMP_TICKS;
    this.#isGuess = false;
    this.offsetTicks += isJump ? error : clamp(error, -SLEW.slower * ticks, SLEW.faster * ticks);
  }
}
