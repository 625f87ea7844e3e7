import { hannWindow } from './fft.ts';

/** The lengths, in frames, that suit a sample rate. */
export interface Sizes {
  /**
   * The sample rate, clamped to the range that we support. Durations are converted to frames by it.
   */
  readonly framesPerSecond: number;
  /** The power of two nearest to 43 ms: the length of a grain. */
  readonly grain: number;
  /**
   * From one grain to the next in the output: 5/16 of a grain. A quarter measures no better, and
   * at 3/8 the level of noise ripples at the rate of the hops.
   */
  readonly hop: number;
}

/** The most grains that overlap at any one frame. */
export const GRAINS_OVERLAPPING = 4;

export function sizesFor(sampleRate: number): Sizes {
  const framesPerSecond = Math.min(Math.max(sampleRate, 3000), 384_000);
  let grain = 128;
  while (grain < 0.03 * framesPerSecond) grain *= 2;
  return { framesPerSecond, grain, hop: (grain * 5) / 16 };
}

export function floats(channelCount: number, length: number): Float32Array[] {
  return Array.from({ length: channelCount }, () => new Float32Array(length));
}

export function doubles(channelCount: number, length: number): Float64Array[] {
  return Array.from({ length: channelCount }, () => new Float64Array(length));
}

/** Grains that are read through a Hann window and played through this add up to the source. */
export function playingWindow({ grain, hop }: Sizes): Float64Array {
  const window = hannWindow(grain);
  const sums = new Float64Array(hop);
  for (let at = 0; at < grain; at++) sums[at % hop] += window[at] * window[at];
  for (let at = 0; at < grain; at++) window[at] /= sums[at % hop];
  return window;
}
