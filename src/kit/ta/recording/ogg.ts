import { InputError } from '../../../base/text/index.ts';
import { textAt } from '../sound/bytes.ts';
import { damaged } from '../sound/chunks.ts';
import type { Sound } from '../sound/index.ts';
import { viewOf } from '../source.ts';
import { type Codec, decodePieces } from './codec.ts';
import { flacCodec } from './flac.ts';

const HEADER_BYTES = 27;
const STARTS_STREAM = 2;

/** By how a stream's first packet starts. */
const CODECS: Readonly<Record<string, () => Promise<Codec>>> = {
  '\x01vorb': async () => new (await import('@wasm-audio-decoders/ogg-vorbis')).OggVorbisDecoder(),
  OpusH: async () => new (await import('ogg-opus-decoder')).OggOpusDecoder(),
  '\x7fFLAC': flacCodec,
};

interface Page {
  readonly bytes: Uint8Array;
  readonly stream: number;
  readonly number: number;
  /** A key of `CODECS`, if this is the first page of a stream of sound. */
  readonly signature: string;
  readonly endsPacket: boolean;
}

/** A stream need not mark its last page, since voice recorders often do not. */
function splitPages(file: Uint8Array): Page[] {
  const pages: Page[] = [];
  let rest = file;
  while (textAt(rest, 0) === 'OggS') {
    const bodyOffset = HEADER_BYTES + (rest[HEADER_BYTES - 1] ?? 0);
    const sizes = rest.subarray(HEADER_BYTES, bodyOffset);
    const length = sizes.reduce((sum, size) => sum + size, bodyOffset);
    if (length > rest.length) throw damaged('the Ogg file is cut short');
    pages.push({
      bytes: rest.subarray(0, length),
      stream: viewOf(rest).getUint32(14, true),
      number: viewOf(rest).getUint32(18, true),
      signature: rest[5] & STARTS_STREAM ? textAt(rest, bodyOffset, 5) : '',
      endsPacket: sizes.at(-1) !== 255,
    });
    rest = rest.subarray(length);
  }
  // A tag may follow the last page, but more pages mean that some were overwritten.
  if (rest.some((byte, at) => byte === 0x4f && textAt(rest, at, 5) === 'OggS\0'))
    throw damaged('the Ogg file is damaged');
  return pages;
}

export async function decodeOgg(bytes: Uint8Array): Promise<Sound> {
  const pages = splitPages(bytes);
  const [first, second] = pages.filter(({ signature }) => Object.hasOwn(CODECS, signature));
  if (!first)
    throw new InputError('this Ogg file has no Vorbis, Opus or FLAC sound; convert it to WAV');
  if (second) throw new InputError('this Ogg file holds several recordings; save each by itself');
  const own = pages.filter(({ stream }) => stream === first.stream);
  if (own.some(({ number }, index) => index > 0 && number > own[index - 1].number + 1))
    throw damaged('part of the Ogg file is missing');
  // Cover art spreads Opus's tags over several pages, all but one of which the decoder takes for sound.
  const tagPages = own.slice(1).findIndex(({ endsPacket }) => endsPacket) + 1;
  if (first.signature === 'OpusH') own.splice(1, tagPages);
  const pieces = own.map((page) => page.bytes);
  return decodePieces(await CODECS[first.signature](), pieces, 'Ogg');
}
