import { TICKS_PER_SECOND } from '../../race/index.ts';

const TICK_MS = 1000 / TICKS_PER_SECOND;
/** After a longer stall, time is given up: to run it all at once would only stall the clients too. */
const MOST_TICKS_BEHIND = TICKS_PER_SECOND / 2;

export interface Ticking {
  /** `dueMs` is when this tick should have run, by `performance.now()`. */
  tick(dueMs: number): void;
}

/** One timer for all rooms. It aims at deadlines, so a late tick does not delay the next. */
export class Ticker {
  readonly #rooms = new Set<Ticking>();
  readonly #onSkipped: (ticks: number) => void;
  #dueMs = 0;
  #isRunning = false;

  constructor(onSkipped: (ticks: number) => void) {
    this.#onSkipped = onSkipped;
  }

  add(room: Ticking): void {
    this.#rooms.add(room);
    if (this.#isRunning) return;
    this.#isRunning = true;
    this.#dueMs = performance.now();
    setImmediate(this.#run);
  }

  delete(room: Ticking): void {
    this.#rooms.delete(room);
  }

  readonly #run = (): void => {
    const ticksBehind = Math.floor((performance.now() - this.#dueMs) / TICK_MS);
    if (ticksBehind > MOST_TICKS_BEHIND) {
      this.#dueMs += ticksBehind * TICK_MS;
      this.#onSkipped(ticksBehind);
    }
    for (const room of this.#rooms) room.tick(this.#dueMs);
    this.#dueMs += TICK_MS;
    this.#isRunning = this.#rooms.size > 0;
    if (!this.#isRunning) return;
    // Even when behind, sockets are read between ticks, or every input would come too late.
    const waitMs = this.#dueMs - performance.now();
    if (waitMs < 1) setImmediate(this.#run);
    else setTimeout(this.#run, waitMs);
  };
}
