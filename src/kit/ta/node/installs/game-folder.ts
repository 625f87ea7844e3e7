// A game folder as it is on the disk, and as it would be without the mods that are installed in it.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { onFile } from '../../../../base/files/index.ts';
import { InputError } from '../../../../base/text/index.ts';
import { type ModContents, withFiles, withoutKeyEdits } from '../../install/index.ts';
import { foldPath } from '../../mount/index.ts';
import { type FileSource, fileOf, foldCase, type SourceFile } from '../../source.ts';
import { openFolder } from '../folder.ts';
import {
  hashOf,
  type InstallRecord,
  type RecordedMod,
  RecordStore,
  type TrackedFile,
} from './record.ts';

/** A file that an install has written, as it is now. */
export interface FileState extends TrackedFile {
  readonly isEdited: boolean;
}

export class GameFolder {
  readonly location: string;
  readonly store: RecordStore;
  readonly record: InstallRecord;
  readonly actual: FileSource;
  /** By paths in lower case. */
  readonly states: ReadonlyMap<string, FileState>;
  readonly untouched: FileSource;
  readonly #files: ReadonlyMap<string, SourceFile>;
  /** Each folder's names by their lower case, with those that a plan is going to make. */
  readonly #spellings = new Map<string, Map<string, string>>();

  constructor(location: string) {
    if (!onFile(location, () => statSync(location)).isDirectory()) {
      throw new InputError("this is a file; name the game's folder", { file: location });
    }
    this.location = location;
    this.store = new RecordStore(location);
    this.record = this.store.read();
    this.actual = openFolder(location);
    // Of two spellings of a path, a mount takes the first.
    this.#files = new Map(this.actual.files.toReversed().map((it) => [foldPath(it.path), it]));
    this.states = new Map(this.record.files.map((it) => [foldPath(it.path), this.#stateOf(it)]));
    const originals = [...this.states].map(
      ([key, state]) => [key, this.originalOf(state)] as const,
    );
    this.untouched = withFiles(this.actual, new Map(originals));
  }

  find(path: string): SourceFile | undefined {
    return this.#files.get(foldPath(path));
  }

  /** A patch that a person has taken out of the game is no longer part of it. */
  originalOf({ path, original, kind }: TrackedFile): SourceFile | undefined {
    if (original === null || (kind === 'holder' && !this.find(path))) return undefined;
    return this.store.file(this.spell(path), original);
  }

  contentsOf({ sounds, additions, ...rest }: RecordedMod): ModContents {
    const read = (files: RecordedMod['sounds']): SourceFile[] =>
      files.map(({ path, hash }) => this.store.file(path, hash));
    return { ...rest, sounds: read(sounds), additions: read(additions) };
  }

  /** A path in the letter case that the folder already has, since some disks tell cases apart. */
  spell(path: string): string {
    let spelt = '';
    for (const part of path.split('/')) {
      const names = this.#namesIn(spelt);
      if (!names.has(foldCase(part))) names.set(foldCase(part), part);
      spelt += `${spelt && '/'}${names.get(foldCase(part))}`;
    }
    return this.find(path)?.path ?? spelt;
  }

  #namesIn(folder: string): Map<string, string> {
    const location = join(this.location, folder);
    const known = this.#spellings.get(folder);
    if (known) return known;
    const listing = existsSync(location) ? onFile(location, () => readdirSync(location)) : [];
    const names = new Map(listing.map((name) => [foldCase(name), name]));
    this.#spellings.set(folder, names);
    return names;
  }

  #stateOf(tracked: TrackedFile): FileState {
    const file = this.find(tracked.path);
    // An empty file, as a failed save leaves, holds nobody's work.
    if (!file?.size) return { ...tracked, isEdited: false };
    const bytes = file.read();
    const now = hashOf(bytes);
    if (now === tracked.original || tracked.versions.includes(now))
      return { ...tracked, isEdited: false };
    if (tracked.kind !== 'holder') return { ...tracked, isEdited: true };
    // A newer patch, or an FBI that a person has worked on, is the game's own from now on.
    const edits = this.record.mods.flatMap(({ keyEdits }) => keyEdits);
    const original = this.store.keep(withoutKeyEdits(fileOf(file.path, bytes), edits));
    return { ...tracked, original, versions: [now], isEdited: false };
  }
}
