import { randomUUID } from 'node:crypto';
import {
  type BigIntStats,
  closeSync,
  fstatSync,
  mkdirSync,
  openSync,
  readSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onFile, writeFile } from '../../files/index.ts';
import { InputError } from '../../text/index.ts';
import { type PackOptions, streamArchive } from '../hpi/index.ts';
import type { SourceFile } from '../source.ts';
import { openFolder } from './folder.ts';

export interface PackReport {
  readonly files: string[];
  /** Litter, and the archive itself where it lies inside the folder. Hidden names are not listed. */
  readonly leftOut: string[];
  readonly unpackedBytes: number;
  readonly archiveBytes: number;
}

const PIECE_BYTES = 1 << 20;

export const isLitter = (path: string): boolean => /(^|\/)(thumbs\.db|desktop\.ini)$/i.test(path);

function statsOf(path: string): BigIntStats | undefined {
  return onFile(path, () => statSync(path, { bigint: true, throwIfNoEntry: false }));
}

function isOutput(folder: string, file: SourceFile, output: BigIntStats | undefined): boolean {
  if (!output?.isFile() || Number(output.size) !== file.size) return false;
  const stats = statsOf(join(folder, file.path));
  return stats?.ino === output.ino && stats.dev === output.dev;
}

function chooseFiles(
  folder: string,
  output: BigIntStats | undefined,
): { files: SourceFile[]; leftOut: string[] } {
  if (statsOf(folder)?.isDirectory() === false) {
    throw new InputError('this is a file; name the folder to pack', { file: folder });
  }
  const files: SourceFile[] = [];
  const leftOut: string[] = [];
  for (const file of openFolder(folder).files) {
    if (isLitter(file.path) || isOutput(folder, file, output)) leftOut.push(file.path);
    else files.push(file);
  }
  if (files.length > 0) return { files, leftOut };
  throw new InputError('the folder has no files to pack; check the path', { file: folder });
}

/**
 * The archive of a folder, packed one file at a time. The head of an archive is ready last, so the
 * rest waits in a temporary file.
 */
export class PackedFolder {
  readonly report: PackReport;
  private readonly head: Uint8Array;
  private readonly descriptor: number;

  /** `output` is the file that the archive is for, which must not be packed into itself. */
  constructor(folder: string, options: PackOptions, output?: BigIntStats) {
    const { files, leftOut } = chooseFiles(folder, output);
    const spool = join(tmpdir(), `whirlkart-${randomUUID()}`);
    this.descriptor = onFile(spool, () => openSync(spool, 'wx+', 0o600));
    try {
      // It lasts while it is open, so nothing is left behind even by an interrupted run.
      rmSync(spool);
      this.head = onFile(spool, () =>
        streamArchive(files, options, (part) => writeFileSync(this.descriptor, part)),
      );
    } catch (error) {
      this.dispose();
      throw error;
    }
    this.report = {
      files: files.map((file) => file.path),
      leftOut,
      unpackedBytes: files.reduce((sum, file) => sum + file.size, 0),
      archiveBytes: this.head.length + fstatSync(this.descriptor).size,
    };
  }

  *pieces(): Generator<Uint8Array> {
    yield this.head;
    for (let at = 0; ; ) {
      const piece = new Uint8Array(PIECE_BYTES);
      const count = readSync(this.descriptor, piece, 0, PIECE_BYTES, at);
      if (count === 0) return;
      at += count;
      yield piece.subarray(0, count);
    }
  }

  dispose(): void {
    closeSync(this.descriptor);
  }
}

/** If it fails, an older archive at `target` stays whole. */
export function packFolder(folder: string, target: string, options: PackOptions = {}): PackReport {
  const existing = statsOf(target);
  if (existing?.isDirectory()) {
    throw new InputError('this is a folder; name the archive to write', { file: target });
  }
  const packed = new PackedFolder(folder, options, existing);
  try {
    onFile(target, () => mkdirSync(dirname(target), { recursive: true }));
    writeFile(target, (append) => {
      for (const piece of packed.pieces()) append(piece);
    });
    return packed.report;
  } finally {
    packed.dispose();
  }
}
