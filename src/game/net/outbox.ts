import { encodeInputs, MOST_INPUTS_PER_MESSAGE, TICKS_PER_MESSAGE } from './wire.ts';

/**
 * This is well over the furthest that a client predicts, and the time that a report takes to come
 * back.
 */
const KEPT_TICKS = 256;

/** Keeps the player's own inputs for rollbacks, and sends them a few ticks at a time. */
export class Outbox {
  readonly #send: (bytes: Uint8Array) => void;
  readonly #ticks = new Int32Array(KEPT_TICKS).fill(-1);
  readonly #inputs = new Uint16Array(KEPT_TICKS);
  /**
   * The messages that were sent. A report may be about one from before a reload, so each entry
   * holds its tick to check against.
   */
  readonly #sent: { firstTick: number; offsetTicks: number }[] = [];
  #firstUnsentTick = 0;
  #unsent: number[] = [];

  constructor(send: (bytes: Uint8Array) => void) {
    this.#send = send;
  }

  add(tick: number, input: number): void {
    // After a gap, the server has gone past the unsent inputs from before it, so they are dropped.
    if (tick !== this.#firstUnsentTick + this.#unsent.length) {
      [this.#firstUnsentTick, this.#unsent] = [tick, []];
    }
    this.#unsent.push(input);
    this.#ticks[tick % KEPT_TICKS] = tick;
    this.#inputs[tick % KEPT_TICKS] = input;
  }

  inputAt(tick: number): number | undefined {
    return this.#ticks[tick % KEPT_TICKS] === tick ? this.#inputs[tick % KEPT_TICKS] : undefined;
  }

  /** Call this once a frame. `offsetTicks` is the clock's offset when the inputs were made. */
  sendIfDue(offsetTicks: number): void {
    if (this.#unsent.length < TICKS_PER_MESSAGE) return;
    const inputs = this.#unsent.splice(0, MOST_INPUTS_PER_MESSAGE);
    const firstTick = this.#firstUnsentTick;
    this.#sent[firstTick % KEPT_TICKS] = { firstTick, offsetTicks };
    this.#send(encodeInputs(firstTick, inputs));
    this.#firstUnsentTick += inputs.length;
  }

  /** The clock's offset when the message that began with this tick went out. */
  offsetAtSending(firstTick: number): number | undefined {
    const sent = this.#sent[firstTick % KEPT_TICKS];
    return sent?.firstTick === firstTick ? sent.offsetTicks : undefined;
  }
}
