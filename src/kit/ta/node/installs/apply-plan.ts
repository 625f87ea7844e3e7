import { existsSync, mkdirSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { onFile, writeFile } from '../../../../base/files/index.ts';
import type { GameFolder } from './game-folder.ts';
import type { Plan } from './plan.ts';
import type { InstallRecord } from './record.ts';

/** The folders that lead to a path, the nearest first. */
function foldersAbove(path: string): string[] {
  const folder = posix.dirname(path);
  return folder === '.' ? [] : [folder, ...foldersAbove(folder)];
}

/**
 * The record is written first, with the game's own files and every version that a file may be left
 * in. Each file then changes in one step. So after a kill, the next run can tell what is whose.
 */
export function applyPlan(
  { location, record, store }: GameFolder,
  plan: Plan,
  next: Pick<InstallRecord, 'mods' | 'parts'>,
): void {
  const at = (path: string): string => join(location, path);
  const missing = plan.steps
    .flatMap(({ path, bytes }) => (bytes ? foldersAbove(path) : []))
    .filter((folder) => !existsSync(at(folder)));
  // The longest first, so that a folder is emptied before the one that it is in.
  const madeFolders = [...new Set([...record.madeFolders, ...missing])].sort(
    (first, second) => second.length - first.length,
  );
  store.write({ ...record, ...next, isUnfinished: true, files: plan.during, madeFolders });

  for (const { path, bytes } of plan.steps) {
    onFile(at(path), () => {
      if (!bytes) return rmSync(at(path));
      mkdirSync(dirname(at(path)), { recursive: true });
      writeFile(at(path), (append) => append(bytes));
    });
  }
  const remaining = madeFolders.filter((folder) =>
    onFile(at(folder), () => {
      if (existsSync(at(folder)) && readdirSync(at(folder)).length === 0) rmdirSync(at(folder));
      return existsSync(at(folder));
    }),
  );
  store.write({
    ...record,
    ...next,
    isUnfinished: false,
    files: plan.after,
    madeFolders: remaining,
  });
}
