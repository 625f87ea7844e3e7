import { clamp } from '../../base/math/index.ts';

/** The sample rates that every browser accepts for a buffer. */
const BUFFER_HERTZ = { least: 8000, most: 96_000 };

/**
 * Copies samples into an `AudioBuffer`. If a browser might refuse their sample rate, the buffer gets
 * the nearest safe one, and `playbackRate` makes up the difference.
 */
export function toAudioBuffer(
  channels: readonly Float32Array[],
  sampleRate: number,
): { buffer: AudioBuffer; playbackRate: number } {
  const buffer = new AudioBuffer({
    length: Math.max(1, channels[0].length),
    numberOfChannels: channels.length,
    sampleRate: clamp(sampleRate, BUFFER_HERTZ.least, BUFFER_HERTZ.most),
  });
  for (const [index, samples] of channels.entries()) buffer.getChannelData(index).set(samples);
  return { buffer, playbackRate: sampleRate / buffer.sampleRate };
}
