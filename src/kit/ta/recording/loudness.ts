// Measures how loud a line is, and brings another to the same level.
import { gainOf } from '../../../base/decibels/index.ts';
import type { Sound } from '../sound/index.ts';
import { GAME_HERTZ, mixDown } from './convert.ts';
import { decibelsOf, meanOf, peakOf, windowPowers } from './measure.ts';

const WINDOW_SECONDS = 0.02;
/** A window that is this far below the loudest is a pause. */
const PAUSE_DECIBELS = 25;
/** A little under full scale, since the game's mixer resamples. */
const CEILING = gainOf(-0.3);
/** Turning a voice's peaks down by more than this is heard as distortion. */
const MOST_LIMITED_DECIBELS = 6;
/** How fast the limiter's gain falls before a peak and recovers after it, in decibels a second. */
const LIMITER = { attack: 2000, release: 200 };
const CLOSE_ENOUGH_DECIBELS = 0.05;
const MOST_TRIES = 12;

/** The RMS level of a sound without its pauses, in decibels from full scale. Silence is -Infinity. */
export function loudnessOf(sound: Sound): number {
  const powers = windowPowers(mixDown(sound), Math.ceil(sound.sampleRate * WINDOW_SECONDS));
  const least = peakOf(powers) * gainOf(-PAUSE_DECIBELS) ** 2;
  const active = powers.filter((power) => power >= least);
  return active.length > 0 ? decibelsOf(meanOf(active)) : -Infinity;
}

/** Applies a gain, and eases it down around each peak that would pass the ceiling. */
function amplified(samples: Float32Array, gain: number): Float32Array {
  const gains = samples.map((sample) => Math.min(gain, CEILING / Math.abs(sample)));
  const [attack, release] = [LIMITER.attack, LIMITER.release].map((it) => gainOf(it / GAME_HERTZ));
  for (let at = 1; at < gains.length; at++)
    gains[at] = Math.min(gains[at], gains[at - 1] * release);
  for (let at = gains.length - 2; at >= 0; at--)
    gains[at] = Math.min(gains[at], gains[at + 1] * attack);
  return samples.map((sample, at) => sample * gains[at]);
}

export interface Levelled {
  readonly samples: Float32Array;
  readonly gainDecibels: number;
  /** The level that was reached. It is under the one that was asked for where peaks forbid that. */
  readonly decibels: number;
}

/** Brings mono sound at the game's rate to a level, as `loudnessOf` measures it. Nothing clips. */
export function matchLevel(given: Float32Array, targetDecibels: number): Levelled {
  const measure = (samples: Float32Array): number =>
    loudnessOf({ sampleRate: GAME_HERTZ, channels: [samples] });
  const mostGain = decibelsOf((CEILING / peakOf(given)) ** 2) + MOST_LIMITED_DECIBELS;
  let result: Levelled = { samples: given, gainDecibels: 0, decibels: measure(given) };
  // Limiting takes some of the gain back, so it is raised until the level is right.
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const gainDecibels = Math.min(mostGain, result.gainDecibels + targetDecibels - result.decibels);
    if (tries > 0 && Math.abs(gainDecibels - result.gainDecibels) < CLOSE_ENOUGH_DECIBELS) break;
    const samples = amplified(given, gainOf(gainDecibels));
    result = { samples, gainDecibels, decibels: measure(samples) };
  }
  return result;
}
