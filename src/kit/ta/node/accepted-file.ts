import { existsSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { onFile, readFile, writeFile } from '../../../base/files/index.ts';
import { decodeText, inFile } from '../../../base/text/index.ts';
import type { AcceptedFinding } from '../audit/accepted.ts';
import { ACCEPTED_FILE, formatAccepted, parseAccepted } from '../audit/accepted-format.ts';
import type { FileSource } from '../source.ts';

const LARGEST_FILE_BYTES = 16_000_000;

/** Where a mod keeps its accepted findings, unless another place is named. An archive has none. */
export function acceptedFileOf(mod: FileSource | undefined): string | undefined {
  return mod?.kind === 'folder' ? join(mod.name, ACCEPTED_FILE) : undefined;
}

/** A file that is not there accepts nothing. */
export function readAccepted(file: string | undefined): AcceptedFinding[] {
  if (file === undefined || !existsSync(file)) return [];
  return inFile(file, () => parseAccepted(readFile(file, LARGEST_FILE_BYTES)));
}

/** It reads before it writes, so a file that is damaged, newer or of another kind stays as it is. */
export function writeAccepted(file: string, entries: readonly AcceptedFinding[]): void {
  inFile(file, () => {
    const earlier = existsSync(file) ? decodeText(readFile(file, LARGEST_FILE_BYTES)) : undefined;
    const text = formatAccepted(entries, earlier);
    if (text === earlier) return;
    onFile(file, () => mkdirSync(dirname(file), { recursive: true }));
    writeFile(file, (append) => append(text));
  });
}
