import { type Fft, hannWindow } from './fft.ts';
import type { Sizes } from './sizes.ts';
import type { SourceRing } from './source-ring.ts';

const BURSTS_HELD = 1024;
/** A bin may grow by this much and still count as background. */
const BACKGROUND_SLACK = 1.5;
/** A burst fills a small part of the window, so it is this much stronger than its bins say. */
const BURST_DILUTION = 8;
// How far into a burst the centre of its energy lies: 0.22 for a plain decay, and 0.5 for a swell.
const STRUCK = 0.3;
const BALANCED = 0.4;

/**
 * Clicks and ticks, which are too short to stretch. Each is subtracted from the source ring's
 * `body`, and later added to the output unchanged. Its samples are `raw - body` over its span.
 */
export class Bursts {
  /** Rings indexed by `index & mask`, in source frames. */
  readonly starts = new Float64Array(BURSTS_HELD);
  readonly ends = new Float64Array(BURSTS_HELD);
  readonly moments = new Float64Array(BURSTS_HELD);
  readonly mask = BURSTS_HELD - 1;
  count = 0;
  readonly #sourceRing: SourceRing;
  readonly #fft: Fft;
  readonly #window: Float64Array;
  readonly #background: Float64Array;
  readonly #spectrum: Float64Array;
  readonly #powers: Float64Array;

  constructor(sourceRing: SourceRing, fft: Fft, { grain }: Sizes) {
    this.#sourceRing = sourceRing;
    this.#fft = fft;
    this.#window = hannWindow(grain);
    this.#background = new Float64Array(grain + 2);
    this.#spectrum = new Float64Array(grain + 2);
    this.#powers = new Float64Array(grain);
  }

  /**
   * Subtracts a burst from `body`. What was sounding before it stays, so notes carry on through it.
   */
  lift(start: number, end: number, fadeFrames: number): void {
    const { body, mask } = this.#sourceRing;
    const window = this.#window;
    const windowStart = start + ((end - start - window.length) >> 1);
    const powers = this.#powers.fill(0);
    for (let channel = 0; channel < body.length; channel++) {
      const samples = body[channel];
      this.#fft.forward(samples, start - window.length, window, this.#background);
      this.#fft.forward(samples, windowStart, window, this.#spectrum);
      keepWhatIsNew(this.#spectrum, this.#background);
      const fresh = this.#fft.inverse(this.#spectrum);
      for (let frame = start; frame < end; frame++) {
        const fade = Math.min(1, (frame - start + 1) / fadeFrames, (end - frame) / fadeFrames);
        const lifted = (fade * fresh[frame - windowStart]) / window[frame - windowStart];
        samples[frame & mask] -= lifted;
        powers[frame - start] += lifted * lifted;
      }
    }
    this.#add(start, end);
  }

  /**
   * Records a burst and its moment: its start if it is struck and decays, or else its centre of
   * energy.
   */
  #add(start: number, end: number): void {
    const powers = this.#powers;
    let energy = 0;
    let moment = 0;
    for (let at = 0; at < end - start; at++) {
      energy += powers[at];
      moment += powers[at] * at;
    }
    let first = 0;
    let last = 0;
    for (let sum = 0; last < end - start && sum < 0.99 * energy; last++) {
      if (sum <= 0.01 * energy) first = last;
      sum += powers[last];
    }
    const toCentre = energy > 0 ? moment / energy - first : 0;
    const balance = (toCentre / Math.max(1, last - first) - STRUCK) / (BALANCED - STRUCK);
    const slot = this.count++ & this.mask;
    this.starts[slot] = start;
    this.ends[slot] = end;
    this.moments[slot] = start + first + toCentre * Math.min(1, Math.max(0, balance));
  }
}

/** A Wiener filter. */
function keepWhatIsNew(spectrum: Float64Array, background: Float64Array): void {
  for (let at = 0; at < spectrum.length; at += 2) {
    const old = background[at] * background[at] + background[at + 1] * background[at + 1];
    const now = spectrum[at] * spectrum[at] + spectrum[at + 1] * spectrum[at + 1];
    const fresh = BURST_DILUTION * (now - BACKGROUND_SLACK * old);
    const share = fresh > 0 ? fresh / (fresh + old) : 0;
    spectrum[at] *= share;
    spectrum[at + 1] *= share;
  }
}
