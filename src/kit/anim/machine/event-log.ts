/** No real step has this many events. The limit keeps a huge step from filling the memory. */
export const MOST_EVENTS_A_STEP = 4096;
/** Moments that differ only by rounding keep the order of their layers. */
const SAME_MOMENT_SECONDS = 1e-9;

/** The events of one step, from all layers, in the order in which they happened. */
export class EventLog {
  readonly names: string[] = [];
  readonly #seconds: number[] = [];

  clear(): void {
    if (this.names.length > 0) this.names.length = 0;
  }

  add(name: string, seconds: number): void {
    let index = this.names.length;
    if (index >= MOST_EVENTS_A_STEP) return;
    for (; index > 0 && this.#seconds[index - 1] > seconds + SAME_MOMENT_SECONDS; index--) {
      this.names[index] = this.names[index - 1];
      this.#seconds[index] = this.#seconds[index - 1];
    }
    this.names[index] = name;
    this.#seconds[index] = seconds;
  }
}
