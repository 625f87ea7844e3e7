// A mod's folder, as the studio changes it. Unsaved work waits in it too, under a hidden name.
import { createHash } from 'node:crypto';
import { existsSync, lstatSync, mkdirSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { isInside, onFile, readFile, writeFile } from '../../files/index.ts';
import type { Draft, SaveAnswer, SavedFile } from '../../mods/index.ts';
import { dangerInPath, type FileSource, fileOf } from '../../ta/index.ts';
import { openFolder } from '../../ta/node/index.ts';
import { Refusal } from '../exchange.ts';

const MOST_FILE_BYTES = 64_000_000;
const DRAFTS = '.drafts';
/** Mods are data. */
const EDITABLE = /\.(json|glb|wav|tdf)$/i;

export const draftSchema: z.ZodType<Draft> = z.object({
  path: z.string().max(1000),
  base: z.string().max(100).nullable(),
  data: z
    .string()
    .max(Math.ceil(MOST_FILE_BYTES / 3) * 4, 'a file may take 64 MB at most')
    .nullable(),
});

const tagOf = (content: Uint8Array | string): string =>
  createHash('sha1').update(content).digest('hex');
export const toBase64 = (bytes: Uint8Array): string => Buffer.from(bytes).toString('base64');

export class ModFolder {
  readonly folder: string;
  /** Counts writes, so that what was worked out from the files can be dropped. */
  changes = 0;

  constructor(folder: string) {
    this.folder = onFile(folder, () => realpathSync(folder));
  }

  /** Refuses a path that a link leads out of the folder, or to nowhere. */
  #within(path: string): string {
    const location = join(this.folder, path);
    let nearest = location;
    while (!onFile(nearest, () => lstatSync(nearest, { throwIfNoEntry: false })))
      nearest = dirname(nearest);
    if (existsSync(nearest) && isInside(this.folder, realpathSync(nearest))) return location;
    throw new Refusal(403, `a link leads ${path} out of the mod's folder, so it is not touched`);
  }

  #locate(path: string): string {
    const isHidden = path.split('/').some((part) => part.startsWith('.'));
    const danger = dangerInPath(path) ?? (isHidden ? 'the name is hidden' : undefined);
    if (danger) throw new Refusal(400, `${path}: ${danger}`);
    if (!EDITABLE.test(path)) throw new Refusal(400, `${path}: the studio edits no such file`);
    return this.#within(path);
  }

  #write(location: string, content: Uint8Array | string): void {
    onFile(location, () => mkdirSync(dirname(location), { recursive: true }));
    writeFile(location, (append) => append(content));
    this.changes++;
  }

  #draftAt(path: string): string {
    return this.#within(`${DRAFTS}/${tagOf(path)}.draft`);
  }

  read(path: string): SavedFile | undefined {
    const location = this.#locate(path);
    if (!existsSync(location)) return undefined;
    const bytes = readFile(location, MOST_FILE_BYTES);
    return { path, tag: tagOf(bytes), data: toBase64(bytes) };
  }

  /** One that is damaged is passed over, and left where it is. */
  drafts(): Draft[] {
    const folder = this.#within(DRAFTS);
    const names = existsSync(folder) ? onFile(folder, () => readdirSync(folder)) : [];
    return names
      .filter((name) => name.endsWith('.draft'))
      .flatMap((name) => {
        try {
          const text = Buffer.from(readFile(join(folder, name), 2 * MOST_FILE_BYTES)).toString();
          return draftSchema.parse(JSON.parse(text));
        } catch {
          return [];
        }
      });
  }

  keep(draft: Draft): void {
    this.#locate(draft.path);
    this.#write(this.#within(`${DRAFTS}/.gitignore`), '*\n');
    this.#write(this.#draftAt(draft.path), JSON.stringify(draft));
  }

  drop(path: string): void {
    rmSync(this.#draftAt(path), { force: true });
    this.changes++;
    this.#tidy();
  }

  #tidy(): void {
    const folder = this.#within(DRAFTS);
    if (existsSync(folder) && readdirSync(folder).every((name) => name === '.gitignore'))
      rmSync(folder, { recursive: true });
  }

  /** Lends an empty folder for some work, and removes it afterwards. */
  async withScratch<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
    const folder = this.#within(`${DRAFTS}/scratch-${process.pid}-${this.changes++}`);
    onFile(folder, () => mkdirSync(folder, { recursive: true }));
    try {
      return await work(folder);
    } finally {
      rmSync(folder, { recursive: true, force: true });
      this.#tidy();
    }
  }

  /** Writes every draft, or none if a file has changed on disk and is not in `overwritten`. */
  save(overwritten: readonly string[]): SaveAnswer {
    // Models and sounds go first, so that no text names a file that is not there yet.
    const isText = ({ path }: Draft): number => Number(/\.(json|tdf)$/i.test(path));
    const drafts = this.drafts().sort((first, second) => isText(first) - isText(second));
    const conflicts = drafts
      .filter(({ path, base, data }) => {
        const onDisk = this.read(path);
        return (onDisk?.tag ?? null) !== base && (onDisk?.data ?? null) !== data;
      })
      .map(({ path }) => path)
      .filter((path) => !overwritten.includes(path));
    const tags: Record<string, string | null> = {};
    for (const { path, data } of conflicts.length > 0 ? [] : drafts) {
      const [location, bytes] = [
        this.#locate(path),
        data === null ? null : Buffer.from(data, 'base64'),
      ];
      if (bytes) this.#write(location, bytes);
      else onFile(location, () => rmSync(location, { force: true }));
      tags[path] = bytes && tagOf(bytes);
    }
    for (const path of Object.keys(tags)) this.drop(path);
    return { conflicts, tags };
  }

  /** The files as they would be after saving. */
  withDrafts(): FileSource {
    const source = openFolder(this.folder);
    const drafts = this.drafts();
    const kept = source.files.filter((file) => !drafts.some(({ path }) => path === file.path));
    const changed = drafts.flatMap(({ path, data }) =>
      data === null ? [] : fileOf(path, Buffer.from(data, 'base64')),
    );
    return { ...source, files: [...kept, ...changed] };
  }
}
