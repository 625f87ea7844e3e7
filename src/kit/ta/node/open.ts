import { statSync } from 'node:fs';
import { onFile } from '../../../base/files/index.ts';
import type { Archive } from '../hpi/index.ts';
import { type Mount, type MountOptions, mount } from '../mount/index.ts';
import type { FileSource } from '../source.ts';
import { openArchiveFile } from './archive-file.ts';
import { openFolder } from './folder.ts';

/** A folder or an archive, whichever is at the path. */
export function openSource(path: string): FileSource | Archive {
  return onFile(path, () => statSync(path)).isDirectory()
    ? openFolder(path)
    : openArchiveFile(path);
}

/** Mounts game folders, mod folders and archives together. Among equals, an earlier one wins. */
export function mountPaths(paths: string | readonly string[], options?: MountOptions): Mount {
  return mount([paths].flat().map(openSource), options);
}
