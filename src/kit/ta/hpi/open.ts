import { decodeWindows1252, InputError, inFile } from '../../../base/text/index.ts';
import { type FileSource, type SourceFile, viewOf } from '../source.ts';
import { damaged, statedSize, unpackChunk } from './chunk.ts';
import { applyCipher } from './cipher.ts';
import { type Directory, listVersion1, listVersion2, overLimit } from './directory.ts';
import {
  ARCHIVE_LIMITS,
  ARCHIVE_MARK,
  BEST_RATIO,
  endsInTrailer,
  SAVED_GAME_MARK,
  TRAILER_BYTES,
  VERSION_1,
  VERSION_2,
} from './format.ts';
import { type ArchiveFile, archiveFile, cutShort, type Store } from './unpack.ts';

export interface Archive extends FileSource {
  readonly kind: 'archive';
  /** The files, in the order in which the archive stores them. */
  readonly files: readonly ArchiveFile[];
  /** Version 1 is Total Annihilation's, and version 2 is TA: Kingdoms'. */
  readonly version: 1 | 2;
  /** The key byte of the header; 0 is no cipher. */
  readonly key: number;
  readonly size: number;
  readonly directoryOffset: number;
  readonly directoryBytes: number;
  readonly folderCount: number;
  /** Paths that lose to a later entry of the same name in the same folder. */
  readonly shadowed: readonly string[];
  readonly hasTrailer: boolean;
  readonly trailer: string | undefined;
  /** Why Total Annihilation would not load these files, if it would not. */
  readonly mountProblem: string | undefined;
}

interface Contents extends Directory {
  readonly version: 1 | 2;
  readonly key: number;
  /** The key that the bytes are really ciphered with. */
  readonly cipherKey: number;
  readonly directoryOffset: number;
  readonly directoryBytes: number;
}

/** The game takes this key for no cipher, but some packers cipher with it. */
const DISPUTED_KEY = 255;
/** Files may share their data up to this much in all, however small the archive is. */
const SHARED_DATA_BYTES = 64_000_000;

export function storeOf(file: Uint8Array | SourceFile, name: string): Store {
  const whole = 'read' in file ? (file.readRange ? undefined : file.read()) : file;
  const size = whole?.length ?? (file as SourceFile).size;
  return {
    name,
    size,
    range(offset, length): Uint8Array {
      if (offset + length <= size) {
        const bytes = whole
          ? whole.subarray(offset, offset + length)
          : (file as SourceFile).readRange?.(offset, length);
        if (bytes?.length === length) return bytes;
      }
      throw cutShort('the data');
    },
  };
}

function checkDirectorySize(bytes: number): void {
  if (bytes > ARCHIVE_LIMITS.directoryBytes) {
    throw overLimit('the directory is', ARCHIVE_LIMITS.directoryBytes, 'MB');
  }
}

function directoryRange(store: Store, offset: number, length: number): Uint8Array {
  if (offset + length > store.size) throw cutShort('the directory');
  checkDirectorySize(length);
  return store.range(offset, length);
}

function readVersion1(store: Store, header: DataView): Contents {
  const end = header.getUint32(8, true);
  const key = header.getUint8(12);
  const rootAt = header.getUint32(16, true);
  if (rootAt < VERSION_1.headerBytes) throw damaged('the directory starts inside the header');
  const stored = directoryRange(store, 0, end);
  const listWith = (cipherKey: number): Contents => ({
    ...listVersion1(applyCipher(stored, cipherKey, 0), rootAt),
    version: 1,
    key,
    cipherKey,
    directoryOffset: rootAt,
    directoryBytes: end - rootAt,
  });
  if (key !== DISPUTED_KEY) return listWith(key);
  // The top byte of the root's count is 0 unless it has been ciphered.
  return listWith(stored[rootAt + 3] === 0 ? 0 : key);
}

/** A block of a version 2 directory is plain, or one chunk. */
function readBlock(store: Store, offset: number, length: number): Uint8Array {
  const stored = directoryRange(store, offset, length);
  const size = statedSize(stored);
  if (size === undefined) return stored;
  checkDirectorySize(size);
  const block = new Uint8Array(size);
  unpackChunk(stored, block, 0, offset);
  return block;
}

function readVersion2(store: Store, header: DataView): Contents {
  if (header.byteLength < VERSION_2.headerBytes) throw cutShort('the header');
  const [offset, bytes, namesOffset, namesBytes] = [8, 12, 16, 20].map((at) =>
    header.getUint32(at, true),
  );
  return {
    ...listVersion2(readBlock(store, offset, bytes), readBlock(store, namesOffset, namesBytes)),
    version: 2,
    key: 0,
    cipherKey: 0,
    directoryOffset: offset,
    directoryBytes: bytes + namesBytes,
  };
}

export function readContents(store: Store): Contents {
  if (store.size === 0) throw new InputError('the file is empty; get another copy');
  const start = store.range(0, Math.min(store.size, VERSION_2.headerBytes));
  const header = viewOf(start);
  if (start.length < 4 || header.getUint32(0, true) !== ARCHIVE_MARK) {
    throw new InputError(
      start[0] === 0x50 && start[1] === 0x4b
        ? 'this is a ZIP file, not an HPI archive; unzip it first'
        : 'this is not an HPI archive, which starts with HAPI; name a .hpi, .ufo, .ccx, .gp3 or .kmp file',
    );
  }
  if (start.length < VERSION_1.headerBytes) throw cutShort('the header');
  if (store.size > ARCHIVE_LIMITS.archiveBytes) {
    throw overLimit('the archive is', ARCHIVE_LIMITS.archiveBytes, 'MB');
  }
  const version = header.getUint32(4, true);
  if (version === VERSION_1.mark) return readVersion1(store, header);
  if (version === VERSION_2.mark) return readVersion2(store, header);
  if (version === SAVED_GAME_MARK) {
    throw new InputError('this is a saved game, not an archive; name another file');
  }
  throw damaged(`the version, 0x${version.toString(16)}, is neither 1 nor 2`);
}

/** A file whose size is plainly false does not count, since it is refused alone. */
function checkTotalSize(files: readonly ArchiveFile[], archiveBytes: number): void {
  const total = files.reduce((sum, file) => (file.damage ? sum : sum + file.size), 0);
  if (total > ARCHIVE_LIMITS.unpackedBytes) {
    throw overLimit('the files unpack to', ARCHIVE_LIMITS.unpackedBytes, 'MB');
  }
  if (total > SHARED_DATA_BYTES + archiveBytes * BEST_RATIO) {
    throw damaged(`the files claim ${total} bytes, more than ${archiveBytes} packed ones can hold`);
  }
}

function mountProblemOf(contents: Contents, hasTrailer: boolean): string | undefined {
  if (contents.version === 2) return 'it is version 2, which only TA: Kingdoms reads';
  if (!hasTrailer) return 'it does not end in the copyright trailer';
  if (contents.cipherKey === DISPUTED_KEY) {
    return 'it is ciphered with key 255, which the game takes for no cipher';
  }
  return undefined;
}

/** Reads the header, the directory and the trailer. Each file is unpacked when it is read. */
export function openArchive(
  file: Uint8Array | SourceFile,
  name: string = 'path' in file ? file.path : 'archive',
): Archive {
  return inFile(name, () => {
    const store = storeOf(file, name);
    const contents = readContents(store);
    const { records, cipherKey, ...facts } = contents;
    const files = records.map((record) => archiveFile(store, cipherKey, record));
    checkTotalSize(files, store.size);
    const endBytes = Math.min(store.size, TRAILER_BYTES);
    const ending = decodeWindows1252(store.range(store.size - endBytes, endBytes));
    const hasTrailer = endsInTrailer(ending);
    return {
      name,
      kind: 'archive',
      size: store.size,
      files,
      ...facts,
      hasTrailer,
      trailer: hasTrailer ? ending : undefined,
      mountProblem: mountProblemOf(contents, hasTrailer),
    };
  });
}
