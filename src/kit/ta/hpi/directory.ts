// Lists the directory of either version. The game trusts every offset; here each one is checked.
import { decodeWindows1252, InputError } from '../../../base/text/index.ts';
import { foldCase, viewOf } from '../source.ts';
import { damaged } from './chunk.ts';
import { ARCHIVE_LIMITS, VERSION_1, VERSION_2 } from './format.ts';

export interface FileRecord {
  readonly path: string;
  /** Where the record itself lies in the directory. */
  readonly recordAt: number;
  readonly offset: number;
  readonly size: number;
  /** Version 1 only: 0 for a stored file. */
  readonly methodCode: number;
  /** Version 2 only: 0 for a stored file. */
  readonly chunkBytes: number;
  /** Version 2 only: 0 where the packer stated none, as kbot does. */
  readonly checksum: number;
}

export interface Directory {
  readonly records: readonly FileRecord[];
  readonly folderCount: number;
  readonly shadowed: readonly string[];
}

interface Entry {
  readonly nameAt: number;
  readonly recordAt: number;
  readonly isFolder: boolean;
}

interface Layout {
  readonly names: Uint8Array;
  readonly rootAt: number;
  /** As many as the directory has room for. More means that some are listed twice. */
  readonly mostEntries: number;
  entriesOf(folderAt: number): Entry[];
  recordOf(path: string, recordAt: number): FileRecord;
}

export function overLimit(what: string, limit: number, unit: string): InputError {
  const amount = unit === 'MB' ? Math.floor(limit / 1e6) : limit;
  return new InputError(
    `${what} over the limit of ${amount} ${unit}; if that is true, split the archive`,
  );
}

function checkRoom(directory: Uint8Array, at: number, count: number, bytesEach: number): void {
  if (count > 0 && at + count * bytesEach > directory.length) {
    throw damaged('the directory points outside itself');
  }
  if (count > ARCHIVE_LIMITS.entries) throw tooManyEntries();
}

function tooManyEntries(): InputError {
  return overLimit('the directory is', ARCHIVE_LIMITS.entries, 'entries');
}

function nameAt(names: Uint8Array, at: number): string {
  const last = Math.min(names.length - 1, at + ARCHIVE_LIMITS.nameBytes);
  for (let end = at; end <= last; end++) {
    if (names[end] === 0) return decodeWindows1252(names.subarray(at, end));
  }
  throw damaged(`a name lies outside the directory or is over ${ARCHIVE_LIMITS.nameBytes} bytes`);
}

function walk(layout: Layout): Directory {
  const records: FileRecord[] = [];
  const shadowed: string[] = [];
  const ancestors: number[] = [];
  let entryCount = 0;
  let folderCount = 0;

  function visit(folderAt: number, prefix: string): void {
    if (ancestors.includes(folderAt)) throw damaged(`the folder ${prefix} contains itself`);
    if (ancestors.length > ARCHIVE_LIMITS.depth) {
      throw overLimit('the folders nest', ARCHIVE_LIMITS.depth, 'levels');
    }
    const entries = layout.entriesOf(folderAt);
    entryCount += entries.length;
    if (entryCount > layout.mostEntries) throw damaged('folders list the same entries many times');
    if (entryCount > ARCHIVE_LIMITS.entries) throw tooManyEntries();

    const names = entries.map((entry) => nameAt(layout.names, entry.nameAt));
    const winners = new Map<string, number>();
    for (const [index, name] of names.entries()) winners.set(foldCase(name), index);
    const hasTwins = winners.size < names.length;

    ancestors.push(folderAt);
    for (const [index, { recordAt, isFolder }] of entries.entries()) {
      const path = prefix + names[index];
      if (path.length > ARCHIVE_LIMITS.pathBytes) {
        throw overLimit('a path is', ARCHIVE_LIMITS.pathBytes, 'bytes');
      }
      if (hasTwins && winners.get(foldCase(names[index])) !== index) {
        shadowed.push(isFolder ? `${path}/` : path);
      } else if (isFolder) {
        folderCount++;
        visit(recordAt, `${path}/`);
      } else {
        records.push(layout.recordOf(path, recordAt));
      }
    }
    ancestors.pop();
  }

  visit(layout.rootAt, '');
  return { records, folderCount, shadowed };
}

/** `directory` is deciphered, and starts where the archive does. */
export function listVersion1(directory: Uint8Array, rootAt: number): Directory {
  const view = viewOf(directory);
  const { nodeBytes, entryBytes, fileBytes } = VERSION_1;
  return walk({
    names: directory,
    rootAt,
    mostEntries: directory.length / entryBytes,
    entriesOf(folderAt) {
      checkRoom(directory, folderAt, 1, nodeBytes);
      const count = view.getInt32(folderAt, true);
      const listAt = view.getUint32(folderAt + 4, true);
      checkRoom(directory, listAt, count, entryBytes);
      const entries: Entry[] = [];
      for (let at = listAt; entries.length < count; at += entryBytes) {
        entries.push({
          nameAt: view.getUint32(at, true),
          recordAt: view.getUint32(at + 4, true),
          isFolder: (directory[at + 8] & 1) === 1,
        });
      }
      return entries;
    },
    recordOf(path, at) {
      checkRoom(directory, at, 1, fileBytes);
      const [offset, size] = [view.getUint32(at, true), view.getUint32(at + 4, true)];
      return {
        path,
        recordAt: at,
        offset,
        size,
        methodCode: directory[at + 8],
        chunkBytes: 0,
        checksum: 0,
      };
    },
  });
}

export function listVersion2(directory: Uint8Array, names: Uint8Array): Directory {
  const view = viewOf(directory);
  const field = (at: number, index: number): number => view.getUint32(at + 4 * index, true);
  const { folderBytes, fileBytes } = VERSION_2;

  function entriesAt(firstAt: number, count: number, isFolder: boolean): Entry[] {
    const bytesEach = isFolder ? folderBytes : fileBytes;
    checkRoom(directory, firstAt, count, bytesEach);
    return Array.from({ length: count }, (_, index) => {
      const recordAt = firstAt + index * bytesEach;
      return { nameAt: field(recordAt, 0), recordAt, isFolder };
    });
  }

  checkRoom(directory, 0, 1, folderBytes);
  return walk({
    names,
    rootAt: 0,
    mostEntries: directory.length / folderBytes,
    entriesOf: (at) => [
      ...entriesAt(field(at, 1), field(at, 2), true),
      ...entriesAt(field(at, 3), field(at, 4), false),
    ],
    recordOf: (path, at) => ({
      path,
      recordAt: at,
      offset: field(at, 1),
      size: field(at, 2),
      methodCode: 0,
      chunkBytes: field(at, 3),
      checksum: field(at, 5),
    }),
  });
}
