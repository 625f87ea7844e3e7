import { DILATION_RANGE } from '../stretch/index.ts';

/** How many times as long a cutscene takes: 10 is a tenth of the speed. */
export const TIME_DILATION = 'TimelineTimeDilation';

export interface ParameterRange {
  readonly min: number;
  readonly max: number;
  /** The initial value, which also replaces any invalid one. */
  readonly usual: number;
}

type Listener = (value: number, hasChanged: boolean) => void;

/** Named numbers that both code and timelines can set. Sound designers call them RTPCs. */
export class GameParameters {
  readonly #ranges = new Map<string, ParameterRange>();
  readonly #values = new Map<string, number>();
  readonly #listeners = new Map<string, Set<Listener>>();

  /** A project may allow less than the whole range of dilations. */
  constructor({ dilation }: { dilation?: { min?: number; max?: number } } = {}) {
    const { min = DILATION_RANGE.min, max = DILATION_RANGE.max } = dilation ?? {};
    if (!(min >= DILATION_RANGE.min && max <= DILATION_RANGE.max)) {
      throw new RangeError(
        `dilations must be within ${DILATION_RANGE.min} to ${DILATION_RANGE.max}`,
      );
    }
    this.define(TIME_DILATION, { min, max, usual: 1 });
  }

  /** The reciprocal of the dilation: the factor on game time. */
  get timeScale(): number {
    return 1 / this.get(TIME_DILATION);
  }

  define(name: string, range: ParameterRange): void {
    const { min, max, usual } = range;
    if (this.has(name)) throw new RangeError(`the parameter "${name}" is already defined`);
    if (!(min <= usual && usual <= max)) {
      throw new RangeError(`"${name}" needs ${usual} within its range, not ${min} to ${max}`);
    }
    this.#ranges.set(name, range);
    this.#listeners.set(name, new Set());
  }

  has(name: string): boolean {
    return this.#ranges.has(name);
  }

  #rangeOf(name: string): ParameterRange {
    const range = this.#ranges.get(name);
    if (range) return range;
    const names = [...this.#ranges.keys()].join(', ');
    throw new RangeError(`there is no parameter "${name}"; define it, or choose from ${names}`);
  }

  /** What the parameter would read as if it were set to `value`. */
  validValue(name: string, value: number): number {
    const { min, max, usual } = this.#rangeOf(name);
    return typeof value === 'number' && value >= min && value <= max ? value : usual;
  }

  get(name: string): number {
    return this.#values.get(name) ?? this.#rangeOf(name).usual;
  }

  set(name: string, value: number): void {
    const valid = this.validValue(name, value);
    const hasChanged = valid !== this.get(name);
    this.#values.set(name, valid);
    for (const listener of this.#listeners.get(name) ?? []) listener(valid, hasChanged);
  }

  /** Returns the function that stops listening. */
  onChange(name: string, listener: (value: number) => void): () => void {
    return this.onSet(name, (value, hasChanged) => {
      if (hasChanged) listener(value);
    });
  }

  /** Like `onChange`, but it also hears of a value that the parameter already had. */
  onSet(name: string, listener: Listener): () => void {
    this.#rangeOf(name);
    this.#listeners.get(name)?.add(listener);
    return () => void this.#listeners.get(name)?.delete(listener);
  }
}
