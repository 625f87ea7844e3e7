// Versions of files that have left the mod. They are plain files, in a folder for each occasion,
// such as `.backups/2026-03-01T09-30-00.000Z-deleted/tracks/loop.json`.
import { HTTPException } from 'hono/http-exception';
import { BACKUP_REASONS, type Backup, type BackupReason } from '../../game/content/index.ts';
import { openFolder } from '../../kit/ta/node/index.ts';
import type { ModFolder } from './mod-folder.ts';

const FOLDER = '.backups';
/** This many earlier saves of each file are kept. Backups for any other reason stay until the maker removes them. */
const MOST_EARLIER_SAVES = 10;
const ID = new RegExp(
  String.raw`^(\d{4}-\d\d-\d\dT\d\d)-(\d\d)-(\d\d\.\d{3}Z)-(${BACKUP_REASONS.join('|')})$`,
);

/** Windows allows no colon in a name. */
const idOf = (reason: BackupReason, atMilliseconds: number): string =>
  `${new Date(atMilliseconds).toISOString().replaceAll(':', '-')}-${reason}`;

export class Backups {
  readonly #folder: ModFolder;

  constructor(folder: ModFolder) {
    this.#folder = folder;
  }

  /** Lists the backups, with the newest first. */
  #ids(): string[] {
    return this.#folder
      .list(FOLDER)
      .filter((id) => ID.test(id))
      .sort()
      .reverse();
  }

  #describe(id: string): Backup {
    const [, hour, minute, second, reason] = ID.exec(id) as RegExpExecArray;
    return {
      id,
      reason: reason as BackupReason,
      atMilliseconds: Date.parse(`${hour}:${minute}:${second}`),
      paths: openFolder(this.#folder.locate(`${FOLDER}/${id}`)).files.map(({ path }) => path),
    };
  }

  all(): Backup[] {
    return this.#ids()
      .map((id) => this.#describe(id))
      .filter(({ paths }) => paths.length > 0);
  }

  find(id: string): Backup {
    if (this.#ids().includes(id)) return this.#describe(id);
    throw new HTTPException(404, { message: 'that backup is no longer there' });
  }

  read(id: string, path: string): Uint8Array | undefined {
    return this.#folder.read(`${FOLDER}/${id}/${path}`);
  }

  #holding(reason: BackupReason, path: string, bytes?: Uint8Array): Backup[] {
    return this.#ids()
      .filter((id) => id.endsWith(`Z-${reason}`))
      .map((id) => this.#describe(id))
      .filter(({ paths }) => paths.includes(path))
      .filter(({ id }) => !bytes || Buffer.compare(bytes, this.read(id, path) as Uint8Array) === 0);
  }

  has(reason: BackupReason, path: string, bytes: Uint8Array): boolean {
    return this.#holding(reason, path, bytes).length > 0;
  }

  /** Files of one reason and one time make one backup. */
  add(reason: BackupReason, atMilliseconds: number, path: string, bytes: Uint8Array): void {
    const twins = this.#holding(reason, path, bytes);
    let freeMilliseconds = atMilliseconds;
    while (this.read(idOf(reason, freeMilliseconds), path)) freeMilliseconds++;
    this.#folder.makeHidden(FOLDER);
    this.#folder.write(`${FOLDER}/${idOf(reason, freeMilliseconds)}/${path}`, bytes);
    for (const backup of twins) this.#removeFile(backup, path);
    if (reason !== 'earlier') return;
    for (const backup of this.#holding(reason, path).slice(MOST_EARLIER_SAVES))
      this.#removeFile(backup, path);
  }

  /** Makes one new backup of all these files, and touches no other. Returns its folder. */
  addAll(
    reason: BackupReason,
    atMilliseconds: number,
    files: ReadonlyMap<string, Uint8Array>,
  ): string {
    const taken = new Set(this.#ids());
    let freeMilliseconds = atMilliseconds;
    while (taken.has(idOf(reason, freeMilliseconds))) freeMilliseconds++;
    const folder = `${FOLDER}/${idOf(reason, freeMilliseconds)}`;
    this.#folder.makeHidden(FOLDER);
    for (const [path, bytes] of files) this.#folder.write(`${folder}/${path}`, bytes);
    return folder;
  }

  /** Removes the backup of a deleted file, once the deletion has been undone. */
  takeBack(path: string, bytes: Uint8Array): void {
    for (const backup of this.#holding('deleted', path, bytes)) this.#removeFile(backup, path);
  }

  #removeFile({ id, paths }: Backup, path: string): void {
    if (paths.length === 1) this.remove(id);
    else this.#folder.remove(`${FOLDER}/${id}/${path}`);
  }

  remove(id: string): void {
    this.#folder.remove(`${FOLDER}/${this.find(id).id}`);
    this.#folder.removeHiddenIfEmpty(FOLDER);
  }
}
