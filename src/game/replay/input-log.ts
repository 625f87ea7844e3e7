import { TICKS_PER_SECOND, type Tick } from '../race/index.ts';
import type { RaceInputs } from './replay.ts';

const FIRST_TICKS = 60 * TICKS_PER_SECOND;

/** Keeps only a race's inputs, at two bytes a kart and tick. `recordAgain` makes a replay of them. */
export class InputLog {
  ticks = 0;
  #columns: Uint16Array[];
  readonly #entropy = new Map<number, number>();

  constructor(karts: number) {
    this.#columns = Array.from({ length: karts }, () => new Uint16Array(FIRST_TICKS));
  }

  /** Call this once for each tick, from the first. */
  note({ inputs, entropy }: Tick): void {
    if (this.ticks === this.#columns[0].length) {
      this.#columns = this.#columns.map((column) => {
        const longer = new Uint16Array(column.length * 2);
        longer.set(column);
        return longer;
      });
    }
    for (let kart = 0; kart < this.#columns.length; kart++)
      this.#columns[kart][this.ticks] = inputs[kart];
    if (entropy !== undefined) this.#entropy.set(this.ticks, entropy | 0);
    this.ticks++;
  }

  read(): Omit<RaceInputs, 'plan'> {
    const { ticks } = this;
    return {
      ticks,
      inputs: this.#columns.map((column) => column.slice(0, ticks)),
      entropy: this.#entropy,
    };
  }
}
