import { encodeWindows1252, InputError } from '../../../base/text/index.ts';
import { type SourceFile, viewOf } from '../source.ts';
import { kingdomsChecksum } from './checksum.ts';
import { type ChunkPacker, chunkPacker } from './chunk.ts';
import { applyCipher } from './cipher.ts';
import {
  ARCHIVE_LIMITS,
  ARCHIVE_MARK,
  type ArchiveMethod,
  CHUNK_BYTES,
  joinBytes,
  METHODS,
  trailerOfYear,
  VERSION_1,
  VERSION_2,
} from './format.ts';
import { layOutVersion1, layOutVersion2, setFields } from './layout.ts';
import { type Branch, buildTree, checkFileSize } from './tree.ts';

export interface PackOptions {
  /** 1 for Total Annihilation, the default, or 2 for TA: Kingdoms. */
  readonly version?: 1 | 2;
  /** By default `lz77` in version 1 and `zlib` in version 2. */
  readonly method?: ArchiveMethod;
  /** For zlib, 1 to 9; 6 by default. */
  readonly level?: number;
  /** 0 for no cipher, up to 254; 0xBF by default. Version 2 has no cipher. */
  readonly key?: number;
  /** Whether chunks are scrambled; by default they are in version 1. */
  readonly scramble?: boolean;
  /** The text at the end, or the year for the usual one. Version 1 has 1997 by default. */
  readonly trailer?: string | false;
  /** Called after each file, with the share of all bytes that is done. */
  readonly onProgress?: (share: number, file: SourceFile) => void;
}

/** What the two versions write through. `end` is the offset of the next byte. */
interface Writer {
  end: number;
  readonly key: number;
  readonly method: ArchiveMethod;
  readonly packChunk: ChunkPacker | undefined;
  append(part: Uint8Array): void;
  /** Reads a file, hands it to `pack`, and reports progress. */
  take(file: SourceFile, pack: (bytes: Uint8Array) => void): void;
}

const isWhole = (value: number, least: number, most: number): boolean =>
  Number.isInteger(value) && value >= least && value <= most;

export function packSettings(options: PackOptions): Required<Omit<PackOptions, 'onProgress'>> {
  const { version = 1, level = 6, key = 0xbf } = options;
  const isFirst = version === 1;
  const { method = isFirst ? 'lz77' : 'zlib', scramble = isFirst } = options;
  const { trailer = isFirst && '1997' } = options;
  if (version !== 1 && version !== 2) throw new InputError('the version is unknown; give 1 or 2');
  if (!METHODS.includes(method)) {
    throw new InputError('the method is unknown; give lz77, zlib or none');
  }
  if (!isWhole(level, 1, 9)) throw new InputError('the level is out of range; give 1 to 9');
  if (!isWhole(key, 0, 254)) {
    throw new InputError('the key is out of range, and readers disagree on 255; give 0 to 254');
  }
  return {
    version,
    method,
    level,
    key: isFirst ? key : 0,
    scramble,
    trailer: trailer && /^\d{4}$/.test(trailer) ? trailerOfYear(trailer) : trailer,
  };
}

function checkDirectory(...blocks: Uint8Array[]): void {
  if (blocks.some((block) => block.length > ARCHIVE_LIMITS.directoryBytes)) {
    throw new InputError(
      `the directory is over the limit of ${ARCHIVE_LIMITS.directoryBytes / 1e6} MB; split the files between archives`,
    );
  }
}

function writeChunks(writer: Writer, packChunk: ChunkPacker, bytes: Uint8Array): void {
  const table = new Uint8Array(4 * Math.ceil(bytes.length / CHUNK_BYTES));
  const chunks: Uint8Array[] = [];
  let offset = writer.end + table.length;
  for (let at = 0; at < bytes.length; at += CHUNK_BYTES) {
    const chunk = packChunk(bytes.subarray(at, at + CHUNK_BYTES), offset);
    setFields(viewOf(table), 4 * chunks.length, chunk.length);
    chunks.push(chunk);
    offset += chunk.length;
  }
  writer.append(applyCipher(table, writer.key, writer.end));
  for (const chunk of chunks) writer.append(chunk);
}

function writeVersion1(root: Branch, writer: Writer): Uint8Array {
  const { key, method, packChunk } = writer;
  const { directory, slots } = layOutVersion1(root, key);
  checkDirectory(directory);
  const view = viewOf(directory);
  writer.end = directory.length;
  for (const { file, recordAt } of slots) {
    writer.take(file, (bytes) => {
      setFields(view, recordAt, writer.end, bytes.length);
      directory[recordAt + 8] = METHODS.indexOf(method);
      if (packChunk) writeChunks(writer, packChunk, bytes);
      else writer.append(applyCipher(bytes, key, writer.end));
    });
  }
  const { headerBytes } = VERSION_1;
  directory.set(applyCipher(directory.subarray(headerBytes), key, headerBytes), headerBytes);
  return directory;
}

function writeVersion2(root: Branch, writer: Writer): Uint8Array {
  const { directory, names, slots } = layOutVersion2(root);
  checkDirectory(directory, names);
  const { mark, headerBytes } = VERSION_2;
  const view = viewOf(directory);
  writer.end = headerBytes;
  for (const { file, recordAt } of slots) {
    writer.take(file, (bytes) => {
      const chunk = bytes.length > 0 ? writer.packChunk?.(bytes, writer.end) : undefined;
      // The time is left at 0, so that the same files always give the same archive.
      const fields = [writer.end, bytes.length, chunk?.length ?? 0, 0, kingdomsChecksum(bytes)];
      setFields(view, recordAt + 4, ...fields);
      writer.append(chunk ?? bytes);
    });
  }
  const header = new Uint8Array(headerBytes);
  const blocks = [writer.end, directory.length, writer.end + directory.length, names.length];
  setFields(viewOf(header), 0, ARCHIVE_MARK, mark, ...blocks, headerBytes);
  writer.append(directory);
  writer.append(names);
  return header;
}

/**
 * Packs one file at a time, and hands `append` all of the archive except its head. The head says
 * where everything went, so it is ready last: it is returned, and belongs in front.
 */
export function streamArchive(
  files: readonly SourceFile[],
  options: PackOptions,
  append: (part: Uint8Array) => void,
): Uint8Array {
  const { version, method, trailer, ...chunkSettings } = packSettings(options);
  const trailerBytes = encodeWindows1252(trailer || '');
  if (trailerBytes === undefined) {
    throw new InputError('the trailer has a character that Windows-1252 lacks; reword it');
  }
  const root = buildTree(files);
  const totalBytes = files.reduce((sum, file) => sum + file.size, 0);
  let doneBytes = 0;
  const writer: Writer = {
    end: 0,
    key: chunkSettings.key,
    method,
    packChunk: method === 'none' ? undefined : chunkPacker({ method, ...chunkSettings }),
    append(part): void {
      writer.end += part.length;
      if (writer.end > ARCHIVE_LIMITS.archiveBytes) {
        throw new InputError('the archive is over the limit of 2 GB; split the files between two');
      }
      append(part);
    },
    take(file, pack): void {
      const bytes = file.read();
      checkFileSize(file, bytes.length);
      pack(bytes);
      doneBytes += file.size;
      options.onProgress?.(totalBytes === 0 ? 1 : doneBytes / totalBytes, file);
    },
  };
  const head = version === 1 ? writeVersion1(root, writer) : writeVersion2(root, writer);
  writer.append(trailerBytes);
  return head;
}

/** The same files give the same bytes, in whatever order they are listed. */
export function packArchive(files: readonly SourceFile[], options: PackOptions = {}): Uint8Array {
  const parts: Uint8Array[] = [];
  const head = streamArchive(files, options, (part) => parts.push(part));
  return joinBytes([head, ...parts]);
}
