import { Gunzip, Unzip, type UnzipFileInfo, UnzipInflate, unzipSync } from 'fflate';
import { InputError } from '../../../../base/text/index.ts';
import { IMPORT_LIMITS } from '../source.ts';
import { refuseForeignArchive } from './foreign.ts';

/** fflate cannot be stopped within a piece, and one of these unpacks to 17 MB at most. */
const PIECE_BYTES = 16_384;
const MAX_ENTRIES = 10_000;
const MAX_ENTRIES_TRIED = 12;
/** Folders, what macOS and editors add, and a KMZ file's pictures and models. */
const NO_CIRCUIT = /\/$|(^|\/)(\.|__MACOSX)|\.(png|jpe?g|gif|bmp|tiff?|webp|svg|dae|pdf|mp4|mov)$/i;
const DAMAGED =
  'this archive is damaged, locked or packed in a rare way; unpack it, and give the file inside';

export interface Entry {
  readonly name: string;
  readonly unpack: () => Uint8Array;
}

/** What all the archives in one file may still unpack to. */
export interface UnpackBudget {
  bytes: number;
}

type Push = (piece: Uint8Array, isLast: boolean) => void;

function refusingDamage<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(DAMAGED);
  }
}

/** Trusts the stated size only as a bound, and stops as soon as the data overruns it. */
function unpack(
  archive: Uint8Array,
  statedBytes: number,
  budget: UnpackBudget,
  start: (write: Push) => Push,
): Uint8Array {
  if (statedBytes > budget.bytes) {
    throw new InputError(
      `the archive unpacks to over ${IMPORT_LIMITS.bytes / 1e6} MB, or is cut short; keep one lap of it`,
    );
  }
  budget.bytes -= statedBytes;
  const output = new Uint8Array(statedBytes);
  let filled = 0;
  let isDone = false;
  return refusingDamage(() => {
    const push = start((part, isLast) => {
      output.set(part, filled); // Throws when there is too much.
      filled += part.length;
      isDone = isLast;
    });
    for (let at = 0; at < archive.length && !isDone; at += PIECE_BYTES) {
      push(archive.subarray(at, at + PIECE_BYTES), at + PIECE_BYTES >= archive.length);
    }
    if (filled < statedBytes) throw new InputError(DAMAGED);
    return output;
  });
}

function gzipEntry(archive: Uint8Array, budget: UnpackBudget): Entry {
  const size = archive.subarray(-4).reduceRight((sum, byte) => sum * 256 + byte, 0);
  const start = (write: Push): Push => {
    const stream = new Gunzip(write);
    return (piece, isLast) => stream.push(piece, isLast);
  };
  return { name: '', unpack: () => unpack(archive, size, budget, start) };
}

function zipEntry(archive: Uint8Array, wanted: UnzipFileInfo, budget: UnpackBudget): Entry {
  const start = (write: Push): Push => {
    const stream = new Unzip((file) => {
      if (file.name !== wanted.name) return;
      file.ondata = (error, part, isLast) => {
        if (error) throw error;
        write(part, isLast);
      };
      file.start();
    });
    stream.register(UnzipInflate);
    return (piece, isLast) => stream.push(piece, isLast);
  };
  return { name: wanted.name, unpack: () => unpack(archive, wanted.originalSize, budget, start) };
}

function listZip(archive: Uint8Array): UnzipFileInfo[] {
  const files: UnzipFileInfo[] = [];
  const filter = (file: UnzipFileInfo): boolean => {
    if (files.push(file) <= MAX_ENTRIES) return false;
    throw new InputError(`the archive has over ${MAX_ENTRIES} files; unpack it, and give one`);
  };
  refusingDamage(() => unzipSync(archive, { filter }));
  return files;
}

/** The files in a zip or gzip archive that may hold a circuit, likeliest first. */
export function entriesOf(bytes: Uint8Array, budget: UnpackBudget): Entry[] | undefined {
  if (bytes[0] === 0x1f && bytes[1] === 0x8b) return [gzipEntry(bytes, budget)];
  if (bytes[0] !== 0x50 || bytes[1] !== 0x4b || bytes[2] > 7) return undefined;
  const files = listZip(bytes);
  refuseForeignArchive(files.map(({ name }) => name));
  // A phone's export has a file for each sensor, of which the positions are among the smallest.
  const rank = ({ name }: UnzipFileInfo): number =>
    Number(/(^|\/)doc\.kml$|location|gps|gnss/i.test(name));
  return files
    .filter(({ name }) => !NO_CIRCUIT.test(name))
    .sort((a, b) => rank(b) - rank(a) || b.originalSize - a.originalSize)
    .slice(0, MAX_ENTRIES_TRIED)
    .map((file) => zipEntry(bytes, file, budget));
}
