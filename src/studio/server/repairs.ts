import { join } from 'node:path';
import { HTTPException } from 'hono/http-exception';
import { InputError } from '../../base/text/index.ts';
import type { FileChange } from '../../kit/ta/index.ts';
import { FOLDER_LIMITS } from '../../kit/ta/node/index.ts';
import { Backups } from './backups.ts';
import { ModFolder, tagOf } from './mod-folder.ts';

/**
 * Writes a plan's changes into a mod's folder, and returns the folder that keeps the originals.
 * All of those are on the disk before the first file changes, and each file changes whole.
 */
export function applyRepairs(location: string, changes: readonly FileChange[]): string {
  const folder = new ModFolder(location);
  try {
    for (const { path, before } of changes) {
      folder.checkWritable(path);
      if (tagOf(folder.read(path, FOLDER_LIMITS.fileBytes)) === tagOf(before)) continue;
      const message =
        'the file has changed since it was checked, so nothing was repaired; try again';
      throw new InputError(message, { file: join(location, path) });
    }
    const originals = changes.flatMap(({ path, before }) =>
      before ? [[path, before] as const] : [],
    );
    const backup = new Backups(folder).addAll('repaired', Date.now(), new Map(originals));
    for (const { path, after } of changes) {
      if (after) folder.write(path, after);
      else folder.remove(path);
    }
    return join(location, backup);
  } catch (error) {
    if (!(error instanceof HTTPException)) throw error;
    throw new InputError(
      `${error.message}, and nothing was repaired; put a copy in place of the link`,
      { file: location },
    );
  }
}
