import { encodeInputs, MOST_INPUTS_PER_MESSAGE, TICKS_PER_MESSAGE } from './wire.ts';

/** Well over the furthest that a client predicts, and than a report takes to come back. */
const KEPT_TICKS = 256;

/** The player's own inputs: kept for rollbacks, and sent a few ticks at a time. */
export class Outbox {
  readonly #send: (bytes: Uint8Array) => void;
  readonly #ticks = new Int32Array(KEPT_TICKS).fill(-1);
  readonly #inputs = new Uint16Array(KEPT_TICKS);
  /** A report may be about a message from before a reload, so each is checked by its tick. */
  readonly #sent: { firstTick: number; offsetTicks: number }[] = [];
  #firstUnsentTick = 0;
  #unsent: number[] = [];

  constructor(send: (bytes: Uint8Array) => void) {
    this.#send = send;
  }

  add(tick: number, input: number): void {
    // The server has gone past whatever is left from before a gap.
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

  /** Once a frame, with the offset of the clock by which the ticks were made. */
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
