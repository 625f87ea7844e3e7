import { InputError } from '../../../base/text/index.ts';

export const RECORDING_LIMITS = {
  bytes: 256_000_000,
  seconds: 15 * 60,
  /** Over all channels: 512 MiB of floats, which holds 15 minutes of stereo at 48 kHz. */
  samples: 2 ** 27,
  leastHertz: 1000,
} as const;

export function checkLength(frameCount: number, channelCount: number, sampleRate: number): void {
  const { seconds, samples } = RECORDING_LIMITS;
  if (frameCount > seconds * sampleRate)
    throw new InputError(`the recording is over the limit of ${seconds / 60} minutes; shorten it`);
  if (frameCount * channelCount > samples)
    throw new InputError(`the recording has over ${samples} samples; shorten it or lower its rate`);
}
