import { viewOf } from '../source.ts';
import { UNKNOWN_SIZE } from './chunks.ts';
import type { SoundLayout } from './layout.ts';
import { turnedDown } from './level.ts';
import { checkShape, clampSample, countFrames, type Sound } from './sound.ts';
import { FORMAT_TAGS } from './wave-format.ts';

const BYTES_PER_SAMPLE = { pcm8: 1, pcm16: 2, pcm24: 3, pcm32: 4, float32: 4 } as const;

export type SampleFormat = keyof typeof BYTES_PER_SAMPLE;

/** A WAV file to write: `wavHeader`, then `encodeFrames` for each block, then `wavTrailer`. */
export interface WavPlan {
  readonly sampleRate: number;
  readonly channelCount: number;
  readonly frameCount: number;
  readonly sampleFormat: SampleFormat;
  /** As in `SoundLayout`. Written only for more than two channels. */
  readonly speakerMask?: number;
}

/**
 * A PCM WAV file. With one or two channels, it is one that the game plays. A sound that passes full
 * scale is turned down to fit.
 */
export function encodeWav(sound: Sound, bitsPerSample: 8 | 16 = 16): Uint8Array {
  const { sampleRate, channels } = sound;
  const plan: WavPlan = {
    sampleRate,
    channelCount: channels.length,
    frameCount: countFrames(channels),
    sampleFormat: `pcm${bitsPerSample}`,
  };
  const header = wavHeader(plan);
  const file = new Uint8Array(header.length + dataBytesOf(plan) + wavTrailer(plan).length);
  file.set(header);
  interleave(turnedDown(channels), plan.sampleFormat, file.subarray(header.length));
  return file;
}

/** The smallest format that keeps a file's decoded samples. */
export function sampleFormatFor({ coding, bitsPerSample }: SoundLayout): SampleFormat {
  if (coding.codec === 'float') return 'float32';
  if (coding.codec !== 'pcm' && coding.codec !== 'pcm-low-24') return 'pcm16';
  if (bitsPerSample <= 16) return bitsPerSample <= 8 ? 'pcm8' : 'pcm16';
  return bitsPerSample <= 24 ? 'pcm24' : 'pcm32';
}

/** All that comes before the samples. A file too large for RIFF's 4 GiB becomes RF64. */
export function wavHeader(plan: WavPlan): Uint8Array {
  const { frameCount } = plan;
  checkShape(plan.sampleRate, plan.channelCount);
  const dataBytes = dataBytesOf(plan);
  if (!Number.isInteger(frameCount) || frameCount < 0 || !Number.isSafeInteger(dataBytes)) {
    throw new RangeError(`cannot write ${frameCount} frames of ${plan.sampleFormat}`);
  }
  const chunks = chunk('fmt ', formatFields(plan));
  if (plan.sampleFormat === 'float32') {
    chunks.push(...chunk('fact', integer(Math.min(frameCount, UNKNOWN_SIZE), 4)));
  }
  const riffBytes = 4 + chunks.length + 8 + dataBytes + (dataBytes % 2);
  const sized = (id: string, size: number): number[] => [...ascii(id), ...integer(size, 4)];
  if (riffBytes < UNKNOWN_SIZE) {
    const start = [...sized('RIFF', riffBytes), ...ascii('WAVE')];
    return Uint8Array.from([...start, ...chunks, ...sized('data', dataBytes)]);
  }
  const sizesChunkBytes = 36;
  const sizes = [riffBytes + sizesChunkBytes, dataBytes, frameCount];
  return Uint8Array.from([
    ...sized('RF64', UNKNOWN_SIZE),
    ...ascii('WAVE'),
    ...chunk('ds64', [...sizes.flatMap((size) => integer(size, 8)), ...integer(0, 4)]),
    ...chunks,
    ...sized('data', UNKNOWN_SIZE),
  ]);
}

/** All that comes after the samples: a pad byte, if they take an odd number. */
export function wavTrailer(plan: WavPlan): Uint8Array {
  return new Uint8Array(dataBytesOf(plan) % 2);
}

/** A block of frames, clamped to full scale and rounded to the nearest step, with no dither. */
export function encodeFrames(channels: readonly Float32Array[], format: SampleFormat): Uint8Array {
  const bytes = new Uint8Array(countFrames(channels) * channels.length * BYTES_PER_SAMPLE[format]);
  interleave(channels, format, bytes);
  return bytes;
}

function dataBytesOf({ frameCount, channelCount, sampleFormat }: WavPlan): number {
  return frameCount * channelCount * BYTES_PER_SAMPLE[sampleFormat];
}

/** What follows the format tag in the GUID of an extensible format. */
const GUID_TAIL = [0, 0, 0, 0, 0x10, 0, 0x80, 0, 0, 0xaa, 0, 0x38, 0x9b, 0x71];

function formatFields(plan: WavPlan): number[] {
  const { sampleRate, channelCount, sampleFormat, speakerMask = 0 } = plan;
  const bytesPerFrame = channelCount * BYTES_PER_SAMPLE[sampleFormat];
  const bits = integer(BYTES_PER_SAMPLE[sampleFormat] * 8, 2);
  const tag = integer(sampleFormat === 'float32' ? FORMAT_TAGS.float : FORMAT_TAGS.pcm, 2);
  const shape = [
    ...integer(channelCount, 2),
    ...integer(sampleRate, 4),
    ...integer(sampleRate * bytesPerFrame, 4),
    ...integer(bytesPerFrame, 2),
    ...bits,
  ];
  // More programs read the plain form, so the extensible one is kept for what only it can say.
  if (channelCount <= 2 || speakerMask === 0) {
    return [...tag, ...shape, ...(sampleFormat === 'float32' ? integer(0, 2) : [])];
  }
  const extension = [...bits, ...integer(speakerMask, 4), ...tag, ...GUID_TAIL];
  const extensible = integer(FORMAT_TAGS.extensible, 2);
  return [...extensible, ...shape, ...integer(extension.length, 2), ...extension];
}

function chunk(id: string, body: readonly number[]): number[] {
  return [...ascii(id), ...integer(body.length, 4), ...body];
}

function ascii(text: string): number[] {
  return Array.from(text, (character) => character.charCodeAt(0));
}

function integer(value: number, byteCount: number): number[] {
  return Array.from({ length: byteCount }, (_, place) => Math.floor(value / 256 ** place) % 256);
}

function interleave(
  channels: readonly Float32Array[],
  format: SampleFormat,
  bytes: Uint8Array,
): void {
  const width = BYTES_PER_SAMPLE[format];
  for (const [channel, samples] of channels.entries()) {
    WRITERS[format](samples, viewOf(bytes.subarray(channel * width)), width * channels.length);
  }
}

/** Scales as the decoder does, so that a decoded sample is written back unchanged. */
function quantise(sample: number, fullScale: number): number {
  const level = Math.floor(clampSample(sample) * fullScale + 0.5);
  return level < fullScale ? level : fullScale - 1;
}

type ChannelWriter = (samples: Float32Array, view: DataView, stride: number) => void;

/** A loop for each format, so that none of them branches on it. */
const WRITERS: Record<SampleFormat, ChannelWriter> = {
  pcm8(samples, view, stride): void {
    for (let frame = 0; frame < samples.length; frame++) {
      view.setUint8(frame * stride, quantise(samples[frame], 0x80) + 0x80);
    }
  },
  pcm16(samples, view, stride): void {
    for (let frame = 0; frame < samples.length; frame++) {
      view.setInt16(frame * stride, quantise(samples[frame], 0x8000), true);
    }
  },
  pcm24(samples, view, stride): void {
    for (let frame = 0; frame < samples.length; frame++) {
      const level = quantise(samples[frame], 0x80_0000);
      view.setUint8(frame * stride, level);
      view.setInt16(frame * stride + 1, level >> 8, true);
    }
  },
  pcm32(samples, view, stride): void {
    for (let frame = 0; frame < samples.length; frame++) {
      view.setInt32(frame * stride, quantise(samples[frame], 0x8000_0000), true);
    }
  },
  float32(samples, view, stride): void {
    for (let frame = 0; frame < samples.length; frame++) {
      view.setFloat32(frame * stride, clampSample(samples[frame]), true);
    }
  },
};
