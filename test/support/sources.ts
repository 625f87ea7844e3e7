import { readFileSync } from 'node:fs';
import { fileOf, packArchive } from '../../src/kit/ta/index.ts';

const filesOf = (contents) =>
  Object.entries(contents).map(([path, content]) => fileOf(path, Buffer.from(content)));

/** A folder in memory, from paths and their text or bytes. */
export const folderOf = (contents, name = 'game') => ({
  name,
  kind: 'folder',
  files: filesOf(contents),
});

export const archiveOf = (contents, options) => packArchive(filesOf(contents), options);

/** Built-in theme files, for a test that layers mods over no other content. */
export const themeFiles = (...ids: string[]): { path: string; bytes: Uint8Array }[] =>
  ids.map((id) => ({
    path: `${id}.json`,
    bytes: readFileSync(new URL(`../../content/themes/${id}.json`, import.meta.url)),
  }));
