import { doubles, type Sizes } from './sizes.ts';
import type { SourceRing } from './source-ring.ts';

/** The sound itself, and its first and second differences, which favour ever higher notes. */
export const BAND_COUNT = 3;
const BLOCKS_PER_SECOND = 3000;
const BLOCKS_HELD = 4096;

/**
 * Measures the power of the source ring's `body` by band, in blocks of a third of a millisecond.
 */
export class Envelope {
  /** A ring for each band, indexed by `block & mask`. */
  readonly bands = doubles(BAND_COUNT, BLOCKS_HELD);
  readonly mask = BLOCKS_HELD - 1;
  readonly blockFrames: number;
  /** The step of the differences, so that bands are alike at high sample rates. */
  readonly lagFrames: number;
  readonly #blocksPerSecond: number;
  readonly #sourceRing: SourceRing;

  constructor(sourceRing: SourceRing, { framesPerSecond }: Sizes) {
    this.#sourceRing = sourceRing;
    this.blockFrames = Math.round(framesPerSecond / BLOCKS_PER_SECOND);
    this.lagFrames = Math.max(1, Math.round(framesPerSecond / 48_000));
    this.#blocksPerSecond = framesPerSecond / this.blockFrames;
  }

  blocksIn(seconds: number): number {
    return Math.round(seconds * this.#blocksPerSecond);
  }

  measure(firstBlock: number, endBlock: number): void {
    const { body, mask } = this.#sourceRing;
    const { blockFrames, lagFrames, bands } = this;
    for (let block = firstBlock; block < endBlock; block++) {
      const first = (block * blockFrames) & mask;
      let plain = 0;
      let once = 0;
      let twice = 0;
      for (let channel = 0; channel < body.length; channel++) {
        const samples = body[channel];
        let previous = samples[(first - lagFrames) & mask];
        let previousSlope = previous - samples[(first - 2 * lagFrames) & mask];
        for (let frame = first; frame < first + blockFrames; frame += lagFrames) {
          const sample = samples[frame & mask];
          const slope = sample - previous;
          plain += sample * sample;
          once += slope * slope;
          twice += (slope - previousSlope) * (slope - previousSlope);
          previous = sample;
          previousSlope = slope;
        }
      }
      bands[0][block & this.mask] = plain;
      bands[1][block & this.mask] = once;
      bands[2][block & this.mask] = twice;
    }
  }

  /** Writes the greatest power of each band in a range of blocks. */
  peaks(firstBlock: number, endBlock: number, into: Float64Array): void {
    for (let band = 0; band < BAND_COUNT; band++) {
      const powers = this.bands[band];
      let peak = 0;
      for (let block = firstBlock; block < endBlock; block++) {
        if (powers[block & this.mask] > peak) peak = powers[block & this.mask];
      }
      into[band] = peak;
    }
  }

  /**
   * Returns the first frame, from a block on, at which a band is as strong as a block of power
   * `powers[band]`. If the next few blocks have none, it returns the block's start.
   */
  firstFrameOver(block: number, band: number, powers: Float64Array): number {
    const { body, mask } = this.#sourceRing;
    const { blockFrames, lagFrames } = this;
    const start = block * blockFrames;
    for (let frame = start; frame < start + 16 * blockFrames; frame++) {
      let power = 0;
      for (let channel = 0; channel < body.length; channel++) {
        const samples = body[channel];
        const previous = samples[(frame - lagFrames) & mask];
        let value = samples[frame & mask];
        if (band >= 1) value -= previous;
        if (band === 2) value -= previous - samples[(frame - 2 * lagFrames) & mask];
        power += value * value;
      }
      if (power * blockFrames > powers[band] * lagFrames) return frame;
    }
    return start;
  }
}
