import { cos, sin } from '../../base/math/index.ts';
import type { Peaks } from './peaks.ts';

/** The grains that it takes to turn any rotation back to none. Fewer would bend low notes more. */
export const SETTLING_GRAINS = 12;
const SETTLING_COS = cos(Math.PI / (SETTLING_GRAINS - 2));
const SETTLING_SIN = sin(Math.PI / (SETTLING_GRAINS - 2));

// Rotations are complex numbers of length 1, kept as pairs of real and imaginary parts.

export function clearRotations(rotations: Float64Array): void {
  for (let at = 0; at < rotations.length; at++) rotations[at] = 1 - (at & 1);
}

/**
 * Writes two complex numbers for each of `now`'s peaks, summed over the channels. The angle of the
 * first turns `from` into `to` at the peak's top. The second takes in the bins on both sides too.
 */
export function compare(
  from: Peaks,
  to: Peaks,
  { tops, count, powers }: Peaks,
  atTops: Float64Array,
  aroundTops: Float64Array,
): void {
  const end = 2 * (powers.length - 1);
  atTops.fill(0, 0, 2 * count);
  aroundTops.fill(0, 0, 2 * count);
  for (let channel = 0; channel < from.spectra.length; channel++) {
    const old = from.spectra[channel];
    const bins = to.spectra[channel];
    for (let region = 0; region < count; region++) {
      const top = 2 * tops[region];
      let realSum = 0;
      let imaginarySum = 0;
      for (let at = Math.max(top - 2, 0); at <= Math.min(top + 2, end); at += 2) {
        const toReal = bins[at];
        const toImaginary = bins[at | 1];
        const fromReal = old[at];
        const fromImaginary = old[at | 1];
        const real = toReal * fromReal + toImaginary * fromImaginary;
        const imaginary = toImaginary * fromReal - toReal * fromImaginary;
        realSum += real;
        imaginarySum += imaginary;
        if (at !== top) continue;
        atTops[2 * region] += real;
        atTops[2 * region + 1] += imaginary;
      }
      aroundTops[2 * region] += realSum;
      aroundTops[2 * region + 1] += imaginarySum;
    }
  }
}

/** Turns one complex number by another. */
export function turn(
  numbers: Float64Array,
  index: number,
  by: Float64Array,
  byIndex: number,
): void {
  const real = numbers[2 * index];
  const imaginary = numbers[2 * index + 1];
  numbers[2 * index] = real * by[2 * byIndex] - imaginary * by[2 * byIndex + 1];
  numbers[2 * index + 1] = real * by[2 * byIndex + 1] + imaginary * by[2 * byIndex];
}

/**
 * Scales the first `count` numbers to length 1. `isSettling` also turns each a step towards no
 * rotation.
 */
export function normalise(numbers: Float64Array, count: number, isSettling: boolean): void {
  for (let at = 0; at < 2 * count; at += 2) {
    const length = Math.sqrt(numbers[at] * numbers[at] + numbers[at + 1] * numbers[at + 1]);
    const real = numbers[at] / length;
    const imaginary = numbers[at + 1] / length;
    if (length === 0 || (isSettling && real >= SETTLING_COS)) {
      numbers[at] = 1;
      numbers[at + 1] = 0;
    } else if (isSettling) {
      const back = imaginary > 0 ? -SETTLING_SIN : SETTLING_SIN;
      numbers[at] = real * SETTLING_COS - imaginary * back;
      numbers[at + 1] = real * back + imaginary * SETTLING_COS;
    } else {
      numbers[at] = real;
      numbers[at + 1] = imaginary;
    }
  }
}
