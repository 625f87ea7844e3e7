import { InputError } from '../../../base/text/index.ts';
import { viewOf } from '../source.ts';
import { adpcmFramesIn } from './adpcm.ts';
import { type ByteReader, readerOf, textAt } from './bytes.ts';
import { damaged, findChunks, type WaveChunks } from './chunks.ts';
import { type Coding, isAdpcm, type SoundInfo, type SoundLayout } from './layout.ts';
import { id3TagBytes, otherFormat, remedyFor } from './signatures.ts';
import { checkShape } from './sound.ts';
import { codingOf, describeEncoding, parseFormat } from './wave-format.ts';

const RAW_SAMPLE_RATE = 11_025;
const DIGI_HEADER_BYTES = 40;
const WAVE_CONTAINERS = ['RIFF', 'RIFX', 'RF64', 'BW64'];

/** Reads a file's headers. Refuses a file that is damaged or that is no sound which we read. */
export function readSoundLayout(read: ByteReader, fileBytes: number): SoundLayout {
  if (fileBytes === 0) throw damaged('the file is empty');
  const skipped = id3TagBytes(read);
  const size = fileBytes - skipped;
  const readOn: ByteReader = (offset, length) =>
    offset < size ? read(skipped + offset, Math.min(length, size - offset)) : new Uint8Array();
  const head = Uint8Array.from(readOn(0, DIGI_HEADER_BYTES));
  const hasContainer = WAVE_CONTAINERS.includes(textAt(head, 0));
  const saysWave = textAt(head, 8) === 'WAVE';
  if (hasContainer && saysWave) {
    const layout = waveLayout(readOn, size);
    return { ...layout, dataOffset: skipped + layout.dataOffset };
  }
  const other = otherFormat(readOn) ?? (skipped > 0 ? 'an MP3 file' : undefined);
  if (other) throw new InputError(`this is ${other}, not a WAV file; ${remedyFor(other)}`);
  if (hasContainer || saysWave) throw damaged('the WAV header is cut short or overwritten');
  if (isDigi(head) && size >= DIGI_HEADER_BYTES) {
    const stated = viewOf(head).getUint32(22, true);
    // The game corrects this one rate.
    const sampleRate = stated === 11_000 ? RAW_SAMPLE_RATE : stated;
    return eightBitLayout('digi', sampleRate, DIGI_HEADER_BYTES, size);
  }
  if (textAt(head, 0) === 'DIGI') throw damaged('the DIGI header is cut short or overwritten');
  return eightBitLayout('raw', RAW_SAMPLE_RATE, 0, size);
}

export function inspectSound(bytes: Uint8Array): SoundInfo {
  const { kind, encoding, sampleRate, channelCount, bitsPerSample, frameCount, seconds } =
    readSoundLayout(readerOf(bytes), bytes.length);
  return { kind, encoding, sampleRate, channelCount, bitsPerSample, frameCount, seconds };
}

export function isDigi(head: Uint8Array): boolean {
  return textAt(head, 0) === 'DIGI' && textAt(head, 8) === 'HSHD' && textAt(head, 32) === 'SDAT';
}

function eightBitLayout(
  kind: 'digi' | 'raw',
  sampleRate: number,
  dataOffset: number,
  fileBytes: number,
): SoundLayout {
  checkShape(sampleRate, 1);
  const frameCount = fileBytes - dataOffset;
  return {
    kind,
    encoding: '8-bit PCM',
    sampleRate,
    channelCount: 1,
    bitsPerSample: 8,
    frameCount,
    seconds: frameCount / sampleRate,
    coding: { codec: 'pcm', bytesPerSample: 1, littleEndian: true },
    dataOffset,
    dataBytes: frameCount,
    speakerMask: 0,
  };
}

function waveLayout(read: ByteReader, fileBytes: number): SoundLayout {
  const chunks = findChunks(read, fileBytes);
  const { dataOffset, dataBytes, littleEndian } = chunks;
  if (chunks.format.byteLength < 16) {
    throw damaged(`the "fmt " chunk has ${chunks.format.byteLength} of the 16 bytes that it needs`);
  }
  const format = parseFormat(chunks.format, littleEndian);
  const { sampleRate, channelCount, validBits, speakerMask } = format;
  checkShape(sampleRate, channelCount);
  let coding = codingOf(format, chunks.format, littleEndian);
  if (coding.codec === 'pcm' && coding.bytesPerSample === 4 && validBits === 24) {
    if (sitsLow(read, chunks) ?? !format.extensible) coding = { ...coding, codec: 'pcm-low-24' };
  }
  const frameCount = countStoredFrames(coding, chunks, channelCount);
  return {
    kind: 'riff',
    encoding: describeEncoding(format),
    sampleRate,
    channelCount,
    bitsPerSample: isAdpcm(coding) ? 4 : validBits,
    frameCount,
    seconds: frameCount / sampleRate,
    coding,
    dataOffset,
    dataBytes,
    speakerMask,
  };
}

/**
 * Whether 24-bit samples are at the low end of their four bytes, as ALSA puts them, or at the high
 * end, as the standard does. No header says, so the first samples decide, unless they are silent.
 */
function sitsLow(read: ByteReader, chunks: WaveChunks): boolean | undefined {
  const view = viewOf(read(chunks.dataOffset, Math.min(chunks.dataBytes, 16_384)));
  let usesLowByte = false;
  for (let offset = 0; offset + 4 <= view.byteLength; offset += 4) {
    const word = view.getInt32(offset, chunks.littleEndian);
    if (word >>> 24 !== 0 && word >> 23 !== -1) return false;
    usesLowByte ||= (word & 0xff) !== 0;
  }
  return usesLowByte || undefined;
}

function countStoredFrames(coding: Coding, chunks: WaveChunks, channelCount: number): number {
  const { dataBytes, statedFrames = 0 } = chunks;
  if (!isAdpcm(coding)) return Math.floor(dataBytes / (coding.bytesPerSample * channelCount));
  const { codec, bytesPerBlock, framesPerBlock } = coding;
  const stored =
    Math.floor(dataBytes / bytesPerBlock) * framesPerBlock +
    Math.min(adpcmFramesIn(codec, dataBytes % bytesPerBlock, channelCount), framesPerBlock);
  // The stated count is believed only as far as it trims the filling from the last block.
  const trimsFilling = statedFrames > Math.max(stored - framesPerBlock, 0) && statedFrames < stored;
  return trimsFilling ? statedFrames : stored;
}
