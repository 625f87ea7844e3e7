import { randomUUID } from 'node:crypto';
import {
  type BigIntStats,
  closeSync,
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

const LITTER = /(^|\/)(thumbs\.db|desktop\.ini)$/i;
const PIECE_BYTES = 1 << 20;

function statsOf(path: string): BigIntStats | undefined {
  return onFile(path, () => statSync(path, { bigint: true, throwIfNoEntry: false }));
}

function isOutput(folder: string, file: SourceFile, output: BigIntStats | undefined): boolean {
  if (!output?.isFile() || Number(output.size) !== file.size) return false;
  const stats = statsOf(join(folder, file.path));
  return stats?.ino === output.ino && stats.dev === output.dev;
}

/**
 * Gives the archive of a folder in pieces, and returns a report. The head of an archive is ready
 * last, so the rest waits in a temporary file, and no piece comes until all is packed. `output` is
 * the file that the pieces go to, which is not packed into itself.
 */
export function* folderArchivePieces(
  folder: string,
  options: PackOptions,
  output?: BigIntStats,
): Generator<Uint8Array, PackReport> {
  if (statsOf(folder)?.isDirectory() === false) {
    throw new InputError('this is a file; name the folder to pack', { file: folder });
  }
  const files: SourceFile[] = [];
  const leftOut: string[] = [];
  for (const file of openFolder(folder).files) {
    if (LITTER.test(file.path) || isOutput(folder, file, output)) leftOut.push(file.path);
    else files.push(file);
  }
  if (files.length === 0) {
    throw new InputError('the folder has no files to pack; check the path', { file: folder });
  }

  const spool = join(tmpdir(), `whirlkart-${randomUUID()}`);
  const descriptor = onFile(spool, () => openSync(spool, 'wx+', 0o600));
  try {
    // It lasts while it is open, so nothing is left behind even by an interrupted run.
    rmSync(spool);
    const head = streamArchive(files, options, (part) =>
      onFile(spool, () => writeFileSync(descriptor, part)),
    );
    yield head;
    let bodyBytes = 0;
    for (;;) {
      const piece = new Uint8Array(PIECE_BYTES);
      const count = readSync(descriptor, piece, 0, PIECE_BYTES, bodyBytes);
      if (count === 0) break;
      bodyBytes += count;
      yield piece.subarray(0, count);
    }
    return {
      files: files.map((file) => file.path),
      leftOut,
      unpackedBytes: files.reduce((sum, file) => sum + file.size, 0),
      archiveBytes: head.length + bodyBytes,
    };
  } finally {
    closeSync(descriptor);
  }
}

/** Holds one file in memory at a time. If it fails, an older archive at `target` stays whole. */
export function packFolder(folder: string, target: string, options: PackOptions = {}): PackReport {
  const existing = statsOf(target);
  if (existing?.isDirectory()) {
    throw new InputError('this is a folder; name the archive to write', { file: target });
  }
  const pieces = folderArchivePieces(folder, options, existing);
  try {
    // The first step does the packing, before the target's draft can appear in the folder.
    let step = pieces.next();
    onFile(target, () => mkdirSync(dirname(target), { recursive: true }));
    writeFile(target, (append) => {
      for (; !step.done; step = pieces.next()) append(step.value);
    });
    return step.value as PackReport;
  } finally {
    pieces.return(undefined as never);
  }
}
