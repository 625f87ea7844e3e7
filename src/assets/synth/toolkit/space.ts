import { DENORMAL_GUARD } from './filters.ts';
import { addInto, extended, SAMPLE_RATE, type Signal, type Stage, samplesIn } from './signal.ts';

/** Primes, so that the echoes of one comb seldom land on those of another. */
const COMB_SAMPLES = [
  [1187, 1361, 1543, 1733, 1949, 2179],
  [1229, 1409, 1601, 1789, 2003, 2111],
];
const DIFFUSER_SAMPLES = [
  [557, 337, 131],
  [593, 311, 149],
];

/** Adds repeats of `source`, each duller than the last. */
function addRepeats(
  target: Signal,
  source: Signal,
  delaySamples: number,
  feedback: number,
  level: number,
): void {
  const line = new Float32Array(delaySamples);
  for (let index = 0, place = 0, dulled = 0; index < source.length; index++) {
    const value = line[place];
    dulled += 0.6 * (value - dulled);
    line[place] = source[index] + DENORMAL_GUARD + dulled * feedback;
    target[index] += value * level;
    if (++place === delaySamples) place = 0;
  }
}

function diffuse(signal: Signal, delaySamples: number): void {
  const line = new Float32Array(delaySamples);
  for (let index = 0, place = 0; index < signal.length; index++) {
    const fed = signal[index] + 0.6 * line[place];
    signal[index] = line[place] - 0.6 * fed;
    line[place] = fed;
    if (++place === delaySamples) place = 0;
  }
}

/** The echoes alone, as long as the source. */
export function echoOf(source: Signal, delaySeconds: number, feedback: number): Signal {
  const echoes = new Float32Array(source.length);
  addRepeats(echoes, source, samplesIn(delaySeconds), feedback, 1);
  return echoes;
}

/** Schroeder reverberation alone, as long and about as loud as the source. Sides are 0 and 1. */
export function reverbOf(source: Signal, decaySeconds: number, side = 0): Signal {
  const reverb = new Float32Array(source.length);
  const combs = COMB_SAMPLES[side];
  for (const samples of combs) {
    const feedback = 0.001 ** (samples / SAMPLE_RATE / decaySeconds);
    addRepeats(reverb, source, samples, feedback, Math.sqrt((1 - feedback ** 2) / combs.length));
  }
  for (const samples of DIFFUSER_SAMPLES[side]) diffuse(reverb, samples);
  return reverb;
}

/** Puts a signal in a room, and lengthens it for the tail. */
export function room(level: number, decaySeconds: number): Stage {
  return (signal) => {
    const dry = extended(signal, samplesIn(decaySeconds));
    return addInto(dry, reverbOf(dry, decaySeconds), level);
  };
}
