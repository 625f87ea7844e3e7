/** The lengths, in frames, that suit a sample rate. */
export interface Sizes {
  /** The rate that durations are reckoned by: the real one, within the range that we size for. */
  readonly framesPerSecond: number;
  /** The power of two nearest to 43 ms: the length of a grain. */
  readonly grain: number;
  /** From one grain to the next in the output. */
  readonly hop: number;
}

export const GRAINS_OVERLAPPING = 4;

export function sizesFor(sampleRate: number): Sizes {
  const framesPerSecond = Math.min(Math.max(sampleRate, 3000), 384_000);
  let grain = 128;
  while (grain < 0.03 * framesPerSecond) grain *= 2;
  return { framesPerSecond, grain, hop: grain / GRAINS_OVERLAPPING };
}

export function floats(channelCount: number, length: number): Float32Array[] {
  return Array.from({ length: channelCount }, () => new Float32Array(length));
}

export function doubles(channelCount: number, length: number): Float64Array[] {
  return Array.from({ length: channelCount }, () => new Float64Array(length));
}
