import { InputError } from '../../../base/text/index.ts';

/** Samples from -1 to 1, in channels of equal length. */
export interface Sound {
  readonly sampleRate: number;
  readonly channels: readonly Float32Array[];
}

export const SOUND_LIMITS = {
  channels: 256,
  sampleRate: 3_072_000,
  /** Chunks that are passed in search of a WAV file's format and samples. */
  chunks: 10_000,
  /** Over all channels, in one call: 2 GiB of floats, or 93 minutes of stereo at 48 kHz. */
  decodedSamples: 2 ** 29,
} as const;

export function checkShape(sampleRate: number, channelCount: number): void {
  const check = (value: number, limit: number, what: string): void => {
    if (Number.isInteger(value) && value >= 1 && value <= limit) return;
    throw new InputError(`the ${what} is ${value}; it must be a whole number from 1 to ${limit}`);
  };
  check(channelCount, SOUND_LIMITS.channels, 'channel count');
  check(sampleRate, SOUND_LIMITS.sampleRate, 'sample rate');
}

export function countFrames(channels: readonly Float32Array[]): number {
  const frameCount = channels[0]?.length ?? 0;
  if (channels.some((channel) => channel.length !== frameCount)) {
    throw new InputError('the channels differ in length; pad the shorter ones with silence');
  }
  return frameCount;
}

/** The mean of the channels. A mono sound is returned as it is. */
export function toMono(sound: Sound): Sound {
  const { sampleRate, channels } = sound;
  if (channels.length === 1) return sound;
  const mono = new Float32Array(countFrames(channels));
  for (let frame = 0; frame < mono.length; frame++) {
    let sum = 0;
    for (const channel of channels) sum += channel[frame];
    mono[frame] = sum / channels.length;
  }
  return { sampleRate, channels: [mono] };
}

/** Into -1 to 1, with silence for what is not a number. */
export function clampSample(sample: number): number {
  if (sample >= -1) return Math.min(sample, 1);
  return sample < -1 ? -1 : 0;
}
