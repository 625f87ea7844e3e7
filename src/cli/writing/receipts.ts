// A receipt says what a command last wrote at a path, so that a later run can tell whether a person
// has changed the file since. It is kept apart from the file, because a WAV, an archive or a track
// has no place for one. Without a receipt, replacing a file merely takes --force.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { notAsInput, readFile, readRange, realPathOf } from '../../base/files/index.ts';
import { userFolder } from '../user-folders.ts';

const PIECE_BYTES = 1 << 22;
const MOST_TEXT_BYTES = 64_000_000;

export interface OutputKind {
  /** A file that was written as one kind is not replaced by another. */
  readonly name: string;
  /** The part of a file that writing it anew would lose. Without this, all of it is. */
  readonly replacedPart?: (bytes: Uint8Array) => string | Uint8Array;
}

/** One small file for each path, so that commands which run at once need no lock. */
function receiptFile(file: string): string {
  const name = createHash('sha256').update(realPathOf(file)).digest('hex');
  return join(userFolder('state'), 'receipts', name);
}

function receiptFor(file: string, { name, replacedPart }: OutputKind): string {
  const hash = createHash('sha256').update(`${name}\n`);
  notAsInput(() => {
    if (replacedPart) return hash.update(replacedPart(readFile(file, MOST_TEXT_BYTES)));
    for (let offset = 0; ; offset += PIECE_BYTES) {
      const piece = readRange(file, offset, PIECE_BYTES);
      if (piece.length === 0) return;
      hash.update(piece);
    }
  });
  return hash.digest('hex');
}

/** Whether a file is still as a command wrote it, as this kind of output. */
export function isAsWritten(path: string, kind: OutputKind): boolean {
  const file = realPathOf(path);
  try {
    const receipt = receiptFile(file);
    return existsSync(file) && readFileSync(receipt, 'utf8') === receiptFor(file, kind);
  } catch {
    return false;
  }
}

export function keepReceipt(file: string, kind: OutputKind): void {
  try {
    const receipt = receiptFile(file);
    mkdirSync(dirname(receipt), { recursive: true, mode: 0o700 });
    writeFileSync(receipt, receiptFor(file, kind));
  } catch {
    // The output is written, so a home folder that cannot be written to must not fail the command.
  }
}
