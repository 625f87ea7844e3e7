import { randomUUID } from 'node:crypto';
import {
  type BigIntStats,
  closeSync,
  fstatSync,
  openSync,
  readSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { noteInput, onFile } from '../../../base/files/index.ts';
import { InputError } from '../../../base/text/index.ts';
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

export const isSystemFile = (path: string): boolean =>
  /(^|\/)(thumbs\.db|desktop\.ini)$/i.test(path);

function statsOf(path: string): BigIntStats | undefined {
  return onFile(path, () => statSync(path, { bigint: true, throwIfNoEntry: false }));
}

function isOutput(folder: string, file: SourceFile, output: BigIntStats | undefined): boolean {
  if (!output?.isFile() || Number(output.size) !== file.size) return false;
  const stats = statsOf(join(folder, file.path));
  return stats?.ino === output.ino && stats.dev === output.dev;
}

export interface ChosenFiles {
  readonly files: SourceFile[];
  readonly leftOut: string[];
}

/**
 * `output` is the file that the archive is for. Where it lies in the folder, it is left out if it
 * `isOlderArchive`. Otherwise it is an input like the rest.
 */
export function chooseFilesToPack(
  folder: string,
  output: BigIntStats | undefined,
  isOlderArchive: (location: string) => boolean,
): ChosenFiles {
  if (statsOf(folder)?.isDirectory() === false) {
    throw new InputError('this is a file; name the folder to pack', { file: folder });
  }
  const files: SourceFile[] = [];
  const leftOut: string[] = [];
  for (const file of openFolder(folder).files) {
    const isOlder = isOutput(folder, file, output) && isOlderArchive(join(folder, file.path));
    if (isSystemFile(file.path) || isOlder) leftOut.push(file.path);
    else files.push(file);
  }
  for (const { path } of files) noteInput(join(folder, path));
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

  constructor({ files, leftOut }: ChosenFiles, options: PackOptions) {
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
