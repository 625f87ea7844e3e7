import { InputError } from '../../../base/text/index.ts';
import { adpcmFramesIn } from './adpcm.ts';
import { damaged } from './chunks.ts';
import type { AdpcmCoding, Coding, PlainCoding } from './layout.ts';

export const FORMAT_TAGS = {
  pcm: 1,
  microsoftAdpcm: 2,
  float: 3,
  aLaw: 6,
  muLaw: 7,
  imaAdpcm: 0x11,
  mpeg: 0x50,
  mp3: 0x55,
  extensible: 0xfffe,
} as const;

const TAG_NAMES: Record<number, string> = {
  [FORMAT_TAGS.microsoftAdpcm]: 'Microsoft ADPCM',
  [FORMAT_TAGS.aLaw]: 'A-law',
  [FORMAT_TAGS.muLaw]: 'mu-law',
  [FORMAT_TAGS.imaAdpcm]: 'IMA ADPCM',
  32: 'Yamaha ADPCM',
  34: 'TrueSpeech',
  49: 'GSM 6.10',
  [FORMAT_TAGS.mpeg]: 'MPEG audio',
  [FORMAT_TAGS.mp3]: 'MP3',
  255: 'AAC',
  353: 'Windows Media Audio',
  8192: 'AC-3',
};

/** The fields of a `fmt ` chunk. */
export interface WaveFormat {
  /** For an extensible format, the tag that it wraps. */
  readonly tag: number;
  readonly extensible: boolean;
  readonly channelCount: number;
  readonly sampleRate: number;
  readonly bytesPerSecond: number;
  readonly bytesPerBlock: number;
  readonly bits: number;
  /** How many of `bits` carry sound. */
  readonly validBits: number;
  readonly speakerMask: number;
}

/** The chunk must have at least 16 bytes. */
export function parseFormat(chunk: DataView, littleEndian: boolean): WaveFormat {
  const short = (offset: number): number => chunk.getUint16(offset, littleEndian);
  const long = (offset: number): number => chunk.getUint32(offset, littleEndian);
  const extensible = short(0) === FORMAT_TAGS.extensible && chunk.byteLength >= 28;
  const bits = short(14);
  return {
    // Big-endian writers differ on whether the tag is the GUID's first two bytes or first four.
    tag: extensible ? short(24) || short(26) : short(0),
    extensible,
    channelCount: short(2),
    sampleRate: long(4),
    bytesPerSecond: long(8),
    bytesPerBlock: short(12),
    bits,
    validBits: extensible ? Math.min(short(18) || bits, bits) : bits,
    speakerMask: extensible ? long(20) : 0,
  };
}

export function describeEncoding({ tag, validBits }: WaveFormat): string {
  if (tag === FORMAT_TAGS.pcm) return `${validBits}-bit PCM`;
  if (tag === FORMAT_TAGS.float) return `${validBits}-bit float`;
  return TAG_NAMES[tag] ?? `WAV format 0x${tag.toString(16).padStart(4, '0')}`;
}

export function codingOf(format: WaveFormat, chunk: DataView, littleEndian: boolean): Coding {
  const { tag, bits } = format;
  const plain = (codec: PlainCoding['codec'], bytesPerSample: number): PlainCoding => ({
    codec,
    bytesPerSample,
    littleEndian,
  });
  if (tag === FORMAT_TAGS.pcm && bits >= 1 && bits <= 64) return plain('pcm', pcmBytes(format));
  if (tag === FORMAT_TAGS.float && (bits === 32 || bits === 64)) return plain('float', bits / 8);
  if (tag === FORMAT_TAGS.muLaw) return plain('mu-law', 1);
  if (tag === FORMAT_TAGS.aLaw) return plain('a-law', 1);
  const isAdpcm = tag === FORMAT_TAGS.imaAdpcm || tag === FORMAT_TAGS.microsoftAdpcm;
  if (isAdpcm && bits === 4) return adpcmCoding(format, chunk, littleEndian);
  const encoding = `${isAdpcm ? `${bits}-bit ` : ''}${describeEncoding(format)}`;
  throw new InputError(
    `the samples are ${encoding}, which is not supported; convert the file to 16-bit PCM WAV`,
  );
}

/**
 * The block size is often wrong, and players ignore it. It is believed only for the depths that
 * are really kept in wider containers, and only if the byte rate agrees.
 */
function pcmBytes(format: WaveFormat): number {
  const { bits, bytesPerBlock, channelCount, sampleRate, bytesPerSecond } = format;
  const packed = Math.ceil(bits / 8);
  const stated = bytesPerBlock / channelCount;
  const isWider = Number.isInteger(stated) && stated > packed && stated <= 4;
  const isBelievable = bits !== 8 && bits !== 16 && bytesPerSecond === sampleRate * bytesPerBlock;
  return isWider && isBelievable ? stated : packed;
}

const STANDARD_WEIGHTS = [256, 0, 512, -256, 0, 0, 192, 64, 240, 0, 460, -208, 392, -232];

function adpcmCoding(format: WaveFormat, chunk: DataView, littleEndian: boolean): AdpcmCoding {
  const { bytesPerBlock, channelCount, extensible } = format;
  const codec = format.tag === FORMAT_TAGS.imaAdpcm ? 'ima-adpcm' : 'microsoft-adpcm';
  const room = adpcmFramesIn(codec, bytesPerBlock, channelCount);
  if (room === 0) throw damaged(`an ADPCM block of ${bytesPerBlock} bytes has no room for samples`);
  const extra = (offset: number): number =>
    offset + 2 <= chunk.byteLength ? chunk.getUint16(offset, littleEndian) : 0;
  // In an extensible format, its own fields come between the frame count and the predictors.
  const predictorsOffset = extensible ? 40 : 20;
  const weightCount = codec === 'microsoft-adpcm' ? extra(predictorsOffset) * 2 : 0;
  const hasWeights = weightCount > 0 && predictorsOffset + 2 + weightCount * 2 <= chunk.byteLength;
  const weights = hasWeights
    ? Array.from({ length: weightCount }, (_, index) =>
        chunk.getInt16(predictorsOffset + 2 + index * 2, littleEndian),
      )
    : STANDARD_WEIGHTS;
  const stated = extensible ? 0 : extra(18);
  return { codec, bytesPerBlock, framesPerBlock: Math.min(stated || room, room), weights };
}
