import { FULL_TURN, sin } from '../../base/math/index.ts';
import { Fft, hannWindow } from './fft.ts';
import { floats, type Sizes } from './sizes.ts';
import type { SourceRing } from './source-ring.ts';

/** The length of the long window, in grains. It is 171 ms, which separates notes 15 Hz apart. */
export const LONG_GRAINS = 4;
/** The samples in a grain after thinning, which is downsampling to about 3 kHz. */
const THIN_GRAIN = 128;
export const LONG_SIZE = LONG_GRAINS * THIN_GRAIN;
/** The bins of the long window that are still accurate after thinning: up to about 900 Hz. */
export const LONG_BINS = 152;
/** The bins of a grain's spectrum that cover the same frequencies. */
export const LOW_BINS = 48;
/** The length of the thinning filter, in thinned samples. */
const FILTER_SPAN = 10;

/** Analyses the source's low frequencies through a window that is longer than a grain. */
export class LowBand {
  readonly #sourceRing: SourceRing;
  readonly #step: number;
  /** One side of a symmetric low-pass filter. */
  readonly #taps: Float64Array;
  readonly #thinned: readonly Float32Array[];
  #thinnedStart = 0;
  #thinnedEnd = 0;
  readonly #longFft = new Fft(LONG_SIZE);
  readonly #longWindow = hannWindow(LONG_SIZE);
  readonly #thinFft = new Fft(THIN_GRAIN);
  readonly #thinSamples = new Float32Array(THIN_GRAIN);
  readonly #thinSpectrum = new Float64Array(THIN_GRAIN + 2);
  /** Turn the middle of a long window into a grain's, for each offset between thinned samples. */
  readonly #reshapers: readonly Float64Array[];
  readonly #grainTurns: Float64Array;

  constructor(sourceRing: SourceRing, fft: Fft, { grain }: Sizes) {
    const step = grain / THIN_GRAIN;
    const window = hannWindow(grain);
    const middle = this.#longWindow.subarray((LONG_SIZE - THIN_GRAIN) / 2);
    this.#sourceRing = sourceRing;
    this.#step = step;
    this.#taps = lowPassTaps(step);
    this.#thinned = floats(sourceRing.body.length, 2 * LONG_SIZE);
    this.#grainTurns = fft.turns;
    this.#reshapers = Array.from({ length: step }, (_, offset) =>
      new Float64Array(THIN_GRAIN).map((_, at) => (step * window[at * step + offset]) / middle[at]),
    );
  }

  forget(): void {
    this.#thinnedStart = 0;
    this.#thinnedEnd = 0;
  }

  /** Writes each channel's long spectrum around a source frame. */
  analyse(frame: number, spectra: readonly Float64Array[]): void {
    const start = Math.ceil(frame / this.#step) - LONG_SIZE / 2;
    const oldest = Math.max(this.#thinnedStart, this.#thinnedEnd - 2 * LONG_SIZE);
    if (start < oldest || start > this.#thinnedEnd) {
      this.#thinnedStart = start;
      this.#thinnedEnd = start;
    }
    this.#thinTo(start + LONG_SIZE);
    for (let channel = 0; channel < spectra.length; channel++) {
      this.#longFft.forward(this.#thinned[channel], start, this.#longWindow, spectra[channel]);
    }
  }

  /** Writes the `LOW_BINS` that a long spectrum's sound has in the grain around the same frame. */
  toGrain(longSpectrum: Float64Array, frame: number, into: Float64Array): void {
    const offset = -frame & (this.#step - 1);
    const samples = this.#longFft.inverse(longSpectrum);
    for (let at = 0; at < THIN_GRAIN; at++) {
      this.#thinSamples[at] = samples[at + (LONG_SIZE - THIN_GRAIN) / 2];
    }
    const spectrum = this.#thinSpectrum;
    const turns = this.#grainTurns;
    this.#thinFft.forward(this.#thinSamples, 0, this.#reshapers[offset], spectrum);
    for (let at = 0; at < 2 * LOW_BINS; at += 2) {
      const turn = at * offset;
      into[at] = spectrum[at] * turns[turn] - spectrum[at + 1] * turns[turn + 1];
      into[at + 1] = spectrum[at] * turns[turn + 1] + spectrum[at + 1] * turns[turn];
    }
  }

  /**
   * Thins two samples at a time, so that each tap is read once for both. It may go one past the
   * end.
   */
  #thinTo(end: number): void {
    const { body, mask } = this.#sourceRing;
    const taps = this.#taps;
    const step = this.#step;
    for (; this.#thinnedEnd < end; this.#thinnedEnd += 2) {
      const first = (this.#thinnedEnd * step) & mask;
      const second = (first + step) & mask;
      for (let channel = 0; channel < body.length; channel++) {
        const samples = body[channel];
        let firstSum = taps[0] * samples[first];
        let secondSum = taps[0] * samples[second];
        for (let tap = 1; tap < taps.length; tap++) {
          const weight = taps[tap];
          firstSum += weight * (samples[(first - tap) & mask] + samples[(first + tap) & mask]);
          secondSum += weight * (samples[(second - tap) & mask] + samples[(second + tap) & mask]);
        }
        this.#thinned[channel][this.#thinnedEnd & (2 * LONG_SIZE - 1)] = firstSum;
        this.#thinned[channel][(this.#thinnedEnd + 1) & (2 * LONG_SIZE - 1)] = secondSum;
      }
    }
  }
}

/** A sinc under a Hann window, which passes half of the thinned rate. */
function lowPassTaps(step: number): Float64Array {
  const count = (FILTER_SPAN * step) / 2;
  const window = hannWindow(2 * count).subarray(count);
  return window.map((weight, tap) =>
    tap === 0 ? 1 / step : (weight * sin((FULL_TURN * tap) / (2 * step))) / (Math.PI * tap),
  );
}
