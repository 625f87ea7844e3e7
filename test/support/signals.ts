// Sounds whose pitch and timing are known, for the stretcher's tests and its benchmark.
import { createRandom, randomBetween } from '../../src/base/math/index.ts';

export const RATE = 48_000;
export const LOW_CHORD = [110, 138.6, 164.8];

export function signal(seconds: number, at: (time: number) => number, rate = RATE): Float32Array {
  return new Float32Array(Math.round(seconds * rate)).map((_, frame) => at(frame / rate));
}

export const sine = (hertz: number, time: number): number => Math.sin(2 * Math.PI * hertz * time);

export function chord(notes: readonly number[], seconds: number, rate = RATE): Float32Array {
  const level = 0.6 / notes.length;
  return signal(
    seconds,
    (time) => notes.reduce((sum, hertz) => sum + level * sine(hertz, time), 0),
    rate,
  );
}

export function noise(seconds: number, seed = 1, rate = RATE): Float32Array {
  const random = createRandom(seed);
  return signal(seconds, () => randomBetween(random, -0.25, 0.25), rate);
}

/** Bursts of 4 kHz under a Hann window, centred on the times given, over a quiet 220 Hz tone. */
export function bursts(
  centres: readonly number[],
  seconds: number,
  burstSeconds = 0.004,
  rate = RATE,
): Float32Array {
  const burst = (since: number): number =>
    Math.abs(since) < burstSeconds / 2
      ? 0.8 * Math.cos((Math.PI * since) / burstSeconds) ** 2 * sine(4000, since)
      : 0;
  return signal(
    seconds,
    (time) => centres.reduce((sum, centre) => sum + burst(time - centre), 0.05 * sine(220, time)),
    rate,
  );
}

export function peakOf(samples: Float32Array): number {
  return samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0);
}

/** The greatest difference between two sounds. A NaN in either makes it NaN. */
export function differenceOf(first: Float32Array, second: Float32Array): number {
  if (first.length !== second.length) return Number.POSITIVE_INFINITY;
  return peakOf(first.map((sample, frame) => sample - second[frame]));
}
