import type { MixedClip } from './mix.ts';

/** A sound, and where it lies in source time. */
export interface StretchClip extends Partial<Omit<MixedClip, 'channels' | 'sampleRate'>> {
  readonly buffer: AudioBuffer;
}

/** Web Audio's own weights: each channel's share of the left and of the right. */
const TO_STEREO: Readonly<Record<number, readonly (readonly number[])[]>> = {
  4: [
    [0.5, 0, 0.5, 0],
    [0, 0.5, 0, 0.5],
  ],
  6: [
    [1, 0, Math.SQRT1_2, 0, Math.SQRT1_2, 0],
    [0, 1, Math.SQRT1_2, 0, 0, Math.SQRT1_2],
  ],
};

/** Checks a clip's placement, and fills in every default. */
export function placeClip({ buffer, ...given }: StretchClip): Omit<MixedClip, 'channels'> {
  const { atSeconds = 0, fromSeconds = 0, gain = 1, speed = 1, loop = false } = given;
  const { fadeInSeconds = 0, fadeOutSeconds = 0 } = given;
  const amounts = { atSeconds, fromSeconds, gain, speed, fadeInSeconds, fadeOutSeconds };
  for (const [key, amount] of Object.entries(amounts)) {
    if (!(amount >= 0 && amount < Infinity)) {
      throw new RangeError(`a clip's ${key} must be 0 or more, not ${amount}`);
    }
  }
  const wholeSeconds = loop ? Infinity : Math.max(0, buffer.duration - fromSeconds) / speed;
  const seconds = Math.min(given.seconds ?? Infinity, wholeSeconds);
  // Fades that would overlap share the clip between them.
  const fadesSeconds = fadeInSeconds + fadeOutSeconds;
  const fit = fadesSeconds > seconds ? seconds / fadesSeconds : 1;
  return {
    ...amounts,
    sampleRate: buffer.sampleRate,
    seconds,
    loop,
    fadeInSeconds: fadeInSeconds * fit,
    fadeOutSeconds: fadeOutSeconds * fit,
  };
}

function copyChannels(buffer: AudioBuffer): Float32Array[] {
  const { numberOfChannels, length } = buffer;
  const sides = TO_STEREO[numberOfChannels];
  if (!sides)
    return [0, 1].slice(0, numberOfChannels).map((side) => buffer.getChannelData(side).slice());
  return sides.map((weights) => {
    const side = new Float32Array(length);
    for (const [channel, weight] of weights.entries()) {
      const samples = buffer.getChannelData(channel);
      for (let frame = 0; frame < length; frame++) side[frame] += weight * samples[frame];
    }
    return side;
  });
}

/**
 * Prepares clips for the audio thread. Each buffer is copied once here, so that thread need not.
 */
export function packClips(clips: readonly StretchClip[]): MixedClip[] {
  const copies = new Map<AudioBuffer, Float32Array[]>();
  return clips.map((clip) => {
    const channels = copies.get(clip.buffer) ?? copyChannels(clip.buffer);
    copies.set(clip.buffer, channels);
    return { ...placeClip(clip), channels };
  });
}
