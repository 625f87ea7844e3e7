// Remembers which files a command has read, so that it can refuse to write over one of them.
import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { InputError } from '../text/index.ts';

/**
 * Maps each input's identity to the path that it was read by. It is undefined until `watchInputs`.
 */
let inputs: Map<string, string> | undefined;

/** Where a path leads once its links are followed, even if its last parts are yet to be made. */
export function realPathOf(path: string): string {
  const parent = dirname(path);
  const nearer =
    existsSync(path) || parent === path ? path : join(realPathOf(parent), basename(path));
  // A pipe exists, but has no real path.
  const stats = existsSync(nearer) ? statSync(nearer) : undefined;
  return stats?.isFile() || stats?.isDirectory() ? realpathSync.native(nearer) : nearer;
}

/** Returns a key that is the same for every path to one file, whatever its links or letter case. */
function identityOf(path: string): string | undefined {
  const stats = existsSync(path) ? statSync(path, { bigint: true }) : undefined;
  if (!stats?.isFile()) return undefined;
  // Some network disks number every file 0.
  return stats.ino === 0n ? realpathSync.native(path) : `${stats.dev}:${stats.ino}`;
}

export function isSameFile(first: string, second: string): boolean {
  const identity = identityOf(realPathOf(first));
  return identity !== undefined && identity === identityOf(realPathOf(second));
}

/** Starts to record each file that is read as an input. A server must not call this. */
export function watchInputs(): void {
  inputs ??= new Map();
}

/**
 * Records a file as an input. Reading does so too, so call it only for a file that is read after
 * writing has begun.
 */
export function noteInput(path: string): void {
  const identity = inputs && identityOf(path);
  if (identity !== undefined) inputs?.set(identity, path);
}

/** Runs `read` without recording inputs. Use it to read the old version of an output. */
export function notAsInput<Result>(read: () => Result): Result {
  const watched = inputs;
  inputs = undefined;
  try {
    return read();
  } finally {
    inputs = watched;
  }
}

export function refuseIfInput(output: string): void {
  const input = inputs?.get(identityOf(realPathOf(output)) ?? '');
  if (input === undefined) return;
  const otherName = input === output ? '' : ` ${input}`;
  throw new InputError(`this is the input${otherName}, which would be lost; name another output`, {
    file: output,
  });
}
