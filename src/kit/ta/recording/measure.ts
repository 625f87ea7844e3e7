export const decibelsOf = (power: number): number => 10 * Math.log10(power);

export function meanOf(values: ArrayLike<number>): number {
  let sum = 0;
  for (let index = 0; index < values.length; index++) sum += values[index];
  return sum / values.length;
}

export function medianOf(values: readonly number[]): number {
  const sorted = Float64Array.from(values).sort();
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export function peakOf(values: ArrayLike<number>): number {
  let peak = 0;
  for (let index = 0; index < values.length; index++)
    peak = Math.max(peak, Math.abs(values[index]));
  return peak;
}

/** The mean square about the mean, since a steady offset is not heard. */
export function powerOf(samples: Float32Array): number {
  const mean = meanOf(samples);
  let sum = 0;
  for (let index = 0; index < samples.length; index++) sum += (samples[index] - mean) ** 2;
  return sum / samples.length;
}

/** The power of each stretch of so many samples. The last may be shorter. */
export function windowPowers(samples: Float32Array, windowLength: number): number[] {
  return Array.from({ length: Math.ceil(samples.length / windowLength) }, (_, index) =>
    powerOf(samples.subarray(index * windowLength, (index + 1) * windowLength)),
  );
}
