import type { OpenMod } from '../../../game/content/index.ts';
import { spellLike } from '../../../kit/ta/index.ts';
import { areSameBytes, filesByPath } from './bytes.ts';
import { type Contents, History, type Step } from './history.ts';
import type { ModApi } from './mod-api.ts';
import { SyncedMod } from './synced-mod.ts';
import type { UnsentStore } from './unsent-store.ts';

/** The new bytes of each file. Undefined deletes the file. */
export type FileChanges = Iterable<readonly [path: string, bytes: Uint8Array | undefined]>;

/** The mod's files as the editors see them, with one undo list for all. */
export class Workspace {
  readonly name: string;
  readonly folder: string;
  readonly builtIn: ReadonlyMap<string, Uint8Array>;
  readonly history = new History();
  readonly server: SyncedMod;
  /** Counts changes to the files, whoever made them. */
  version = 0;
  /** Counts the changes that no editor made: an undo, a redo, or one from outside the page. */
  rewrites = 0;
  readonly #outdated = new WeakSet<Uint8Array>();
  readonly #listeners = new Set<() => void>();
  #queuedEdits: Promise<unknown> = Promise.resolve();
  #queuedEditCount = 0;

  constructor(mod: OpenMod, link: ModApi, store: UnsentStore) {
    this.name = mod.name;
    this.folder = mod.folder;
    this.builtIn = filesByPath(mod.builtIn);
    this.server = new SyncedMod(link, store, {
      onUpdate: () => this.#announce(),
      onOutsideChange: (path, shown) => {
        for (const bytes of this.history.forgetIfAbout(path)) this.#outdated.add(bytes);
        if (shown) this.#outdated.add(shown);
        this.version++;
        this.rewrites++;
      },
    });
  }

  get paths(): string[] {
    return this.server.paths;
  }

  /** Whether the server has every change. */
  get isSynced(): boolean {
    return this.#queuedEditCount === 0 && this.server.outbox.changes.length === 0;
  }

  /** Whether every change is on the server or in the browser's storage. */
  get isSafeToClose(): boolean {
    return this.#queuedEditCount === 0 && this.server.outbox.isStored;
  }

  /** Returns the path in the letter case that the mod already uses for it, or for its folders. */
  withModCase(path: string): string {
    return spellLike(this.paths, path);
  }

  /** Returns a file's current bytes. A model or a sound must be fetched with `load` first. */
  read(path: string): Uint8Array | undefined {
    return this.server.read(path);
  }

  load(path: string): Promise<Uint8Array | undefined> {
    return this.server.load(path);
  }

  /** Whether an edit of these bytes would undo what someone else has since done to their file. */
  isOutdated(path: string, bytes: Uint8Array): boolean {
    return this.#outdated.has(bytes) && bytes !== this.read(path);
  }

  change(label: string, files: FileChanges): void {
    const after = new Map(
      [...files].filter(([path, bytes]) => !areSameBytes(bytes, this.read(path))),
    );
    if (after.size === 0) return;
    const before = new Map([...after.keys()].map((path) => [path, this.read(path)]));
    this.history.add({ label, before, after, link: location.hash });
    this.#apply(after);
  }

  /**
   * Runs an edit that has to decode or encode something first. Such edits go one after another, so
   * each should read the files only once it runs. Saving and undoing wait for them.
   */
  queueEdit<Result>(edit: () => Promise<Result>): Promise<Result> {
    this.#queuedEditCount++;
    const result = this.#queuedEdits.then(edit).finally(() => {
      this.#queuedEditCount--;
      this.#announce();
    });
    this.#queuedEdits = result.catch(() => undefined);
    this.#announce();
    return result;
  }

  async move(way: 'undo' | 'redo'): Promise<Step | undefined> {
    if (this.#queuedEditCount > 0) await this.#queuedEdits;
    const step = this.history.move(way);
    if (!step) return undefined;
    this.rewrites++;
    this.#apply(way === 'undo' ? step.before : step.after);
    return step;
  }

  /** Returns a function that stops listening. */
  listen(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Resolves once the server has every change, so that what it serves is what the page shows. */
  async sync(): Promise<void> {
    await this.#queuedEdits;
    await this.server.sync();
  }

  /** Saves the mod. Returns the files that have changed on disk, in which case nothing is saved. */
  async save(overwritten: readonly string[] = []): Promise<readonly string[]> {
    await this.#queuedEdits;
    this.history.close();
    return this.server.save(overwritten);
  }

  /**
   * Tells the editors that the files have changed, so that they drop cached results and render
   * again.
   */
  redraw(): void {
    this.version++;
    this.#announce();
  }

  #apply(contents: Contents): void {
    this.server.write(contents);
    this.redraw();
  }

  #announce(): void {
    for (const listener of this.#listeners) listener();
  }
}
