// The meshes that the studio has baked, and those that saved tracks no longer use. They wait in a
// hidden folder, and lie beside a track file for as long as it names them. So a track that comes back
// by an undo or from a backup brings its meshes with it, and a packed mod has none to spare.
import { statSync } from 'node:fs';
import { posix } from 'node:path';
import { decodeText } from '../../base/text/index.ts';
import { MESH_LIMITS, meshPath } from '../../game/track/index.ts';
import type { SourceFile } from '../../kit/ta/index.ts';
import { openFolder } from '../../kit/ta/node/index.ts';
import type { ModFolder } from './mod-folder.ts';

const FOLDER = '.meshes';
/** A mesh that nothing names is kept this long, since an open page may still undo back to it. */
const SPARE_MILLISECONDS = 7 * 24 * 60 * 60 * 1000;

export type Version = { readonly path: string; readonly bytes: Uint8Array | undefined };

export const isJson = ({ path }: { readonly path: string }): boolean => /\.json$/i.test(path);

/** This searches the text, so that a track with a fault keeps its meshes. */
function hashesIn(file: Version): string[] {
  const text = file.bytes && isJson(file) ? decodeText(file.bytes) : '';
  return [...new Set(text.match(/\b[0-9a-f]{32}\b/g))];
}

const pathBeside = ({ path }: Version, hash: string): string =>
  posix.join(posix.dirname(path), meshPath(hash));

export class MeshShelf {
  readonly #folder: ModFolder;

  constructor(folder: ModFolder) {
    this.#folder = folder;
  }

  put(hash: string, bytes: Uint8Array): void {
    this.#folder.makeHidden(FOLDER);
    this.#folder.write(`${FOLDER}/${hash}.wkmesh`, bytes);
  }

  /** Looks in the mod, and then on the shelf. */
  find(hash: string): SourceFile | undefined {
    const { files } = openFolder(this.#folder.location);
    return (
      files.find(({ path }) => `/${path}`.endsWith(`/${meshPath(hash)}`)) ??
      this.#shelved().find(({ path }) => path === `${hash}.wkmesh`)
    );
  }

  /** Gives the meshes that these files name and that are not yet beside them, each under its path. */
  lackedBy(versions: readonly Version[], present: readonly SourceFile[]): SourceFile[] {
    const wanted = new Map(
      versions.flatMap((file) => hashesIn(file).map((hash) => [pathBeside(file, hash), hash])),
    );
    for (const { path } of present) wanted.delete(path);
    return [...wanted].flatMap(([path, hash]) => {
      const file = this.find(hash);
      return file ? { path, size: file.size, read: () => file.read() } : [];
    });
  }

  /** Takes the meshes of `replaced` out of the mod, but for those that any of `kept` names. */
  takeBack(replaced: readonly Version[], kept: () => readonly Version[]): void {
    if (replaced.every((file) => hashesIn(file).length === 0)) return;
    const used = new Set(kept().flatMap(hashesIn));
    for (const file of replaced) {
      for (const hash of hashesIn(file).filter((each) => !used.has(each))) {
        const path = pathBeside(file, hash);
        const bytes = this.#folder.read(path, MESH_LIMITS.bytes);
        if (!bytes) continue;
        this.put(hash, bytes);
        this.#folder.remove(path);
        const folder = posix.dirname(path);
        if (this.#folder.list(folder).length === 0) this.#folder.remove(folder);
      }
    }
  }

  /** Removes the old meshes that none of these files names. */
  tidy(wanting: () => readonly Version[]): void {
    const old = this.#shelved().filter(({ path }) => {
      const { mtimeMs } = statSync(this.#folder.locate(`${FOLDER}/${path}`));
      return Date.now() - mtimeMs > SPARE_MILLISECONDS;
    });
    if (old.length === 0) return;
    const wanted = new Set(wanting().flatMap(hashesIn));
    for (const { path } of old)
      if (!wanted.has(posix.parse(path).name)) this.#folder.remove(`${FOLDER}/${path}`);
    this.#folder.removeHiddenIfEmpty(FOLDER);
  }

  #shelved(): readonly SourceFile[] {
    const isThere = this.#folder.list(FOLDER).length > 0;
    return isThere ? openFolder(this.#folder.locate(FOLDER)).files : [];
  }
}
