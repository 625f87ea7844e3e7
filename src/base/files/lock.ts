import { existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../text/index.ts';
import { removeTemporaryFiles } from './atomic-file.ts';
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

function locksIn(folder: string): { name: string; owner: number }[] {
  return readdirSync(folder).flatMap((name) => {
    const owner = Number(LOCK_NAME.exec(name)?.[1]);
    return owner && owner !== process.pid ? [{ name, owner }] : [];
  });
}

/**
 * Returns the lock of another running process. If there is none, it cleans up after killed ones.
 */
function otherLockIn(folder: string, wasKilled: boolean): string | undefined {
  const locks = locksIn(folder);
  const held = locks.find(({ owner }) => isRunning(owner));
  if (held || (locks.length === 0 && !wasKilled)) return held?.name;
  removeTemporaryFiles(folder);
  for (const { name } of locks) rmSync(join(folder, name), { force: true });
  return undefined;
}

/**
 * Runs synchronous `work` while no other command does so in that folder, which must exist. Each
 * process puts down a file of its own and then looks for others, so no two can both see none.
 */
export function withLock<Result>(folder: string, work: () => Result): Result {
  const own = join(folder, `.whirlkart-lock-${process.pid}`);
  const deadline = Date.now() + MOST_WAIT_MILLISECONDS;
  // In a container, every run can have the same process id.
  const wasKilled = existsSync(own);
  for (;;) {
    onFile(folder, () => writeFileSync(own, ''));
    let other: string | undefined;
    try {
      other = onFile(folder, () => otherLockIn(folder, wasKilled));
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
    // The pause is random, so that two commands do not keep retrying at the same moment.
    const pause = Math.random() * MOST_PAUSE_MILLISECONDS;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
  }
}
