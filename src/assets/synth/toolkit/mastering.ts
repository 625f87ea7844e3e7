import { lerp } from '../../../base/math/index.ts';
import { faded } from './envelopes.ts';
import { highPass, shelf } from './filters.ts';
import { loudestRms, type Signal, through } from './signal.ts';

const CEILING = 0.89;
const LIMITER_BLOCK_SAMPLES = 64;
/** How much the limiter's gain may change in a block, on its way down and on its way back. */
const LIMITER_ATTACK = 0.1;
const LIMITER_RELEASE = 0.01;
/** A tail is cut where it falls under this share of the sound's loudness. */
const INAUDIBLE = 0.008;

/** The RMS of the loudest stretch, weighted as ears are: less for deep bass, more above 1.5 kHz. */
export function loudnessOf(signal: Signal, seconds: number): number {
  return loudestRms(through(signal.slice(), highPass(80, 0.5), shelf(1500, 1.5)), seconds);
}

/** Multiplies by `level`, but dips smoothly round any peak that would pass the ceiling. */
function amplify(channels: Signal[], level: number): void {
  const { length } = channels[0];
  const blocks = Math.ceil(length / LIMITER_BLOCK_SAMPLES);
  const gains = new Float64Array(blocks).fill(1);
  for (const channel of channels) {
    for (let index = 0; index < length; index++) {
      const size = Math.abs(channel[index]) * level;
      if (size <= CEILING) continue;
      const block = Math.floor(index / LIMITER_BLOCK_SAMPLES);
      for (const edge of [block, (block + 1) % blocks])
        gains[edge] = Math.min(gains[edge], CEILING / size);
    }
  }
  // Twice round, so that a loop's end and start agree.
  for (let step = 0; step < 2 * blocks; step++) {
    const later = (step + 1) % blocks;
    const earlier = blocks - 1 - later;
    gains[later] = Math.min(gains[later], gains[step % blocks] + LIMITER_RELEASE);
    gains[earlier] = Math.min(gains[earlier], gains[(earlier + 1) % blocks] + LIMITER_ATTACK);
  }
  for (const channel of channels) {
    for (let block = 0; block < blocks; block++) {
      const start = block * LIMITER_BLOCK_SAMPLES;
      const count = Math.min(LIMITER_BLOCK_SAMPLES, length - start);
      const from = gains[block] * level;
      const to = gains[(block + 1) % blocks] * level;
      for (let step = 0; step < count; step++)
        channel[start + step] *= lerp(from, to, step / count);
    }
  }
}

function jointLoudness(channels: Signal[], seconds: number): number {
  const each = channels.map((channel) => loudnessOf(channel, seconds));
  return Math.hypot(...each) / Math.sqrt(channels.length);
}

/** Readies a loop: no offset, this loudness over its whole length, and no peak over the ceiling. */
export function masterLoop(channels: Signal[], loudness: number): Signal[] {
  for (const channel of channels) {
    let sum = 0;
    for (let index = 0; index < channel.length; index++) sum += channel[index];
    for (let index = 0; index < channel.length; index++) channel[index] -= sum / channel.length;
  }
  amplify(channels, loudness / jointLoudness(channels, Number.POSITIVE_INFINITY));
  return channels;
}

/** Readies a sound that plays once: this loudness in its loudest stretch, and silent ends. */
export function masterOnce(channels: Signal[], loudness: number, seconds: number): Signal[] {
  const centred = channels.map(highPass(30));
  amplify(centred, loudness / jointLoudness(centred, seconds));
  const isAudible = (value: number): boolean => Math.abs(value) > INAUDIBLE * loudness;
  const length = Math.max(...centred.map((channel) => channel.findLastIndex(isAudible))) + 1;
  return centred.map((channel) => through(channel.slice(0, length), faded(0.0005, 0.008)));
}
