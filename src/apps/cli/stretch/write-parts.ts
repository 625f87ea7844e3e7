import {
  closeSync,
  existsSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { onFile } from '../../../files/index.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/**
 * Like `writeFile`, for work so long that a user may interrupt it: it pauses between parts, which
 * lets a signal be heard and the draft be removed.
 */
export async function writeParts(file: string, parts: Iterable<Uint8Array>): Promise<void> {
  const existing = onFile(file, () => statSync(file, { throwIfNoEntry: false }));
  const isDirect = existing !== undefined && !existing.isFile();
  const target = !isDirect && existsSync(file) ? realpathSync(file) : file;
  const draft = isDirect ? file : `${target}.${process.pid}.part`;
  const cleanUp = (): void => {
    for (const signal of SIGNALS) process.off(signal, interrupt);
    if (!isDirect) rmSync(draft, { force: true });
  };
  const interrupt = (signal: NodeJS.Signals): void => {
    cleanUp();
    process.kill(process.pid, signal);
  };
  const descriptor = onFile(file, () => openSync(draft, 'w'));
  // A write to a pipe may block, and then only an unheard signal can end it.
  if (!isDirect) for (const signal of SIGNALS) process.on(signal, interrupt);
  try {
    try {
      for (const part of parts) {
        onFile(file, () => writeFileSync(descriptor, part));
        await setImmediate();
      }
    } finally {
      closeSync(descriptor);
    }
    if (!isDirect) onFile(file, () => renameSync(draft, target));
  } finally {
    cleanUp();
  }
}
