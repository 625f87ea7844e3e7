// What the benchmark and the tests measure in one channel of stretched sound.
import { Fft, hannWindow } from '../../src/kit/stretch/fft.ts';

const decibels = (powerRatio: number): number => 10 * Math.log10(powerRatio);
const sumOf = (values: Float64Array): number => values.reduce((sum, value) => sum + value, 0);

export function levelDecibels(samples: Float32Array): number {
  return decibels(samples.reduce((sum, sample) => sum + sample * sample, 0) / samples.length);
}

export function middle(samples: Float32Array, frameCount: number): Float32Array {
  const start = Math.max(0, (samples.length - frameCount) >> 1);
  return samples.subarray(start, start + frameCount);
}

const ffts = new Map<number, Fft>();

/** Under a Hann window, padded with zeros to `size`. */
function powerSpectrum(samples: Float32Array, size: number, window: Float64Array): Float64Array {
  const fft = ffts.get(size) ?? new Fft(size);
  ffts.set(size, fft);
  const padded = new Float32Array(size);
  padded.set(samples.map((sample, frame) => sample * window[frame]));
  const spectrum = new Float64Array(size + 2);
  fft.forward(padded, 0, new Float64Array(size).fill(1), spectrum);
  return new Float64Array(size / 2).map(
    (_, bin) => spectrum[2 * bin] ** 2 + spectrum[2 * bin + 1] ** 2,
  );
}

function middleSpectrum(samples: Float32Array, rate: number): [Float64Array, number] {
  const second = middle(samples, rate);
  const size = 2 ** Math.ceil(Math.log2(4 * rate));
  return [powerSpectrum(second, size, hannWindow(second.length)), rate / size];
}

/** From a note to the strongest frequency of the middle second. */
export function centsOff(samples: Float32Array, rate: number, hertz: number): number {
  const [powers, hertzPerBin] = middleSpectrum(samples, rate);
  const top = powers.reduce((best, power, bin) => (power > powers[best] ? bin : best), 1);
  const [below, at, above] = [-1, 0, 1].map((step) => Math.log(powers[top + step]));
  const found = (top + (below - above) / (2 * (below - 2 * at + above))) * hertzPerBin;
  return Math.abs(1200 * Math.log2(found / hertz));
}

/** The energy within 5 Hz of the notes against all other energy, over the middle second. */
export function purityDecibels(
  samples: Float32Array,
  rate: number,
  notes: readonly number[],
): number {
  const [powers, hertzPerBin] = middleSpectrum(samples, rate);
  const isNear = (bin: number): boolean =>
    notes.some((hertz) => Math.abs(bin * hertzPerBin - hertz) <= 5);
  const near = sumOf(powers.filter((_, bin) => isNear(bin)));
  return decibels(near / sumOf(powers.filter((_, bin) => !isNear(bin))));
}

export interface Burst {
  /** The centre of its energy. */
  readonly seconds: number;
  /** From 5% of its energy to 95%. */
  readonly widthSeconds: number;
  readonly energy: number;
  /** The part within 10 ms of the expected time. */
  readonly energyOnTime: number;
}

/**
 * All the high-passed energy that is nearer to each expected time than to any other, so that an echo
 * or a smear anywhere counts against a burst.
 */
export function findBursts(
  samples: Float32Array,
  rate: number,
  expected: readonly number[],
): Burst[] {
  const powers = highPassedPowers(samples, rate);
  // The tone's own start and end are not bursts.
  const margin = (expected[0] * rate) / 2;
  return expected.map((seconds, index) => {
    const halfway = (other: number): number => ((seconds + other) / 2) * rate;
    const start = Math.round(index > 0 ? halfway(expected[index - 1]) : margin);
    const isLast = index === expected.length - 1;
    const end = Math.round(halfway(isLast ? samples.length / rate : expected[index + 1]));
    const part = powers.subarray(start, end);
    const energy = sumOf(part);
    const frameAtShare = (share: number): number => {
      let sum = 0;
      return part.findIndex((power) => {
        sum += power;
        return sum >= share * energy;
      });
    };
    return {
      seconds: (start + sumOf(part.map((power, frame) => power * frame)) / energy) / rate,
      widthSeconds: (frameAtShare(0.95) - frameAtShare(0.05)) / rate,
      energy,
      energyOnTime: sumOf(powers.subarray((seconds - 0.01) * rate, (seconds + 0.01) * rate)),
    };
  });
}

/** A second difference, which is symmetric and so has no delay. It takes 42 dB off 220 Hz. */
function highPassedPowers(samples: Float32Array, rate: number): Float64Array {
  const lag = Math.max(1, Math.round(rate / 8000));
  return new Float64Array(samples.length).map((_, frame) => {
    if (frame < lag || frame + lag >= samples.length) return 0;
    return ((2 * samples[frame] - samples[frame - lag] - samples[frame + lag]) / 4) ** 2;
  });
}

/**
 * The squared difference of 2048-point magnitude spectra, up to 9 kHz, of the source at each time
 * and the output at the time that it maps to, against the source's energy.
 */
export function spectralErrorDecibels(
  source: Float32Array,
  output: Float32Array,
  rate: number,
  dilation: number,
): number {
  const size = 2048;
  const window = hannWindow(size);
  const binCount = Math.min(size / 2, Math.floor((9000 * size) / rate));
  const around = (samples: Float32Array, centre: number): Float64Array =>
    powerSpectrum(samples.subarray(centre - size / 2, centre + size / 2), size, window);
  const margin = Math.ceil(size / 2 / Math.min(1, dilation));
  let error = 0;
  let energy = 0;
  for (let centre = margin; centre < source.length - margin; centre += 250) {
    const wanted = around(source, centre);
    const found = around(output, Math.round(centre * dilation));
    for (let bin = 0; bin < binCount; bin++) {
      error += (Math.sqrt(found[bin]) - Math.sqrt(wanted[bin])) ** 2;
      energy += wanted[bin];
    }
  }
  return decibels(error / energy);
}
