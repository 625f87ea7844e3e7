import type { SampleSource } from '../index.ts';

/** A sound laid on the source's time line. */
export interface MixedClip {
  readonly channels: readonly Float32Array[];
  readonly sampleRate: number;
  readonly atSeconds: number;
  /** How long it lasts on the time line. Infinite for a loop with no end. */
  readonly seconds: number;
  readonly fromSeconds: number;
  readonly gain: number;
  readonly speed: number;
  readonly loop: boolean;
  readonly fadeInSeconds: number;
  readonly fadeOutSeconds: number;
}

export const CHANNEL_COUNT = 2;

/** The share of its gain that a clip has, some way into it. */
export function fadeAt(
  clip: Pick<MixedClip, 'seconds' | 'fadeInSeconds' | 'fadeOutSeconds'>,
  seconds: number,
): number {
  const rising = seconds < clip.fadeInSeconds ? seconds / clip.fadeInSeconds : 1;
  const left = Math.max(0, clip.seconds - seconds);
  return Math.min(rising, left < clip.fadeOutSeconds ? left / clip.fadeOutSeconds : 1);
}

function sampleAt(samples: Float32Array, index: number, loop: boolean): number {
  if (index >= 0 && index < samples.length) return samples[index];
  return loop ? samples[(index + samples.length) % samples.length] : 0;
}

function addClip(
  into: Float32Array,
  samples: Float32Array,
  clip: MixedClip,
  sampleRate: number,
  framesIn: number,
  frameCount: number,
): void {
  const step = (clip.speed * clip.sampleRate) / sampleRate;
  const skipped = Math.round(clip.fromSeconds * clip.sampleRate);
  const end = Math.min(frameCount, Math.round(clip.seconds * sampleRate) - framesIn);
  for (let frame = Math.max(0, -framesIn); frame < end; frame++) {
    const position = skipped + (framesIn + frame) * step;
    const index = Math.floor(position);
    const share = position - index;
    const before = sampleAt(samples, index - 1, clip.loop);
    const from = sampleAt(samples, index, clip.loop);
    const to = sampleAt(samples, index + 1, clip.loop);
    const after = sampleAt(samples, index + 2, clip.loop);
    // A Catmull-Rom curve, which at a whole position is the sample itself.
    const cubic = 3 * (from - to) + after - before;
    const square = 2 * before - 5 * from + 4 * to - after;
    const value = from + 0.5 * share * (to - before + share * (square + share * cubic));
    into[frame] += value * clip.gain * fadeAt(clip, (framesIn + frame) / sampleRate);
  }
}

/** Clips mixed to stereo in source time, as they are read. A mono clip goes to both sides. */
export function mixSource(clips: readonly MixedClip[], sampleRate: number): SampleSource {
  return {
    channelCount: CHANNEL_COUNT,
    read(startFrame, into, frameCount): void {
      for (let channel = 0; channel < CHANNEL_COUNT; channel++) {
        into[channel].fill(0, 0, frameCount);
        for (let index = 0; index < clips.length; index++) {
          const clip = clips[index];
          const samples = clip.channels[Math.min(channel, clip.channels.length - 1)];
          const framesIn = startFrame - Math.round(clip.atSeconds * sampleRate);
          addClip(into[channel], samples, clip, sampleRate, framesIn, frameCount);
        }
      }
    },
  };
}
