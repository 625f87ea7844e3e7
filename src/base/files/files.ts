import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { join, sep } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { InputError } from '../text/index.ts';
import { AtomicFile, type AtomicFileOptions } from './atomic-file.ts';
import { noteInput } from './inputs.ts';
import { withCleanUp } from './interruption.ts';

const CHUNK_BYTES = 1 << 20;

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file or folder; check the path',
  ENOTDIR: 'part of the path is a file, not a folder; check the path',
  EEXIST: 'a file is where a folder is needed; check the path',
  EISDIR: 'this is a folder; name a file',
  EACCES: 'permission was denied; check who owns it',
  EPERM: 'permission was denied; check who owns it',
  EROFS: 'the disk is read-only; choose another place',
  ENOSPC: 'the disk is full; free some space',
  ENAMETOOLONG: 'the name is too long; shorten it',
};

/** Whether `path` is `folder` or lies inside it. Both must have their links resolved. */
export const isInside = (folder: string, path: string): boolean =>
  (path + sep).startsWith(join(folder, sep));

/** Runs file operations, and turns the system's refusals into messages that name the file. */
export function onFile<Result>(file: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    const { code, syscall, message } = error as NodeJS.ErrnoException;
    if (syscall === undefined) throw error;
    throw new InputError(CAUSES[code ?? ''] ?? message, { file });
  }
}

function openInput(file: string): number {
  noteInput(file);
  return openSync(file, 'r');
}

/** Reads in pieces, because a pipe has no size to check beforehand. */
export function readFile(file: string, maxBytes: number): Uint8Array {
  return onFile(file, () => {
    const descriptor = openInput(file);
    try {
      const chunks: Buffer[] = [];
      for (let total = 0; total <= maxBytes; ) {
        const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
        const count = readSync(descriptor, chunk);
        if (count === 0) return Buffer.concat(chunks);
        chunks.push(Buffer.from(chunk.subarray(0, count)));
        total += count;
      }
      throw new InputError(`the file is over the limit of ${maxBytes / 1e6} MB; make it smaller`, {
        file,
      });
    } finally {
      closeSync(descriptor);
    }
  });
}

/** Gives fewer bytes than were asked for only where the file ends. */
export function readRange(file: string, offset: number, length: number): Uint8Array {
  return onFile(file, () => {
    const descriptor = openInput(file);
    try {
      const bytes = new Uint8Array(
        Math.max(0, Math.min(length, fstatSync(descriptor).size - offset)),
      );
      let filled = 0;
      for (let count = 1; count > 0 && filled < bytes.length; filled += count) {
        count = readSync(descriptor, bytes, filled, bytes.length - filled, offset + filled);
      }
      return bytes.subarray(0, filled);
    } finally {
      closeSync(descriptor);
    }
  });
}

/** The file appears whole when `produce` returns, and any older one stays as it was until then. */
export function writeFile(
  file: string,
  produce: (append: (part: string | Uint8Array) => void) => void,
  options?: AtomicFileOptions,
): void {
  onFile(file, () => {
    const output = new AtomicFile(file, options);
    try {
      produce((part) => output.append(part));
      output.finish();
    } finally {
      output.discard();
    }
  });
}

/**
 * Like `writeFile`, for work so long that a user may interrupt it. It yields between parts, so that
 * a signal handler can run and delete the temporary file.
 */
export async function writeParts(file: string, parts: Iterable<Uint8Array>): Promise<void> {
  const output = onFile(file, () => new AtomicFile(file));
  const write = async (): Promise<void> => {
    for (const part of parts) {
      onFile(file, () => output.append(part));
      await setImmediate();
    }
    onFile(file, () => output.finish());
  };
  const discard = (): void => output.discard();
  // A write to a pipe may block, and a handler could not run then, so the signal is left to kill
  // us.
  await (output.isDirect ? write().finally(discard) : withCleanUp(write, discard));
}
