import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../text/index.ts';
import { onFile } from './files.ts';

const LOCK_NAME = /^\.whirlkart-lock-([1-9]\d{0,8})$/;
const MOST_WAIT_MILLISECONDS = 30_000;
const MOST_PAUSE_MILLISECONDS = 80;

function isRunning(processId: number): boolean {
  try {
    return process.kill(processId, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Another running process's lock. One that a killed process left is removed. */
function otherLockIn(folder: string): string | undefined {
  return readdirSync(folder).find((name) => {
    const owner = Number(LOCK_NAME.exec(name)?.[1] ?? process.pid);
    if (owner === process.pid) return false;
    if (isRunning(owner)) return true;
    rmSync(join(folder, name), { force: true });
    return false;
  });
}

/**
 * Runs synchronous `work` while no other command does so in that folder, which must exist. Each
 * process puts down a file of its own and then looks for others, so no two can both see none.
 */
export function withLock<Result>(folder: string, work: () => Result): Result {
  const own = join(folder, `.whirlkart-lock-${process.pid}`);
  const deadline = Date.now() + MOST_WAIT_MILLISECONDS;
  for (;;) {
    onFile(folder, () => writeFileSync(own, ''));
    let other: string | undefined;
    try {
      other = onFile(folder, () => otherLockIn(folder));
      if (!other) return work();
    } finally {
      rmSync(own, { force: true });
    }
    if (Date.now() > deadline) {
      throw new InputError(
        'another command is changing this folder; if none is, delete this file',
        {
          file: join(folder, other),
        },
      );
    }
    // Pauses of different lengths keep two commands from stepping back together for ever.
    const pause = Math.random() * MOST_PAUSE_MILLISECONDS;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
  }
}
