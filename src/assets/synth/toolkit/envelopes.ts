import { smoothstep } from '../../../base/math/index.ts';
import { type Curve, traced } from './curves.ts';
import { SAMPLE_RATE, type Stage } from './signal.ts';

export function gain(curve: Curve): Stage {
  return (signal) => {
    const levels = traced(curve, signal.length);
    for (let index = 0; index < signal.length; index++) signal[index] *= levels[index];
    return signal;
  };
}

/** Fades in and out, and leaves the middle alone. */
export function faded(attackSeconds: number, releaseSeconds: number): Stage {
  return (signal) => {
    const attack = Math.min(signal.length, attackSeconds * SAMPLE_RATE);
    const release = Math.min(signal.length, releaseSeconds * SAMPLE_RATE);
    for (let index = 0; index < attack; index++) signal[index] *= smoothstep(0, attack, index);
    for (let index = 0; index < release; index++)
      signal[signal.length - 1 - index] *= smoothstep(0, release, index);
    return signal;
  };
}

/** Starts at once and dies away over the whole signal; the steeper, the sooner. */
export function struck(steepness = 4): Stage {
  return (signal) => {
    const kept = Math.exp(-steepness / signal.length);
    for (let index = 0, level = 1; index < signal.length; index++, level *= kept)
      signal[index] *= level;
    return faded(0.001, (0.3 * signal.length) / SAMPLE_RATE)(signal);
  };
}

/** Rises for this share of the signal, and falls for the rest. */
export function swell(share: number): Stage {
  return (signal) => {
    const seconds = signal.length / SAMPLE_RATE;
    return faded(share * seconds, (1 - share) * seconds)(signal);
  };
}
