import { textAt } from '../sound/bytes.ts';
import { damaged } from '../sound/chunks.ts';
import type { Sound } from '../sound/index.ts';
import { viewOf } from '../source.ts';
import { type Codec, decodePieces } from './codec.ts';

const PIECE_BYTES = 4096;
const ID3V1_BYTES = 128;
/** The low 32 bits of the count of frames, in the block that every file starts with. */
const FRAME_COUNT_OFFSET = 22;

export async function flacCodec(): Promise<Codec> {
  const { FLACDecoder } = await import('@wasm-audio-decoders/flac');
  return new FLACDecoder();
}

/** The sound alone, without the tags and pictures before and after it. */
function framesOf(bytes: Uint8Array): Uint8Array {
  let offset = 4;
  for (let isLast = false; !isLast; ) {
    if (offset + 4 > bytes.length) throw damaged('the FLAC file is cut short');
    isLast = bytes[offset] >= 0x80;
    offset += 4 + (viewOf(bytes).getUint32(offset) & 0xff_ffff);
  }
  const tagOffset = bytes.length - ID3V1_BYTES;
  const hasTag = tagOffset > offset && textAt(bytes, tagOffset, 3) === 'TAG';
  return bytes.subarray(offset, hasTag ? tagOffset : bytes.length);
}

export async function decodeFlac(bytes: Uint8Array): Promise<Sound> {
  const frames = framesOf(bytes);
  const pieces = Array.from({ length: Math.ceil(frames.length / PIECE_BYTES) }, (_, index) =>
    frames.subarray(index * PIECE_BYTES, (index + 1) * PIECE_BYTES),
  );
  const sound = await decodePieces(await flacCodec(), pieces, 'FLAC');
  // The decoder passes over a frame whose checksum is wrong. A file written to a pipe states 0.
  const [held, stated] = [sound.channels[0].length, viewOf(bytes).getUint32(FRAME_COUNT_OFFSET)];
  if (held >= stated) return sound;
  throw damaged(`the FLAC file is cut short or damaged: it holds ${held} of its ${stated} samples`);
}
