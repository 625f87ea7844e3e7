// A chunk: `SQSH`, a version, a method, a scrambling flag, two lengths, a byte sum, and a payload.

import { InputError, packZlib, unpackZlib } from '../../../base/text/index.ts';
import { viewOf } from '../source.ts';
import { applyCipher, cipherInPlace, openPayload, sealPayload } from './cipher.ts';
import { CHUNK_BYTES, CHUNK_HEADER_BYTES, CHUNK_MARK, METHODS } from './format.ts';
import { Lz77Packer, unpackLz77 } from './lz77.ts';

const WRITTEN_VERSION = 2;
const FIELDS = { version: 4, method: 5, scrambled: 6, payloadBytes: 7, size: 11, sum: 15 } as const;

export interface ChunkSettings {
  readonly method: 'lz77' | 'zlib';
  readonly level: number;
  readonly key: number;
  readonly scramble: boolean;
}

/** Makes the chunk that will lie at `offset` in the archive. */
export type ChunkPacker = (bytes: Uint8Array, offset: number) => Uint8Array;

export function damaged(cause: string): InputError {
  return new InputError(`${cause}; the archive is damaged, so get another copy`);
}

let scratch: Uint8Array | undefined;

/** Most payloads are small, and making an array for each would cost more than deciphering it. */
function scratchCopy(bytes: Uint8Array): Uint8Array {
  scratch ??= new Uint8Array(2 * CHUNK_BYTES);
  if (bytes.length > scratch.length) return new Uint8Array(bytes);
  scratch.set(bytes);
  return scratch.subarray(0, bytes.length);
}

/** The unpacked size that an unciphered chunk states, or nothing if the bytes are not a chunk. */
export function statedSize(stored: Uint8Array): number | undefined {
  if (stored.length < CHUNK_HEADER_BYTES) return undefined;
  const header = viewOf(stored);
  return header.getUint32(0, true) === CHUNK_MARK ? header.getUint32(FIELDS.size, true) : undefined;
}

export function methodOfChunk(header: Uint8Array): 'lz77' | 'zlib' {
  const method = METHODS[header[FIELDS.method]];
  if (method === 'lz77' || method === 'zlib') return method;
  throw damaged(`a chunk has method ${header[FIELDS.method]}, which the game cannot unpack`);
}

/** Fills `output` from the chunk that lay at `offset` in the archive. */
export function unpackChunk(
  stored: Uint8Array,
  output: Uint8Array,
  key: number,
  offset: number,
): void {
  const headerBytes = scratchCopy(stored.subarray(0, CHUNK_HEADER_BYTES));
  cipherInPlace(headerBytes, key, offset);
  const size = statedSize(headerBytes);
  if (size === undefined) throw damaged('a chunk lacks its SQSH header');
  if (size !== output.length) {
    throw damaged(`a chunk states ${size} bytes where the directory needs ${output.length}`);
  }
  const header = viewOf(headerBytes);
  const method = methodOfChunk(headerBytes);
  const isScrambled = header.getUint8(FIELDS.scrambled) !== 0;
  const statedSum = header.getUint32(FIELDS.sum, true);
  const end = CHUNK_HEADER_BYTES + header.getUint32(FIELDS.payloadBytes, true);
  if (end > stored.length) throw damaged('a chunk is longer than the room that it has');

  const payload = scratchCopy(stored.subarray(CHUNK_HEADER_BYTES, end));
  if (
    openPayload(payload, { key, offset: offset + CHUNK_HEADER_BYTES, isScrambled }) !== statedSum
  ) {
    throw damaged('a chunk fails its checksum');
  }
  if (!(method === 'lz77' ? unpackLz77 : unpackZlib)(payload, output)) {
    throw damaged(`a chunk does not unpack to the ${size} bytes that were packed`);
  }
}

export function chunkPacker({ method, level, key, scramble }: ChunkSettings): ChunkPacker {
  const lz77 = method === 'lz77' ? new Lz77Packer() : undefined;
  const headerBytes = new Uint8Array(CHUNK_HEADER_BYTES);
  const header = viewOf(headerBytes);
  header.setUint32(0, CHUNK_MARK, true);
  header.setUint8(FIELDS.version, WRITTEN_VERSION);
  header.setUint8(FIELDS.method, METHODS.indexOf(method));
  header.setUint8(FIELDS.scrambled, scramble ? 1 : 0);
  return (bytes, offset) => {
    const payload = lz77?.pack(bytes) ?? packZlib(bytes, level);
    const chunk = new Uint8Array(CHUNK_HEADER_BYTES + payload.length);
    const disguise = { key, offset: offset + CHUNK_HEADER_BYTES, isScrambled: scramble };
    const sum = sealPayload(payload, disguise);
    header.setUint32(FIELDS.payloadBytes, payload.length, true);
    header.setUint32(FIELDS.size, bytes.length, true);
    header.setUint32(FIELDS.sum, sum, true);
    chunk.set(applyCipher(headerBytes, key, offset));
    chunk.set(payload, CHUNK_HEADER_BYTES);
    return chunk;
  };
}
