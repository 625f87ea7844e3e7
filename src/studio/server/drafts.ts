// Unsaved work. It waits in a hidden folder of the mod, one file for each changed file.
import { mkdirSync } from 'node:fs';
import { z } from 'zod';
import { onFile } from '../../base/files/index.ts';
import { MOST_EDITED_BYTES, type Tag } from '../../game/content/index.ts';
import { bytesOf, type ModFolder, sha1, toBase64 } from './mod-folder.ts';

const FOLDER = '.drafts';

const storedSchema = z.object({
  path: z.string(),
  base: z.string().nullable(),
  data: z.string().nullable(),
});

export interface Draft {
  readonly path: string;
  /** The file on disk that it was made from. */
  readonly base: Tag;
  /** Undefined deletes the file. */
  readonly bytes: Uint8Array | undefined;
}

const nameOf = (path: string): string => `${sha1(path)}.draft`;

export class Drafts {
  readonly #folder: ModFolder;

  constructor(folder: ModFolder) {
    this.#folder = folder;
  }

  /** A draft that is damaged is skipped, and left where it is. */
  #read(name: string): Draft | undefined {
    const stored = this.#folder.read(`${FOLDER}/${name}`, 2 * MOST_EDITED_BYTES);
    try {
      const text = stored && new TextDecoder().decode(stored);
      const draft = text ? storedSchema.parse(JSON.parse(text)) : undefined;
      return draft && { path: draft.path, base: draft.base, bytes: bytesOf(draft.data) };
    } catch {
      return undefined;
    }
  }

  find(path: string): Draft | undefined {
    return this.#read(nameOf(path));
  }

  all(): Draft[] {
    const names = this.#folder.list(FOLDER).filter((name) => name.endsWith('.draft'));
    return names.flatMap((name) => this.#read(name) ?? []);
  }

  put({ path, base, bytes }: Draft): void {
    this.#folder.makeHidden(FOLDER);
    const data = bytes ? toBase64(bytes) : null;
    this.#folder.write(`${FOLDER}/${nameOf(path)}`, JSON.stringify({ path, base, data }));
  }

  drop(path: string): void {
    this.#folder.remove(`${FOLDER}/${nameOf(path)}`);
    this.#folder.removeHiddenIfEmpty(FOLDER);
  }

  /** Makes an empty folder for some work, and removes it afterwards. */
  async withScratch<Result>(work: (location: string) => Promise<Result>): Promise<Result> {
    const path = `${FOLDER}/scratch-${process.pid}-${this.#folder.changes++}`;
    const location = this.#folder.locate(path);
    onFile(location, () => mkdirSync(location, { recursive: true }));
    try {
      return await work(location);
    } finally {
      this.#folder.remove(path);
      this.#folder.removeHiddenIfEmpty(FOLDER);
    }
  }
}
