import { TICKS_PER_SECOND } from '../../game/race/index.ts';

const TICK_MS = 1000 / TICKS_PER_SECOND;
/** Rooms tick at different moments, so that none waits behind all of the others. */
const PHASES = 4;
/** After a longer stall, ticks are skipped, since running them all at once would stall the clients too. */
const MOST_TICKS_BEHIND = TICKS_PER_SECOND / 2;

export interface Ticking {
  tick(): void;
  /** Sends what the tick made. `dueMs` is when it should have run, by `performance.now()`. */
  flush(dueMs: number): void;
}

/** One timer for all rooms. It aims at deadlines, so a late tick does not delay the next. */
export class Ticker {
  readonly #phases = Array.from({ length: PHASES }, () => new Set<Ticking>());
  readonly #onSkipped: (ticks: number) => void;
  #phase = 0;
  #dueMs = 0;
  #isRunning = false;

  constructor(onSkipped: (ticks: number) => void) {
    this.#onSkipped = onSkipped;
  }

  add(room: Ticking): void {
    this.#phases.reduce((least, each) => (each.size < least.size ? each : least)).add(room);
    if (this.#isRunning) return;
    this.#isRunning = true;
    this.#dueMs = performance.now();
    setImmediate(this.#run);
  }

  delete(room: Ticking): void {
    for (const rooms of this.#phases) rooms.delete(room);
  }

  readonly #run = (): void => {
    const ticksBehind = Math.floor((performance.now() - this.#dueMs) / TICK_MS);
    if (ticksBehind > MOST_TICKS_BEHIND) {
      this.#dueMs += ticksBehind * TICK_MS;
      this.#onSkipped(ticksBehind);
    }
    // Sending has its own loop, because system calls between races would empty the processor's caches each time.
    for (const room of this.#phases[this.#phase]) room.tick();
    for (const room of this.#phases[this.#phase]) room.flush(this.#dueMs);
    this.#isRunning = this.#phases.some(({ size }) => size > 0);
    if (!this.#isRunning) return;
    do {
      this.#phase = (this.#phase + 1) % PHASES;
      this.#dueMs += TICK_MS / PHASES;
    } while (this.#phases[this.#phase].size === 0);
    // Even when behind, sockets are read between turns, or every input would come too late.
    const waitMs = this.#dueMs - performance.now();
    if (waitMs < 1) setImmediate(this.#run);
    else setTimeout(this.#run, waitMs);
  };
}
