import { InputError } from '../../../base/text/index.ts';
import { decodeAdpcmBlock } from './adpcm.ts';
import { type ByteReader, readerOf } from './bytes.ts';
import { type AdpcmCoding, isAdpcm, type SoundLayout } from './layout.ts';
import { overloadOf, turnedDown } from './level.ts';
import { readSoundLayout } from './read-layout.ts';
import { decodeSamples } from './samples.ts';
import { SOUND_LIMITS, type Sound } from './sound.ts';

export interface DecodedSound extends Sound {
  /** Only where floats passed full scale: how far the whole sound was turned down to fit. */
  readonly loweredDecibels?: number;
}

/** Decodes a WAV, DIGI or raw sound. The first bytes decide which it is, as they do in the game. */
export function decodeSound(bytes: Uint8Array): DecodedSound {
  const read = readerOf(bytes);
  const layout = readSoundLayout(read, bytes.length);
  const channels = decodeFrames(read, layout, 0, layout.frameCount);
  const overload = layout.coding.codec === 'float' ? overloadOf(channels) : 1;
  return {
    sampleRate: layout.sampleRate,
    channels: turnedDown(channels, overload),
    ...(overload > 1 && { loweredDecibels: 20 * Math.log10(overload) }),
  };
}

/**
 * Decodes a range of frames with one read. The channels are shorter where the sound ends first.
 * Floats may pass full scale, since only the whole sound shows how far to turn them down.
 */
export function decodeFrames(
  read: ByteReader,
  layout: SoundLayout,
  firstFrame: number,
  frameCount: number,
): Float32Array[] {
  if (![firstFrame, frameCount].every((count) => Number.isInteger(count) && count >= 0)) {
    throw new RangeError(`cannot decode ${frameCount} frames from frame ${firstFrame}`);
  }
  const { coding, channelCount } = layout;
  const length = Math.max(0, Math.min(frameCount, layout.frameCount - firstFrame));
  if (length * channelCount > SOUND_LIMITS.decodedSamples) {
    throw new InputError(
      `the sound has over ${SOUND_LIMITS.decodedSamples} samples, too many to hold at once; ` +
        'split it or lower its rate',
    );
  }
  const channels = Array.from({ length: channelCount }, () => new Float32Array(length));
  if (length === 0) return channels;
  if (isAdpcm(coding)) {
    decodeBlocks(read, layout, coding, firstFrame, channels);
  } else {
    const stride = coding.bytesPerSample * channelCount;
    const bytes = readData(read, layout, firstFrame * stride, length * stride);
    for (const [channel, samples] of channels.entries()) {
      decodeSamples(coding, bytes.subarray(channel * coding.bytesPerSample), stride, samples);
    }
  }
  return channels;
}

function decodeBlocks(
  read: ByteReader,
  layout: SoundLayout,
  coding: AdpcmCoding,
  firstFrame: number,
  channels: readonly Float32Array[],
): void {
  const { bytesPerBlock, framesPerBlock } = coding;
  const endFrame = firstFrame + channels[0].length;
  const firstBlock = Math.floor(firstFrame / framesPerBlock);
  const blockCount = Math.ceil(endFrame / framesPerBlock) - firstBlock;
  const bytes = readData(read, layout, firstBlock * bytesPerBlock, blockCount * bytesPerBlock);
  const scratch = new Float32Array(Math.min(framesPerBlock, endFrame));
  for (let index = 0; index < blockCount; index++) {
    const block = bytes.subarray(index * bytesPerBlock, (index + 1) * bytesPerBlock);
    const blockFrame = (firstBlock + index) * framesPerBlock;
    const decoded = scratch.subarray(0, endFrame - blockFrame);
    const wanted = decoded.subarray(Math.max(0, firstFrame - blockFrame));
    for (const [channel, samples] of channels.entries()) {
      decodeAdpcmBlock(coding, block, channel, channels.length, decoded);
      samples.set(wanted, Math.max(0, blockFrame - firstFrame));
    }
  }
}

function readData(
  read: ByteReader,
  layout: SoundLayout,
  offset: number,
  length: number,
): Uint8Array {
  const expected = Math.min(length, layout.dataBytes - offset);
  const bytes = read(layout.dataOffset + offset, expected);
  if (bytes.length >= expected) return bytes;
  throw new InputError('the file got shorter while it was read; try again once it is written');
}
