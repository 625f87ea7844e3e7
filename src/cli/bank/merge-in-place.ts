import { existsSync } from 'node:fs';
import { notAsInput, readFile } from '../../base/files/index.ts';
import { InputError } from '../../base/text/index.ts';
import { TDF_LIMITS } from '../../kit/ta/index.ts';
import { OutputFile, writeWhole } from '../writing/index.ts';

/**
 * Puts a merged table where one of its sources is, and returns the path that the source is kept at.
 * No receipt is kept: the result now holds a person's lines, so the next merge must read it too.
 */
export function mergeInPlace(
  out: string,
  merged: Uint8Array,
  flags: { force?: boolean },
): string | undefined {
  const source = notAsInput(() => readFile(out, TDF_LIMITS.bytes));
  if (Buffer.compare(source, merged) === 0) return undefined;
  let backup = `${out}.bak`;
  for (let number = 2; existsSync(backup); number++) backup = `${out}.${number}.bak`;
  if (!flags.force) {
    throw new InputError(
      `--out is one of the sources; name another file, or give --force, which keeps this one as ${backup}`,
      { file: out },
    );
  }
  writeWhole([
    [new OutputFile(backup, undefined, {}), source],
    [new OutputFile(out, undefined, flags), merged],
  ]);
  return backup;
}
