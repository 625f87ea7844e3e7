import { InputError } from '../../../base/text/index.ts';
import { readerOf, textAt } from '../sound/bytes.ts';
import { damaged, findChunks } from '../sound/chunks.ts';
import { type DecodedSound, decodeSound } from '../sound/decode.ts';
import { inspectSound } from '../sound/index.ts';
import { id3TagBytes, otherFormat, remedyFor } from '../sound/signatures.ts';
import { FORMAT_TAGS, parseFormat } from '../sound/wave-format.ts';
import { decodeFlac } from './flac.ts';
import { checkLength, RECORDING_LIMITS } from './limits.ts';
import { decodeMp3, findFrames } from './mp3.ts';
import { decodeOgg } from './ogg.ts';

const TAKEN = 'WAV, MP3, Ogg or FLAC';
/** An MP3 that was cut from a stream starts part of the way into a frame. */
const MOST_BYTES_BEFORE_FRAMES = 4096;

export interface Recording extends DecodedSound {
  /** `decodeSound` reads the file as it is. */
  readonly isWav?: true;
}

function withoutLeadingTags(bytes: Uint8Array): Uint8Array {
  let rest = bytes;
  while (id3TagBytes(readerOf(rest)) > 0) rest = rest.subarray(id3TagBytes(readerOf(rest)));
  return rest;
}

/** The frames of an MP3 that is wrapped in a WAV file, if this is one. */
function wrappedMp3(bytes: Uint8Array): Uint8Array | undefined {
  if (textAt(bytes, 0) !== 'RIFF' || textAt(bytes, 8) !== 'WAVE') return undefined;
  const { format, dataOffset, dataBytes } = findChunks(readerOf(bytes), bytes.length);
  const tag = format.byteLength >= 16 && parseFormat(format, true).tag;
  const isMpeg = tag === FORMAT_TAGS.mpeg || tag === FORMAT_TAGS.mp3;
  return isMpeg ? bytes.subarray(dataOffset, dataOffset + dataBytes) : undefined;
}

async function decodeByKind(file: Uint8Array): Promise<Recording> {
  const bytes = withoutLeadingTags(file);
  const start = textAt(bytes, 0);
  if (start === 'OggS') return decodeOgg(bytes);
  if (start === 'fLaC') return decodeFlac(bytes);
  const wrapped = wrappedMp3(bytes);
  if (wrapped) return decodeMp3(wrapped);

  const other = otherFormat(readerOf(bytes));
  if (other === 'an MP3 file') return decodeMp3(bytes);
  if (other) {
    const remedy = other.endsWith(' file') ? `convert it to ${TAKEN}` : remedyFor(other);
    throw new InputError(`this is ${other}, which cannot be taken as a recording; ${remedy}`);
  }
  const info = bytes.length > 0 ? inspectSound(bytes) : undefined;
  if (info && info.kind !== 'raw') {
    checkLength(info.frameCount, info.channelCount, info.sampleRate);
    return { ...decodeSound(bytes), isWav: true };
  }
  if (bytes !== file || findFrames(bytes, 0, MOST_BYTES_BEFORE_FRAMES) !== undefined)
    return decodeMp3(bytes);
  // The game would play it as sound without a header, and anything at all passes for that.
  throw new InputError(`this is not a ${TAKEN} file; save the recording as one of those`);
}

/**
 * Decodes a WAV, MP3, Ogg (Vorbis, Opus or FLAC) or FLAC file, told by its first bytes. Anything
 * else is refused with an `InputError`. Each decoder is loaded when it is first needed. A lossy
 * file's samples may pass full scale, which `encodeWav` allows for.
 */
export async function decodeRecording(bytes: Uint8Array): Promise<Recording> {
  const { bytes: mostBytes, leastHertz } = RECORDING_LIMITS;
  if (bytes.length === 0) throw damaged('the file is empty');
  if (bytes.length > mostBytes)
    throw new InputError(`the file is over the limit of ${mostBytes / 1e6} MB; shorten it`);
  const sound = await decodeByKind(bytes);
  if (sound.channels[0].length === 0) throw damaged('the file holds no samples');
  if (sound.sampleRate >= leastHertz) return sound;
  throw damaged(`the header gives a rate of only ${sound.sampleRate} Hz`);
}
