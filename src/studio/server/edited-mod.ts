// The rules by which a mod changes in the studio. No version of a file is replaced by one that was
// not made from it, unless the maker chooses so, and then it is kept as a backup.

import { existsSync } from 'node:fs';
import { HTTPException } from 'hono/http-exception';
import { InputError } from '../../base/text/index.ts';
import {
  type Change,
  type ChangeOutcome,
  isSoundTable,
  type ModListing,
  OTHER_MOD_STATUS,
  type Tag,
  type TaggedFile,
} from '../../game/content/index.ts';
import { TRACK_LIMITS } from '../../game/track/index.ts';
import { type FileSource, fileOf } from '../../kit/ta/index.ts';
import { openFolder } from '../../kit/ta/node/index.ts';
import { Backups } from './backups.ts';
import { type Draft, Drafts } from './drafts.ts';
import { EditLock } from './edit-lock.ts';
import { isJson, MeshShelf, type Version } from './mesh-shelf.ts';
import { bytesOf, checkEditable, ModFolder, sha1, tagOf, toBase64 } from './mod-folder.ts';

interface FileVersions {
  readonly onDisk: Uint8Array | undefined;
  readonly diskTag: Tag;
  readonly draft: Draft | undefined;
  /** The draft, or else what is on disk. */
  readonly current: Uint8Array | undefined;
}

/** A file that cannot be read, or that lies outside the folder, is not offered for editing. */
export function ifReadable<Result>(read: () => Result): Result[] {
  try {
    return [read()];
  } catch (error) {
    if (error instanceof InputError || error instanceof HTTPException) return [];
    throw error;
  }
}

/** Models and sounds are saved first, then tables, then the FBI files that name their categories. */
const saveOrderOf = ({ path }: Draft): number =>
  /\.fbi$/i.test(path) ? 2 : Number(/\.(json|tdf)$/i.test(path));

/** It keeps nothing in memory but the edit lock, so two studios on one folder see each other's work. */
export class EditedMod {
  readonly id: string;
  readonly folder: ModFolder;
  readonly drafts: Drafts;
  readonly meshes: MeshShelf;
  readonly editLock = new EditLock();
  readonly #backups: Backups;

  constructor(location: string) {
    this.folder = new ModFolder(location);
    this.id = sha1(this.folder.location);
    this.drafts = new Drafts(this.folder);
    this.meshes = new MeshShelf(this.folder);
    this.#backups = new Backups(this.folder);
  }

  #versionsOf(path: string): FileVersions {
    checkEditable(path, true);
    const [onDisk, draft] = [this.folder.read(path), this.drafts.find(path)];
    return { onDisk, diskTag: tagOf(onDisk), draft, current: draft ? draft.bytes : onDisk };
  }

  /** The files as they would be after saving. */
  withDrafts(drafts = this.drafts.all()): FileSource {
    const source = openFolder(this.folder.location);
    const kept = source.files.filter((file) => !drafts.some(({ path }) => path === file.path));
    const changed = drafts.flatMap(({ path, bytes }) => (bytes ? fileOf(path, bytes) : []));
    return { ...source, files: [...kept, ...changed, ...this.meshes.lackedBy(drafts, kept)] };
  }

  /** Call this before work that reads only the saved files, and so would miss a draft. */
  checkSaved(): void {
    if (this.drafts.all().length > 0)
      throw new HTTPException(409, { message: 'save your changes first' });
  }

  read(path: string, knownTag?: Tag): TaggedFile {
    checkEditable(path);
    const { current } = this.#versionsOf(path);
    const tag = tagOf(current);
    return { path, tag, data: current && tag !== knownTag ? toBase64(current) : null };
  }

  list(
    chooseGamedata = (_paths: readonly string[]): string => 'gamedata',
  ): Omit<ModListing, 'archived'> {
    const drafts = this.drafts.all();
    const { files } = this.withDrafts(drafts);
    const paths = files.map(({ path }) => path);
    const gamedata = chooseGamedata(paths);
    const texts = files.filter(
      ({ path, size }) =>
        isSoundTable(path, gamedata) || (/\.json$/i.test(path) && size <= TRACK_LIMITS.bytes),
    );
    return {
      paths,
      gamedata,
      unsaved: drafts.map(({ path, base }) => [path, base]),
      files: texts.flatMap(({ path }) => ifReadable(() => this.read(path))),
      backups: this.#backups.all(),
    };
  }

  /** A page that has lost the edit lock may still send the changes that it made while it held it. */
  change(page: string, change: Change): ChangeOutcome {
    const { path, data, madeFrom, madeAtMilliseconds, isLeftover } = change;
    checkEditable(path);
    const bytes = bytesOf(data);
    const { diskTag, draft, current } = this.#versionsOf(path);
    const isEditor = this.editLock.isHeldBy(page);
    const followsOn = madeFrom.includes(tagOf(current));
    let outcome: ChangeOutcome = 'set-aside';
    // The editor may go on from a file that has changed on disk: saving then asks which version to keep.
    if (followsOn || (isEditor && !draft && !isLeftover)) {
      if (current && !bytes) this.#backups.add('deleted', madeAtMilliseconds, path, current);
      const base = draft ? draft.base : followsOn ? diskTag : madeFrom[0];
      outcome = this.#setDraft({ path, base, bytes }, diskTag);
      if (bytes && !current) this.#backups.takeBack(path, bytes);
    } else if (bytes) this.#backups.add('set-aside', madeAtMilliseconds, path, bytes);
    if (!isEditor) this.editLock.notifyOfChange();
    return outcome;
  }

  #setDraft(draft: Draft, diskTag: Tag): ChangeOutcome {
    const isSaved = tagOf(draft.bytes) === diskTag;
    if (isSaved) this.drafts.drop(draft.path);
    else this.drafts.put(draft);
    return isSaved ? 'saved' : 'unsaved';
  }

  /**
   * Writes every draft. If files have changed on disk and are not in `overwritten`, it writes none
   * and gives their paths.
   */
  save(page: string, overwritten: readonly string[]): string[] {
    this.editLock.check(page);
    // No file may name something that is not there yet.
    const drafts = this.drafts
      .all()
      .sort((first, second) => saveOrderOf(first) - saveOrderOf(second));
    const steps = drafts.map((draft) => {
      const { onDisk, diskTag } = this.#versionsOf(draft.path);
      const isSaved = diskTag === tagOf(draft.bytes);
      return { ...draft, onDisk, isSaved, isConflict: !isSaved && diskTag !== draft.base };
    });
    const conflicts = steps.filter(({ isConflict }) => isConflict).map(({ path }) => path);
    if (conflicts.some((path) => !overwritten.includes(path))) return conflicts;
    for (const { path } of steps) this.folder.checkWritable(path);
    this.#placeMeshes(drafts);
    const now = Date.now();
    for (const { path, bytes, onDisk, isSaved, isConflict } of steps) {
      if (onDisk && !isSaved && (bytes || !this.#backups.has('deleted', path, onDisk)))
        this.#backups.add(isConflict ? 'overwritten' : 'earlier', now, path, onDisk);
      if (bytes) this.folder.write(path, bytes);
      else this.folder.remove(path);
      this.drafts.drop(path);
    }
    this.#shelveMeshes(steps.map(({ path, onDisk }) => ({ path, bytes: onDisk })));
    return [];
  }

  /** A saved track that has lost this mesh gets it back at once, since that makes no draft to save. */
  addMesh(hash: string, bytes: Uint8Array): void {
    this.meshes.put(hash, bytes);
    this.#placeMeshes(this.#savedJson());
  }

  #savedJson(): Version[] {
    return openFolder(this.folder.location)
      .files.filter(isJson)
      .flatMap(({ path }) => ifReadable(() => ({ path, bytes: this.folder.read(path) })));
  }

  #placeMeshes(versions: readonly Version[]): void {
    for (const mesh of this.meshes.lackedBy(versions, openFolder(this.folder.location).files))
      this.folder.write(mesh.path, mesh.read());
  }

  #shelveMeshes(replaced: readonly Version[]): void {
    const backedUp = (): Version[] =>
      this.#backups
        .all()
        .flatMap(({ id, paths }) => paths.map((path) => ({ id, path })))
        .filter(isJson)
        .map(({ id, path }) => ({ path, bytes: this.#backups.read(id, path) }));
    this.meshes.takeBack(replaced, () => this.#savedJson());
    this.meshes.tidy(backedUp);
  }

  /** Drops these drafts, so that the files on disk count again. */
  discard(page: string, paths: readonly string[]): void {
    this.editLock.check(page);
    const now = Date.now();
    for (const path of paths) {
      const { draft } = this.#versionsOf(path);
      if (draft?.bytes) this.#backups.add('dropped', now, path, draft.bytes);
      this.drafts.drop(path);
    }
  }

  /** A backup's files become drafts, and what they replace becomes a backup. The restored backup is kept. */
  restore(page: string, id: string): void {
    this.editLock.check(page);
    const now = Date.now();
    for (const path of this.#backups.find(id).paths) {
      const { diskTag, draft, current } = this.#versionsOf(path);
      const bytes = this.#backups.read(id, path);
      if (current && tagOf(current) !== tagOf(bytes))
        this.#backups.add('replaced', now, path, current);
      this.#setDraft({ path, base: draft ? draft.base : diskTag, bytes }, diskTag);
    }
  }

  removeBackup(page: string, id: string): void {
    this.editLock.check(page);
    this.#backups.remove(id);
  }
}

/** A page names its mod, since the studio may have been started on another since the page opened. */
export function checkMod(named: unknown, mod: EditedMod | undefined): void {
  if (named === mod?.id) {
    if (existsSync(mod?.folder.location ?? '')) return;
    throw new HTTPException(OTHER_MOD_STATUS, {
      message: "the mod's folder has been moved or deleted",
    });
  }
  const now = mod ? `is now on ${mod.folder.location}` : 'has no mod open now';
  throw new HTTPException(OTHER_MOD_STATUS, { message: `the studio at this address ${now}` });
}
