import { lstatSync, mkdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { onFile, refuseIfInput, writeFile } from '../../../base/files/index.ts';
import { InputError } from '../../../base/text/index.ts';
import { dangerInPath } from '../hpi/index.ts';
import { causeOf } from '../problem.ts';
import type { SourceFile } from '../source.ts';

export interface ExtractOptions {
  /** Replace files that are there already, instead of skipping them. */
  readonly force?: boolean;
  /** Called after each file, with the share of all bytes that is done. */
  readonly onProgress?: (share: number, file: SourceFile) => void;
}

export interface ExtractReport {
  readonly written: string[];
  /** These were there already. */
  readonly skipped: string[];
  readonly refused: { readonly path: string; readonly reason: string }[];
}

/** Whether a plain file is at `path` already. Throws if a link or the like is on the way to it. */
function isTaken(target: string, path: string, plainFolders: Set<string>): boolean {
  const parts = path.split('/');
  let location = target;
  for (const [index, part] of parts.entries()) {
    location = join(location, part);
    const isLast = index === parts.length - 1;
    if (!isLast && plainFolders.has(location)) continue;
    const stats = lstatSync(location, { throwIfNoEntry: false });
    if (stats === undefined) return false;
    if (stats.isSymbolicLink()) {
      throw new InputError(`${location} is a link, which could lead out of the target; remove it`);
    }
    if (isLast ? !stats.isFile() : !stats.isDirectory()) {
      throw new InputError(`${location} is not a ${isLast ? 'file' : 'folder'}; move it away`);
    }
    if (!isLast) plainFolders.add(location);
  }
  return true;
}

/**
 * Writes files under `target` and nowhere else. Each appears whole or not at all, and one that is
 * damaged or unsafe is reported without stopping the others.
 */
export function extractFiles(
  files: readonly SourceFile[],
  target: string,
  { force = false, onProgress }: ExtractOptions = {},
): ExtractReport {
  if (force) for (const { path } of files) refuseIfInput(join(target, path));
  onFile(target, () => {
    if (statSync(target, { throwIfNoEntry: false })?.isDirectory() === false) {
      throw new InputError('this is a file; name a folder as the target', { file: target });
    }
    mkdirSync(target, { recursive: true });
  });
  const report: ExtractReport = { written: [], skipped: [], refused: [] };
  const plainFolders = new Set<string>();

  function extract(file: SourceFile): 'written' | 'skipped' {
    const danger = dangerInPath(file.path);
    if (danger !== undefined) throw new InputError(`${danger}; ask its author to rename it`);
    const isReplacing = isTaken(target, file.path, plainFolders);
    if (isReplacing && !force) return 'skipped';
    const bytes = file.read();
    const location = join(target, file.path);
    if (!plainFolders.has(dirname(location))) mkdirSync(dirname(location), { recursive: true });
    // Waiting for the disk is slow for thousands of files, and only a replacement can lose anything.
    writeFile(location, (append) => append(bytes), { flush: isReplacing });
    return 'written';
  }

  const totalBytes = files.reduce((sum, file) => sum + file.size, 0);
  let doneBytes = 0;
  for (const file of files) {
    const { path } = file;
    try {
      report[onFile(path, () => extract(file))].push(path);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      report.refused.push({ path, reason: causeOf(error, path) });
    }
    doneBytes += file.size;
    onProgress?.(totalBytes === 0 ? 1 : doneBytes / totalBytes, file);
  }
  return report;
}
