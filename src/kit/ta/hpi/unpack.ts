// From a file's record to its bytes. A size is believed only once the archive has room for it.
import { InputError } from '../../../base/text/index.ts';
import type { SourceFile } from '../source.ts';
import { kingdomsChecksum } from './checksum.ts';
import { damaged, methodOfChunk, unpackChunk } from './chunk.ts';
import { applyCipher } from './cipher.ts';
import type { FileRecord } from './directory.ts';
import {
  ARCHIVE_LIMITS,
  type ArchiveMethod,
  BEST_RATIO,
  CHUNK_BYTES,
  CHUNK_HEADER_BYTES,
} from './format.ts';

export interface ArchiveFile extends SourceFile {
  /** Why the file cannot be read, where the directory alone shows it. */
  readonly damage: string | undefined;
  /** Whether `read` can notice changed bytes. An uncompressed file often has no checksum. */
  readonly isCheckable: boolean;
  /** How it is kept. This reads a few bytes of the archive, and may throw as `read` does. */
  storage(): { readonly method: ArchiveMethod; readonly packedSize: number };
}

/** The bytes of an archive, wherever they are kept. */
export interface Store {
  readonly name: string;
  readonly size: number;
  /** Gives exactly that many bytes, which must not be changed, or throws. */
  range(offset: number, length: number): Uint8Array;
}

export function cutShort(what: string): InputError {
  return new InputError(
    `${what} runs past the end of the archive, which is cut short or damaged; get another copy`,
  );
}

function damageOf(store: Store, record: FileRecord): InputError | undefined {
  const { offset, size, methodCode, chunkBytes } = record;
  if (size === 0) return undefined;
  const leastBytes =
    methodCode === 0
      ? chunkBytes || size
      : Math.ceil(size / CHUNK_BYTES) * (4 + CHUNK_HEADER_BYTES) + size / BEST_RATIO;
  if (offset + leastBytes > store.size) return cutShort('the data');
  if (chunkBytes > 0 && size > chunkBytes * BEST_RATIO) {
    return damaged(`${chunkBytes} packed bytes cannot hold the ${size} that are stated`);
  }
  if (size <= ARCHIVE_LIMITS.fileBytes) return undefined;
  return new InputError(
    `the file is over the limit of ${ARCHIVE_LIMITS.fileBytes / 1e6} MB; pack it in smaller parts`,
  );
}

/** Where each chunk of a file starts, and then where the last one ends. */
function chunkBounds(store: Store, key: number, record: FileRecord): number[] {
  const { offset, size, chunkBytes } = record;
  if (chunkBytes > 0) return [offset, offset + chunkBytes];
  const tableBytes = 4 * Math.ceil(size / CHUNK_BYTES);
  const table = applyCipher(store.range(offset, tableBytes), key, offset);
  let end = offset + tableBytes;
  const bounds = [end];
  for (let at = 0; at < tableBytes; at += 4) {
    end += (table[at] | (table[at + 1] << 8) | (table[at + 2] << 16) | (table[at + 3] << 24)) >>> 0;
    bounds.push(end);
  }
  if (end > store.size) throw cutShort('the data');
  return bounds;
}

function isStored({ size, methodCode, chunkBytes }: FileRecord): boolean {
  return size === 0 || (methodCode === 0 && chunkBytes === 0);
}

function unpack(store: Store, key: number, record: FileRecord): Uint8Array {
  const { offset, size } = record;
  if (size === 0) return new Uint8Array(0);
  if (isStored(record)) return applyCipher(store.range(offset, size), key, offset);
  const bounds = chunkBounds(store, key, record);
  const output = new Uint8Array(size);
  const step = record.chunkBytes > 0 ? size : CHUNK_BYTES;
  for (let index = 0; index + 1 < bounds.length; index++) {
    const stored = store.range(bounds[index], bounds[index + 1] - bounds[index]);
    unpackChunk(stored, output.subarray(index * step, (index + 1) * step), key, bounds[index]);
  }
  return output;
}

function unpackChecked(store: Store, key: number, record: FileRecord): Uint8Array {
  const bytes = unpack(store, key, record);
  if (record.checksum === 0 || record.checksum === kingdomsChecksum(bytes)) return bytes;
  throw damaged('the file fails its checksum');
}

function storageOf(
  store: Store,
  key: number,
  record: FileRecord,
): ReturnType<ArchiveFile['storage']> {
  if (isStored(record)) return { method: 'none', packedSize: record.size };
  const bounds = chunkBounds(store, key, record);
  // The chunk picks the decoder, whatever the file's record says.
  const header = applyCipher(store.range(bounds[0], CHUNK_HEADER_BYTES), key, bounds[0]);
  return { method: methodOfChunk(header), packedSize: bounds[bounds.length - 1] - record.offset };
}

export function archiveFile(store: Store, key: number, record: FileRecord): ArchiveFile {
  const { path, size } = record;
  const damage = damageOf(store, record)?.message;

  function named<Result>(work: (store: Store, key: number, record: FileRecord) => Result): Result {
    try {
      if (damage !== undefined) throw new InputError(damage);
      return work(store, key, record);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(`${path}: ${error.message}`, { file: store.name });
    }
  }

  return {
    path,
    size,
    damage,
    isCheckable: size === 0 || record.checksum !== 0 || !isStored(record),
    read: () => named(unpackChecked),
    storage: () => named(storageOf),
  };
}
