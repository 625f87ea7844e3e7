import { readdirSync, realpathSync, type Stats, statSync } from 'node:fs';
import { join } from 'node:path';
import { onFile, readRange } from '../../../base/files/index.ts';
import { InputError } from '../../../base/text/index.ts';
import type { FileSource, SourceFile } from '../source.ts';

export const FOLDER_LIMITS = { entries: 500_000, depth: 64, fileBytes: 2 ** 31 - 1 } as const;

/** A file on disk, which is known inside its source by `path`. */
export function fileOnDisk(location: string, path: string, size: number): SourceFile {
  return {
    path,
    size,
    read(): Uint8Array {
      if (size <= FOLDER_LIMITS.fileBytes) return readRange(location, 0, FOLDER_LIMITS.fileBytes);
      throw new InputError('the file is over the limit of 2 GB; make it smaller', {
        file: location,
      });
    },
    readRange: (offset, length) => readRange(location, offset, length),
  };
}

/** Stands for what cannot be listed, so that the rest of the folder still loads. */
function unreadable(path: string, error: unknown): SourceFile {
  return {
    path,
    size: 0,
    read(): never {
      throw error;
    },
  };
}

/**
 * Lists a folder and all below it, in the same order on every system. Links are followed, but to
 * each folder only once. Hidden names, such as `.git` and macOS's `._` copies, are left out.
 */
export function openFolder(folder: string): FileSource {
  const files: SourceFile[] = [];
  const visited = new Set<string>();
  const links: (readonly [location: string, prefix: string, depth: number])[] = [];
  let entries = 0;

  function listFolder(location: string, prefix: string, depth: number): void {
    const real = onFile(location, () => realpathSync(location));
    if (visited.has(real)) return;
    visited.add(real);
    const listing = onFile(location, () => readdirSync(location, { withFileTypes: true }));
    entries += listing.length;
    for (const entry of listing) {
      if (entry.name.startsWith('.') || entry.name === '__MACOSX') continue;
      if (entries > FOLDER_LIMITS.entries || depth > FOLDER_LIMITS.depth) refuse();
      const [child, path] = [join(location, entry.name), prefix + entry.name];
      try {
        const stats: Stats = onFile(child, () => statSync(child));
        if (stats.isFile()) files.push(fileOnDisk(child, path, stats.size));
        // Last, so that a link cannot take the place of the folder that it points to.
        else if (stats.isDirectory() && entry.isSymbolicLink())
          links.push([child, `${path}/`, depth + 1]);
        else if (stats.isDirectory()) listFolder(child, `${path}/`, depth + 1);
      } catch (error) {
        if (!(error instanceof InputError) || error.file === folder) throw error;
        files.push(unreadable(path, error));
      }
    }
  }

  function refuse(): never {
    throw new InputError(
      `the folder has over ${FOLDER_LIMITS.entries} entries or ${FOLDER_LIMITS.depth} levels; name the game's or the mod's own folder`,
      { file: folder },
    );
  }

  listFolder(folder, '', 0);
  for (const link of links) listFolder(...link);
  files.sort((first, second) => (first.path < second.path ? -1 : 1));
  return { name: folder, kind: 'folder', files };
}
