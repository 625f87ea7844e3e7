import { statSync } from 'node:fs';
import { onFile, readFile, readRange } from '../../base/files/index.ts';
import { InputError, inFile } from '../../base/text/index.ts';
import { arraySource, type SampleSource } from '../../kit/stretch/index.ts';
import {
  type ByteReader,
  decodeFrames,
  overloadOf,
  readSoundLayout,
  type SoundLayout,
  turnedDown,
} from '../../kit/ta/index.ts';

/** A pipe cannot be read twice, so it is held in memory. */
const MOST_PIPED_BYTES = 1e9;
/** The stretcher's memory grows with rate times channels. This is 256 channels at 48 kHz. */
const MOST_SAMPLES_PER_SECOND = 12_288_000;
const SAMPLES_PER_READ = 1 << 17;

export interface WavSource extends SampleSource {
  readonly layout: SoundLayout;
  /** What every sample is divided by, because the file's floats pass full scale. Otherwise 1. */
  readonly overload: number;
}

/** Decodes a file a piece at a time, as it is read. */
export function openWavSource(file: string): WavSource {
  const { read, byteCount } = openBytes(file);
  const layout = inFile(file, () => checked(readSoundLayout(read, byteCount)));
  const { channelCount } = layout;
  const framesPerRead = Math.ceil(SAMPLES_PER_READ / channelCount);
  const decode = (first: number, count: number): Float32Array[] =>
    inFile(file, () => decodeFrames(read, layout, first, count));
  let overload = 1;
  if (layout.coding.codec === 'float') {
    for (let first = 0; first < layout.frameCount; first += framesPerRead) {
      overload = Math.max(overload, overloadOf(decode(first, framesPerRead)));
    }
  }
  let piece = arraySource([]);
  let pieceStart = 0;
  let pieceEnd = Number.NEGATIVE_INFINITY;
  return {
    layout,
    overload,
    channelCount,
    read(startFrame, into, frameCount): void {
      const first = Math.max(0, startFrame);
      if (first < pieceStart || startFrame + frameCount > pieceEnd) {
        const count = Math.max(frameCount, framesPerRead);
        piece = arraySource(turnedDown(decode(first, count), overload));
        pieceStart = first;
        pieceEnd = first + count;
      }
      piece.read(startFrame - pieceStart, into, frameCount);
    },
  };
}

function openBytes(file: string): { read: ByteReader; byteCount: number } {
  const status = onFile(file, () => statSync(file));
  if (status.isFile()) {
    return { read: (offset, length) => readRange(file, offset, length), byteCount: status.size };
  }
  const bytes = readFile(file, MOST_PIPED_BYTES);
  return {
    read: (offset, length) => bytes.subarray(offset, offset + length),
    byteCount: bytes.length,
  };
}

function checked(layout: SoundLayout): SoundLayout {
  const { kind, channelCount, sampleRate } = layout;
  // The game plays any unknown bytes as samples. Here they are far more likely a mistake.
  if (kind === 'raw') throw new InputError('this has no WAV header; convert it to a WAV file');
  if (channelCount * sampleRate > MOST_SAMPLES_PER_SECOND) {
    throw new InputError(
      `${channelCount} channels at ${sampleRate} Hz are over the limit of ` +
        `${MOST_SAMPLES_PER_SECOND} samples a second; split the channels or lower the rate`,
    );
  }
  return layout;
}
