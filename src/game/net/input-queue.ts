import { clamp } from '../../base/math/index.ts';
import { BOT_INPUT, INPUT_BITS, TICKS_PER_SECOND } from '../race/index.ts';
import { decodeInputs, type Report } from './wire.ts';

/** An input for a tick further ahead than this is ignored. */
const WINDOW_TICKS = 128;
/** While a player sends nothing, their last input is repeated. After this long, a bot drives. */
const SILENCE_TICKS = 1.5 * TICKS_PER_SECOND;
/**
 * A press of one of these buttons that arrives too late for its tick is applied to the next one.
 */
const PRESSES = INPUT_BITS.item | INPUT_BITS.rescue;
const MOST_REPORTED_TICKS = 1000;

/** One player's inputs on the server, waiting for their ticks. */
export class InputQueue {
  readonly #ticks = new Int32Array(WINDOW_TICKS).fill(-1);
  readonly #inputs = new Uint16Array(WINDOW_TICKS);
  #latest = BOT_INPUT;
  #latestTick = -1;
  #latePresses = 0;
  #heardAtTick = -Infinity;
  #worst: Report | undefined;

  /**
   * Queues a message of inputs. `nextTick` is the first tick that has not been run. Throws an
   * InputError if the message is malformed.
   */
  receive(bytes: Uint8Array, nextTick: number): void {
    const firstTick = decodeInputs(bytes, (tick, input) => {
      if (tick >= nextTick + WINDOW_TICKS) return;
      this.#heardAtTick = nextTick;
      if (tick >= nextTick) {
        this.#ticks[tick % WINDOW_TICKS] = tick;
        this.#inputs[tick % WINDOW_TICKS] = input;
      } else if (tick > this.#latestTick) {
        this.#latePresses |= input & ~this.#latest & PRESSES;
        [this.#latest, this.#latestTick] = [input, tick];
      }
    });
    const lateTicks = clamp(nextTick - firstTick, -MOST_REPORTED_TICKS, MOST_REPORTED_TICKS);
    if (!this.#worst || lateTicks > this.#worst.lateTicks) this.#worst = { firstTick, lateTicks };
  }

  /** A bot drives from now until the next input. */
  vacate(): void {
    this.#ticks.fill(-1);
    this.#heardAtTick = -Infinity;
  }

  inputFor(tick: number): number {
    if (this.#ticks[tick % WINDOW_TICKS] === tick) {
      [this.#latest, this.#latestTick] = [this.#inputs[tick % WINDOW_TICKS], tick];
    } else if (tick - this.#heardAtTick > SILENCE_TICKS) {
      this.#latest = BOT_INPUT;
    }
    const presses = this.#latest === BOT_INPUT ? 0 : this.#latePresses;
    this.#latePresses = 0;
    return this.#latest | presses;
  }

  takeReport(): Report | undefined {
    const worst = this.#worst;
    this.#worst = undefined;
    return worst;
  }
}
