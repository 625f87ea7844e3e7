import { InputError } from '../../../base/text/index.ts';
import { readerOf, textAt } from '../sound/bytes.ts';
import { damaged } from '../sound/chunks.ts';
import type { Sound } from '../sound/index.ts';
import { id3TagBytes, mpegFrameBytes, startsMpegFrames } from '../sound/signatures.ts';
import { viewOf } from '../source.ts';
import { decodePieces } from './codec.ts';

const HEADER_BYTES = 4;
const SINGLE_CHANNEL_MODE = 3;

/** Where the next run of frames starts, past any tags and padding. */
export function findFrames(bytes: Uint8Array, from: number, end: number): number | undefined {
  const read = readerOf(bytes);
  for (let offset = from; offset < Math.min(end, bytes.length); offset++) {
    if (bytes[offset] === 0xff && startsMpegFrames(read, offset)) return offset;
    if (bytes[offset] === 0x49)
      offset += Math.max(0, id3TagBytes(readerOf(bytes.subarray(offset))) - 1);
  }
  return undefined;
}

/** The decoder would take a picture in a tag for sound, and says nothing of a missing end. */
function splitFrames(bytes: Uint8Array): Uint8Array[] {
  const frames: Uint8Array[] = [];
  let offset = findFrames(bytes, 0, bytes.length);
  while (offset !== undefined && offset + HEADER_BYTES <= bytes.length) {
    const header = bytes.subarray(offset, offset + HEADER_BYTES);
    const length = header[0] === 0xff ? mpegFrameBytes(header) : 0;
    if (offset + length > bytes.length) throw damaged('the MP3 file is cut short');
    if (length > 0) frames.push(bytes.subarray(offset, offset + length));
    offset = length > 0 ? offset + length : findFrames(bytes, offset, bytes.length);
  }
  return frames;
}

/** Most encoders give the first frame over to a count of the others. */
function statedFrameCount(first: Uint8Array): number | undefined {
  const at = textAt(first, 0, 42).search(/Xing|Info/);
  const hasCount = at >= 0 && at + 12 <= first.length && (first[at + 7] & 1) === 1;
  return hasCount ? viewOf(first).getUint32(at + 8) : undefined;
}

export async function decodeMp3(bytes: Uint8Array): Promise<Sound> {
  const frames = splitFrames(bytes);
  if (frames.length === 0) throw damaged('the MP3 file holds no sound');
  const stated = statedFrameCount(frames[0]);
  if (stated !== undefined && frames.length < stated)
    throw damaged(`the MP3 file is cut short: it holds ${frames.length} of its ${stated} frames`);
  const rateOf = (frame: Uint8Array): number => (frame[1] & 0x18) * 16 + (frame[2] & 0x0c);
  if (frames.some((frame) => rateOf(frame) !== rateOf(frames[0])))
    throw new InputError('the rate changes part of the way in; save it again');

  const { MPEGDecoder } = await import('mpg123-decoder');
  // Files that were joined end to end have the first one's count, at which the decoder would stop.
  const enableGapless = stated !== undefined && frames.length <= stated + 1;
  const sound = await decodePieces(new MPEGDecoder({ enableGapless }), frames, 'MP3');
  // The decoder always gives two channels.
  const isMono = frames.every((frame) => frame[3] >> 6 === SINGLE_CHANNEL_MODE);
  return isMono ? { ...sound, channels: sound.channels.slice(0, 1) } : sound;
}
