// Reads and writes in a mod's folder, and nowhere else.

import { createHash } from 'node:crypto';
import {
  accessSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  realpathSync,
  rmSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { HTTPException } from 'hono/http-exception';
import { isInside, onFile, readFile, writeFile } from '../../base/files/index.ts';
import { type FileData, MOST_EDITED_BYTES, type Tag } from '../../game/content/index.ts';
import { dangerInPath, OTHER_AUDIO, type SourceFile } from '../../kit/ta/index.ts';

/** A mod is only data, so the studio writes no file that could be run. */
const EDITABLE = /\.(json|glb|wav|tdf|fbi)$/i;
const IGNORE_FILE = '.gitignore';

export const sha1 = (content: Uint8Array | string): string =>
  createHash('sha1').update(content).digest('hex');
export const tagOf = (bytes: Uint8Array | undefined): Tag => (bytes ? sha1(bytes) : null);
export const toBase64 = (bytes: Uint8Array): string => Buffer.from(bytes).toString('base64');
export const dataOf = (file: SourceFile): FileData => ({
  path: file.path,
  data: toBase64(file.read()),
});
export const bytesOf = (data: string | null): Uint8Array | undefined =>
  data === null ? undefined : Buffer.from(data, 'base64');

/** Refuses a path that a page may not name. A backup may also hold an MP3 that a repair converted. */
export function checkEditable(path: string, mayBeRestored = false): void {
  const isHidden = path.split('/').some((part) => part.startsWith('.'));
  const danger = dangerInPath(path) ?? (isHidden ? 'the name is hidden' : undefined);
  if (danger) throw new HTTPException(400, { message: `${path}: ${danger}` });
  if (EDITABLE.test(path) || (mayBeRestored && OTHER_AUDIO.test(path))) return;
  throw new HTTPException(400, { message: `${path}: the studio edits no such file` });
}

/** Paths are relative to the folder. */
export class ModFolder {
  readonly location: string;
  /** Counts writes, so that what was worked out from the files can be dropped. */
  changes = 0;

  constructor(location: string) {
    this.location = onFile(location, () => realpathSync(location));
  }

  /** Refuses a path that a link leads out of the folder, or to nowhere. */
  locate(path: string): string {
    const location = join(this.location, path);
    let nearest = location;
    while (!onFile(nearest, () => lstatSync(nearest, { throwIfNoEntry: false })))
      nearest = dirname(nearest);
    if (existsSync(nearest) && isInside(this.location, realpathSync(nearest))) return location;
    throw new HTTPException(403, {
      message: `a link leads ${path} out of the mod's folder, so it is not touched`,
    });
  }

  read(path: string, mostBytes = MOST_EDITED_BYTES): Uint8Array | undefined {
    const location = this.locate(path);
    return existsSync(location) ? readFile(location, mostBytes) : undefined;
  }

  /** A folder that is not there is empty. */
  list(path: string): string[] {
    const location = this.locate(path);
    return existsSync(location) ? onFile(location, () => readdirSync(location)) : [];
  }

  /** Replacing a file needs permission only on its folder, so we must check for a read-only file ourselves. */
  checkWritable(path: string): void {
    const location = this.locate(path);
    if (existsSync(location)) onFile(location, () => accessSync(location, constants.W_OK));
  }

  write(path: string, content: Uint8Array | string): void {
    const location = this.locate(path);
    onFile(location, () => mkdirSync(dirname(location), { recursive: true }));
    writeFile(location, (append) => append(content));
    this.changes++;
  }

  remove(path: string): void {
    const location = this.locate(path);
    onFile(location, () => rmSync(location, { recursive: true, force: true }));
    this.changes++;
  }

  /** Makes one of the studio's own hidden folders, which Git is told to leave out. */
  makeHidden(name: string): void {
    if (!this.list(name).includes(IGNORE_FILE)) this.write(`${name}/${IGNORE_FILE}`, '*\n');
  }

  removeHiddenIfEmpty(name: string): void {
    if (this.list(name).every((entry) => entry === IGNORE_FILE)) this.remove(name);
  }
}
