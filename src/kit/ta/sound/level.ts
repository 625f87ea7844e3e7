// Floats can pass full scale. Such a sound is turned down as a whole, which keeps its wave's shape.
import { clampSample } from './sound.ts';

/** Some programs save floats on the scale of 32-bit integers. A larger one is damage. */
const LOUDEST_SAMPLE = 2 ** 31;

/** A sample as it is, however loud, unless it cannot be sound: that is brought within full scale. */
export function soundSample(sample: number): number {
  return Math.abs(sample) <= LOUDEST_SAMPLE ? sample : clampSample(sample);
}

/** What to divide the samples by, so that none passes full scale. It is 1 if none does. */
export function overloadOf(channels: readonly Float32Array[]): number {
  let peak = 1;
  for (const samples of channels) {
    for (let frame = 0; frame < samples.length; frame++) {
      const level = Math.abs(samples[frame]);
      if (level > peak && level <= LOUDEST_SAMPLE) peak = level;
    }
  }
  return peak;
}

export function turnedDown(
  channels: readonly Float32Array[],
  overload: number = overloadOf(channels),
): readonly Float32Array[] {
  if (overload === 1) return channels;
  return channels.map((samples) => samples.map((sample) => sample / overload));
}
