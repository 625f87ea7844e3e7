import type { FileData, OpenMod, SaveAnswer, SavedFile } from '../../mods/index.ts';
import { foldCase } from '../../ta/index.ts';
import { encodePart, openAddress } from '../shell/address.ts';
import { fetchJson, messageOf, postJson } from '../shell/requests.ts';
import { areSameBytes, fromBase64, toBase64 } from './bytes.ts';
import { type Contents, History } from './history.ts';

const KEEP_AFTER_MILLISECONDS = 250;

interface Version {
  readonly bytes: Uint8Array | undefined;
  /** Of the file on disk that this is, or was made from. */
  readonly tag: string | null;
}

const byPath = (files: readonly FileData[]): Map<string, Uint8Array> =>
  new Map(files.map(({ path, data }) => [path, fromBase64(data)]));

/** The mod's files as the editors see them. Each change soon reaches the server, as a draft. */
export class Workspace {
  readonly name: string;
  readonly builtIn: ReadonlyMap<string, Uint8Array>;
  readonly archived: ReadonlyMap<string, Uint8Array>;
  readonly history = new History();
  /** Counts changes. */
  version = 0;
  /** Why the drafts are not safe on the server. */
  fault: string | undefined;
  #onDisk = new Set<string>();
  readonly #saved = new Map<string, Version>();
  readonly #drafts = new Map<string, Version>();
  readonly #unsent = new Set<string>();
  readonly #listeners = new Set<() => void>();
  #timer: ReturnType<typeof setTimeout> | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #requests = 0;

  constructor(mod: OpenMod) {
    this.name = mod.name;
    this.builtIn = byPath(mod.builtIn);
    this.archived = byPath(mod.archived);
    this.#takeListing(mod);
    for (const { path, base, data } of mod.drafts)
      this.#drafts.set(path, { tag: base, bytes: data === null ? undefined : fromBase64(data) });
  }

  get unsaved(): string[] {
    return [...this.#drafts.keys()];
  }

  /** False while closing the page would lose something. */
  get isKept(): boolean {
    return this.#unsent.size === 0 && this.#requests === 0;
  }

  get paths(): string[] {
    const all = new Set([...this.#onDisk, ...this.#drafts.keys()]);
    return [...all].filter((path) => !this.#drafts.has(path) || this.read(path)).sort();
  }

  /** The path as the mod already spells it, or as much of it as the mod has. */
  spell(path: string): string {
    const { paths } = this;
    const known = paths.find((each) => foldCase(each) === foldCase(path));
    const folder = path.slice(0, path.lastIndexOf('/') + 1);
    const sibling = paths.find((each) => foldCase(each).startsWith(foldCase(folder))) ?? path;
    return known ?? sibling.slice(0, folder.length) + path.slice(folder.length);
  }

  /** A model or a sound has to be loaded first. */
  read(path: string): Uint8Array | undefined {
    return (this.#drafts.get(path) ?? this.#saved.get(path))?.bytes;
  }

  async load(path: string): Promise<Uint8Array | undefined> {
    if (this.#onDisk.has(path) && !this.#saved.has(path)) {
      this.#takeFile(path, await fetchJson(`/api/mod/file/${encodePart(path)}`));
      this.#announce();
    }
    return this.read(path);
  }

  change(label: string, files: Iterable<readonly [string, Uint8Array | undefined]>): void {
    const after = new Map(
      [...files].filter(([path, bytes]) => !areSameBytes(bytes, this.read(path))),
    );
    if (after.size === 0) return;
    const before = new Map([...after.keys()].map((path) => [path, this.read(path)]));
    this.history.add({ label, before, after, link: location.hash });
    this.#apply(after);
  }

  move(way: 'undo' | 'redo'): void {
    const step = this.history.move(way);
    if (!step) return;
    this.#apply(way === 'undo' ? step.before : step.after);
    openAddress(step.link);
  }

  /** Returns the way to stop listening. */
  listen(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Settles once the server has every change, so that what it serves is what the page shows. */
  keep(): Promise<void> {
    return this.#inTurn(() => this.#send());
  }

  /** Gives the files that have changed on disk, in which case nothing is saved. */
  save(overwritten: readonly string[] = []): Promise<readonly string[]> {
    this.history.close();
    return this.#inTurn(async () => {
      const sent = new Map(this.#drafts);
      await this.#send();
      const { conflicts, tags } = await postJson<SaveAnswer>('/api/mod/save', overwritten);
      const later = [...this.#unsent].map((path) => [path, this.read(path)] as const);
      for (const [path, tag] of Object.entries(tags)) {
        this.#saved.set(path, { tag, bytes: sent.get(path)?.bytes });
        this.#drafts.delete(path);
        if (tag) this.#onDisk.add(path);
        else this.#onDisk.delete(path);
      }
      // What was edited while the save was on its way is now a change to what it wrote.
      this.#apply(new Map(later));
      return conflicts;
    });
  }

  /** Takes what is on disk in place of these drafts. */
  async discard(paths: readonly string[]): Promise<void> {
    // First, or the copy that the drafts were made from would show as saved in the meantime.
    await this.refresh();
    for (const path of paths) {
      this.#drafts.delete(path);
      this.#unsent.add(path);
      this.history.forgetIfAbout(path);
    }
    this.#announce();
    await this.keep();
  }

  /** Reads the folder again. Drafts stay as they are. */
  refresh(): Promise<void> {
    return this.#inTurn(async () => {
      const mod = await fetchJson<OpenMod>('/api/mod');
      const others = [...this.#saved.keys()].filter(
        (known) => !mod.files.some(({ path }) => path === known),
      );
      for (const path of others)
        this.#takeFile(path, await fetchJson(`/api/mod/file/${encodePart(path)}`));
      this.#takeListing(mod);
      this.#announce();
    });
  }

  #takeListing({ paths, files }: OpenMod): void {
    this.#onDisk = new Set(paths);
    for (const file of files) this.#takeFile(file.path, file);
  }

  #takeFile(path: string, file: SavedFile | null): void {
    const [known, tag] = [this.#saved.get(path), file?.tag ?? null];
    if (known?.tag === tag) return;
    if (!this.#drafts.has(path)) this.history.forgetIfAbout(path);
    this.#saved.set(path, { tag, bytes: file ? fromBase64(file.data) : undefined });
  }

  #apply(contents: Contents): void {
    for (const [path, bytes] of contents) {
      const saved = this.#saved.get(path);
      const tag = (this.#drafts.get(path) ?? saved)?.tag ?? null;
      if (areSameBytes(bytes, saved?.bytes)) this.#drafts.delete(path);
      else this.#drafts.set(path, { tag, bytes });
      this.#unsent.add(path);
    }
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.keep().catch(() => undefined), KEEP_AFTER_MILLISECONDS);
    this.#announce();
  }

  #announce(): void {
    this.version++;
    for (const listener of this.#listeners) listener();
  }

  async #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const turn = this.#queue.then(work);
    this.#queue = turn.catch(() => undefined);
    return turn;
  }

  async #send(): Promise<void> {
    const paths = [...this.#unsent];
    if (paths.length === 0) return;
    this.#unsent.clear();
    const keep = paths.flatMap((path) => {
      const draft = this.#drafts.get(path);
      return draft
        ? { path, base: draft.tag, data: draft.bytes ? toBase64(draft.bytes) : null }
        : [];
    });
    this.#requests++;
    try {
      await postJson('/api/mod/drafts', {
        keep,
        drop: paths.filter((path) => !this.#drafts.has(path)),
      });
      this.fault = undefined;
    } catch (error) {
      for (const path of paths) this.#unsent.add(path);
      this.fault = messageOf(error);
      throw error;
    } finally {
      this.#requests--;
      for (const listener of this.#listeners) listener();
    }
  }
}
