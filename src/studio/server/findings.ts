// The Problems tab's Fix and Accept, with the code of `sounds check --fix` and `--accept`.

import { basename } from 'node:path';
import { HTTPException } from 'hono/http-exception';
import { withLock } from '../../base/files/index.ts';
import type { ShownRepairs } from '../../game/content/index.ts';
import {
  type FileChange,
  modLayerOf,
  planAcceptance,
  planRepairs,
  type RepairPlan,
} from '../../kit/ta/index.ts';
import {
  acceptedFileOf,
  openFolder,
  readAccepted,
  writeAccepted,
} from '../../kit/ta/node/index.ts';
import type { ModContext } from './mod-context.ts';
import { sha1, tagOf } from './mod-folder.ts';
import { applyRepairs } from './repairs.ts';

const tagOfChanges = (changes: readonly FileChange[]): string =>
  sha1(
    JSON.stringify(changes.map(({ path, before, after }) => [path, tagOf(before), tagOf(after)])),
  );

/** Repairs are made to what is saved, and a later save of a draft would take them back. */
function planNow({ mod, remount }: ModContext): Promise<RepairPlan> {
  mod.checkSaved();
  const loaded = remount();
  const accepted = readAccepted(acceptedFileOf(modLayerOf(loaded)));
  return planRepairs(loaded, openFolder, { accepted });
}

export async function showRepairs(context: ModContext): Promise<ShownRepairs> {
  const { changes, ...plan } = await planNow(context);
  return { ...plan, files: changes.map(({ path }) => path), tag: tagOfChanges(changes) };
}

/** Makes the repairs only if they are still the ones that were shown. */
export async function repair(context: ModContext, page: string, shownTag: string): Promise<void> {
  const { mod, remount } = context;
  const { changes } = await planNow(context);
  mod.editLock.check(page);
  mod.checkSaved();
  if (tagOfChanges(changes) !== shownTag)
    throw new HTTPException(409, {
      message: 'the mod has changed since the repairs were listed, so none was made',
    });
  if (changes.length === 0) return;
  const { location } = mod.folder;
  withLock(location, () => applyRepairs(location, changes));
  mod.folder.changes++;
  remount();
}

/** Accepts what the tab shows, so the mod is not read again first. */
export function accept(context: ModContext, page: string, only: string[] | undefined): void {
  const { mod, loaded, remount } = context;
  mod.editLock.check(page);
  const file = acceptedFileOf(modLayerOf(loaded));
  if (file === undefined)
    throw new HTTPException(409, { message: 'only a folder can keep its accepted findings' });
  mod.folder.checkWritable(basename(file));
  writeAccepted(file, planAcceptance(loaded, { accepted: readAccepted(file), only }));
  remount();
}
