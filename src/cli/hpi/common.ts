import type { Command } from 'commander';
import { noteInput } from '../../base/files/index.ts';
import { groupBy } from '../../base/math/index.ts';
import { InputError } from '../../base/text/index.ts';
import { ARCHIVE_LIMITS, type Archive, counted, openArchive, someOf } from '../../kit/ta/index.ts';
import { type ExtractReport, openArchiveFile } from '../../kit/ta/node/index.ts';
import { remark } from '../output.ts';

export interface ReadFlags {
  stream?: boolean;
  verbose?: boolean;
  json?: boolean;
}

export type Refusal = ExtractReport['refused'][number];

const STANDARD_INPUT = 'standard input';
const MOST_REASONS_SHOWN = 10;

async function readStandardInput(): Promise<Uint8Array> {
  // The shell may have opened a file for it.
  noteInput('/dev/stdin');
  const parts: Buffer[] = [];
  let total = 0;
  for await (const part of process.stdin) {
    total += part.length;
    if (total > ARCHIVE_LIMITS.archiveBytes) {
      throw new InputError('the archive is over the limit of 2 GB; split it', {
        file: STANDARD_INPUT,
      });
    }
    parts.push(part);
  }
  return Buffer.concat(parts);
}

export async function openNamedArchive(
  path: string | undefined,
  { stream }: ReadFlags,
  command: Command,
): Promise<Archive> {
  if (path === '-' || (stream && path === undefined)) {
    return openArchive(await readStandardInput(), STANDARD_INPUT);
  }
  if (path === undefined || stream) command.error('error: name one archive, or give --stream');
  return openArchiveFile(path);
}

/** A line break in a name would pass for the start of another file. */
export function onOneLine(text: string): string {
  return text.replaceAll('\n', '\uFFFD');
}

export function warn(text: string): void {
  remark(onOneLine(text));
}

/** Names the files that were refused, and makes the command fail if there are any. */
export function reportRefusals({ name }: Archive, refused: Refusal[], flags: ReadFlags): void {
  if (refused.length === 0) return;
  process.exitCode = 1;
  // A cut archive loses many files for one reason.
  const groups = flags.verbose
    ? refused.map((refusal) => [refusal])
    : [...groupBy(refused, ({ reason }) => reason).values()];
  const shown = flags.verbose ? groups : groups.slice(0, MOST_REASONS_SHOWN);
  for (const group of shown) {
    const paths = group.map(({ path }) => path);
    warn(`${name}: ${someOf(paths, 2)}: ${group[0].reason}`);
  }
  const rest = refused.length - shown.flat().length;
  if (rest > 0) warn(`${name}: and ${counted(rest, 'more file')}; --json lists them all`);
}
