import { createRandom, nextRandom } from '../../../base/math/index.ts';
import { type Curve, traced } from './curves.ts';
import { faded } from './envelopes.ts';
import { SAMPLE_RATE, type Signal, type Stage, samplesIn, silence, through } from './signal.ts';

const TABLE_SIZE = 2048;
const MAX_HARMONICS = 256;
const HIGHEST_HERTZ = 18_000;

/** Gives one cycle, with no more than this many harmonics. */
export type Wave = (harmonics: number) => Signal;

/** A wave from the strength of each harmonic, counted from 1. Cycles are built on first use. */
export function wave(strengthOf: (harmonic: number) => number): Wave {
  const tables: Signal[] = [];
  return (harmonics) => {
    tables[harmonics] ??= cycleOf(strengthOf, harmonics);
    return tables[harmonics];
  };
}

function cycleOf(strengthOf: (harmonic: number) => number, harmonics: number): Signal {
  // One more sample than the cycle, so that reading between the last two needs no wrapping.
  const table = new Float32Array(TABLE_SIZE + 1);
  for (let harmonic = 1; harmonic <= harmonics; harmonic++) {
    const strength = strengthOf(harmonic);
    if (strength !== 0) addSine(table, (2 * Math.PI * harmonic) / TABLE_SIZE, strength, 1);
  }
  return table;
}

/** A sine that keeps a share of its level at each sample, by recurrence, for speed. */
function addSine(target: Signal, radians: number, level: number, kept: number): void {
  const pull = 2 * kept * Math.cos(radians);
  let previous = (-level * Math.sin(radians)) / kept;
  let value = 0;
  for (let index = 0; index < target.length; index++) {
    target[index] += value;
    const next = pull * value - kept * kept * previous;
    previous = value;
    value = next;
  }
}

export const SINE = wave((harmonic) => (harmonic === 1 ? 1 : 0));
export const TRIANGLE = wave((harmonic) => [0, 1, 0, -1][harmonic % 4] / harmonic ** 2);
export const SQUARE = wave((harmonic) => (harmonic % 2) / harmonic);
export const SAW = wave((harmonic) => 0.6 / harmonic);
export const PULSE = wave((harmonic) => Math.sin(harmonic * Math.PI * 0.22) / harmonic);

function readCycle(table: Signal, cycles: number): number {
  const place = (cycles - Math.floor(cycles)) * TABLE_SIZE;
  const index = place & (TABLE_SIZE - 1);
  return table[index] + (table[index + 1] - table[index]) * (place - Math.floor(place));
}

/** An oscillator that cannot alias: it has only the harmonics that fit at its highest pitch. */
export function tone(shape: Wave, hertz: Curve, seconds: number, ...stages: Stage[]): Signal {
  const signal = traced(hertz, samplesIn(seconds));
  let highest = HIGHEST_HERTZ / MAX_HARMONICS;
  for (let index = 0; index < signal.length; index += 8) highest = Math.max(highest, signal[index]);
  // In half octaves, so that a few tables serve every pitch.
  const halfOctaves = Math.floor(2 * Math.log2(HIGHEST_HERTZ / highest));
  const table = shape(Math.floor(2 ** (halfOctaves / 2)));
  for (let index = 0, cycles = 0; index < signal.length; index++) {
    const step = signal[index] / SAMPLE_RATE;
    signal[index] = readCycle(table, cycles);
    cycles += step;
  }
  return through(signal, ...stages);
}

/** A sine whose phase is pushed `depth` radians by another, at `ratio` times its pitch. */
export function fm(
  hertz: number,
  ratio: number,
  depth: Curve,
  seconds: number,
  ...stages: Stage[]
): Signal {
  const signal = traced(depth, samplesIn(seconds));
  const sine = SINE(1);
  for (let index = 0; index < signal.length; index++) {
    const cycles = (index * hertz) / SAMPLE_RATE;
    const push = (signal[index] / (2 * Math.PI)) * readCycle(sine, cycles * ratio);
    signal[index] = readCycle(sine, cycles + push);
  }
  return through(signal, ...stages);
}

/** White noise. Its length is its seed. */
export function noise(seconds: number, ...stages: Stage[]): Signal {
  const signal = silence(seconds);
  const random = createRandom(signal.length);
  for (let index = 0; index < signal.length; index++) signal[index] = 2 * nextRandom(random) - 1;
  return through(signal, ...stages);
}

/** Sparse clicks of uneven strength: once filtered, gravel, fire or fizz. */
export function crackle(perSecond: number, seconds: number, ...stages: Stage[]): Signal {
  const signal = silence(seconds);
  const random = createRandom(signal.length + perSecond);
  for (let click = 0; click < perSecond * seconds; click++)
    signal[Math.floor(nextRandom(random) * signal.length)] = (2 * nextRandom(random) - 1) ** 3;
  return through(signal, ...stages);
}

/** The partials of a struck object: each one's pitch, level and life, relative to the whole. */
export type Material = readonly (readonly [ratio: number, level: number, life: number])[];

export function ring(
  material: Material,
  hertz: number,
  seconds: number,
  ...stages: Stage[]
): Signal {
  const signal = silence(seconds);
  for (const [ratio, level, life] of material) {
    if (hertz * ratio > HIGHEST_HERTZ) continue;
    const samples = life * signal.length;
    const radians = (2 * Math.PI * hertz * ratio) / SAMPLE_RATE;
    addSine(signal.subarray(0, 3 * samples), radians, level, Math.exp(-4.5 / samples));
  }
  return through(signal, faded(0.001, 0.2 * seconds), ...stages);
}

/** A Karplus-Strong string. Brightness, from 0 to 1, is the hardness of the pick. */
export function pluck(
  hertz: number,
  brightness: number,
  seconds: number,
  ...stages: Stage[]
): Signal {
  const signal = silence(seconds);
  // The averaging adds half a sample to the period, and an all-pass filter the fraction left over.
  const period = SAMPLE_RATE / hertz - 0.5;
  const whole = Math.floor(period - 0.3);
  const tuning = (1 - (period - whole)) / (1 + (period - whole));
  const string = new Float32Array(whole);
  // The pick is a few harmonics, not noise, so that every note has the same colour and no offset.
  for (let harmonic = 1; harmonic < Math.min(40, whole / 3); harmonic++) {
    const level = Math.sin(harmonic * 0.45) / harmonic ** (2 - 1.5 * brightness);
    addSine(string, (2 * Math.PI * harmonic) / whole, level, 1);
  }
  for (let index = 0, last = 0, lastMean = 0, tuned = 0; index < signal.length; index++) {
    const value = string[index % whole];
    const mean = (value + last) / 2;
    tuned = tuning * (mean - tuned) + lastMean;
    string[index % whole] = tuned;
    signal[index] = value;
    last = value;
    lastMean = mean;
  }
  return through(signal, ...stages);
}
