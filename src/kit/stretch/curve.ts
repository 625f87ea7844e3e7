/** A dilation is a duration factor: 0.25 is four times as fast, 16 is sixteen times as slow. */
export const DILATION_RANGE = { min: 0.25, max: 16 } as const;

/** A dilation that starts at a time in the source, and holds until the next key. */
export interface DilationKey {
  readonly atSeconds: number;
  readonly dilation: number;
}

/** Maps source time to output time and back. Before the first key, the dilation is 1. */
export class DilationCurve {
  readonly #keys: DilationKey[] = [];
  // The keys again as columns, after one row for the time before them.
  readonly #sourceSeconds = [0];
  readonly #outputSeconds = [0];
  readonly #dilations = [1];

  /** The keys may come in any order. Of two at one time, the later counts. */
  constructor(keys: readonly DilationKey[] = []) {
    const sorted = [...keys].sort((first, second) => first.atSeconds - second.atSeconds);
    for (const { atSeconds, dilation } of sorted) this.set(atSeconds, dilation);
  }

  /** In order of time. */
  get keys(): readonly DilationKey[] {
    return this.#keys;
  }

  dilationAt(sourceSeconds: number): number {
    return this.#dilations[rowAt(this.#sourceSeconds, sourceSeconds)];
  }

  outputSecondsAt(sourceSeconds: number): number {
    const row = rowAt(this.#sourceSeconds, sourceSeconds);
    const since = sourceSeconds - this.#sourceSeconds[row];
    return this.#outputSeconds[row] + since * this.#dilations[row];
  }

  sourceSecondsAt(outputSeconds: number): number {
    const row = rowAt(this.#outputSeconds, outputSeconds);
    const since = outputSeconds - this.#outputSeconds[row];
    return this.#sourceSeconds[row] + since / this.#dilations[row];
  }

  /** Inserts or replaces one key. Later keys keep their source times. */
  set(atSeconds: number, dilation: number): void {
    checkKey(atSeconds, dilation);
    const sources = this.#sourceSeconds;
    const outputs = this.#outputSeconds;
    const before = rowAt(sources, atSeconds);
    const replaced = before > 0 && sources[before] === atSeconds ? 1 : 0;
    const row = before + 1 - replaced;
    this.#keys.splice(row - 1, replaced, { atSeconds, dilation });
    this.#dilations.splice(row, replaced, dilation);
    sources.splice(row, replaced, atSeconds);
    for (let later = row; later < sources.length; later++) {
      const span = sources[later] - sources[later - 1];
      outputs[later] = outputs[later - 1] + span * this.#dilations[later - 1];
    }
  }
}

function checkKey(atSeconds: number, dilation: number): void {
  const { min, max } = DILATION_RANGE;
  if (!(Number.isFinite(atSeconds) && atSeconds >= 0)) {
    throw new RangeError(`a key's time must be 0 seconds or more, not ${atSeconds}`);
  }
  if (!(Number.isFinite(dilation) && dilation >= min && dilation <= max)) {
    throw new RangeError(`a dilation must be from ${min} to ${max}, not ${dilation}`);
  }
}

/** The last row that starts at or before a time, or else the first. */
function rowAt(starts: readonly number[], seconds: number): number {
  let low = 0;
  let high = starts.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (starts[middle] <= seconds) low = middle;
    else high = middle - 1;
  }
  return low;
}
