import { clamp } from '../../base/math/index.ts';
import { TICKS_PER_SECOND } from '../race/index.ts';

/** This many samples cover about two seconds of the server's reports. */
const SAMPLES_KEPT = 8;
/**
 * A sample this far above the median comes from a freeze. No sensible lead covers it, so it is
 * ignored.
 */
const OUTLIER_TICKS = 5;
/** The clock corrects itself by running up to this much fast or slow, which nobody notices. */
const SLEW = { faster: 0.06, slower: 0.02 };
const JUMP_TICKS = 12;

/**
 * A client's clock, in ticks. It runs just far enough ahead of the server for inputs to arrive in
 * time. Each sample gives the offset that would have been right, and not a change to make, so the
 * clock cannot overshoot.
 */
export class ClientClock {
  /** This is added to the page's own time to give the race's. */
  offsetTicks = 0;
  #pageTicks = 0;
  #samples: number[] = [];
  #isGuess = true;

  get ticks(): number {
    return this.#pageTicks + this.offsetTicks;
  }

  /** Sets the clock to a guess, and forgets the samples so far. */
  set(ticks: number): void {
    this.offsetTicks = ticks - this.#pageTicks;
    this.#samples = [];
    this.#isGuess = true;
  }

  addSample(offsetTicks: number): void {
    if (this.#samples.push(offsetTicks) > SAMPLES_KEPT) this.#samples.shift();
  }

  /**
   * Moves the clock on, and corrects it. `mayJump` allows the whole correction at once, which
   * nobody sees while the karts stand still in the countdown.
   */
  advance(seconds: number, mayJump: boolean): void {
    const ticks = seconds * TICKS_PER_SECOND;
    this.#pageTicks += ticks;
    if (this.#samples.length === 0) return;
    const sorted = this.#samples.toSorted((first, second) => first - second);
    const limit = sorted[(sorted.length - 1) >> 1] + OUTLIER_TICKS;
    const error = (sorted.findLast((offset) => offset <= limit) as number) - this.offsetTicks;
    const isJump = mayJump || this.#isGuess || Math.abs(error) > JUMP_TICKS;
    this.#isGuess = false;
    this.offsetTicks += isJump ? error : clamp(error, -SLEW.slower * ticks, SLEW.faster * ticks);
  }
}
