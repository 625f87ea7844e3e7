// The page's copy of the mod, and the traffic that keeps it and the server's the same.
import type { Backup, Tag, TaggedFile } from '../../../game/content/index.ts';
import { messageOf, Unreachable } from '../shell/requests.ts';
import { filesByPath, fromBase64 } from './bytes.ts';
import type { ModApi } from './mod-api.ts';
import { type Delivery, Outbox } from './outbox.ts';
import type { UnsentStore } from './unsent-store.ts';

const SEND_AFTER_MILLISECONDS = 250;
const RETRY_AFTER_MILLISECONDS = 1000;

interface Version {
  readonly bytes: Uint8Array | undefined;
  readonly tag: Tag;
}

export interface SyncListener {
  /** Anything that the page shows may have changed. */
  onUpdate(): void;
  /** Another page or program changed a file, or a backup did. `shown` is what the page had. */
  onOutsideChange(path: string, shown: Uint8Array | undefined): void;
}

/**
 * Holds the page's copy of the mod's files, sends edits to the server, and reads outside changes.
 */
export class SyncedMod {
  readonly outbox: Outbox;
  /**
   * Whether this page is the one that edits. It stays true in an outage, so that work can go on.
   */
  isEditor = false;
  /** Why the mod's studio cannot be reached, if it cannot. */
  outage: string | undefined;
  /**
   * Files whose change was set aside because another page changed them first. The maker has yet to
   * be told.
   */
  readonly setAside = new Set<string>();
  archived: ReadonlyMap<string, Uint8Array> = new Map();
  /** Those of `archived` that are the base game's. */
  gamePaths: ReadonlySet<string> = new Set();
  gamedata = 'gamedata';
  backups: readonly Backup[] = [];
  readonly #api: ModApi;
  readonly #listener: SyncListener;
  /** The loaded files as the server last had them, drafts included. */
  readonly #known = new Map<string, Version>();
  #serverPaths = new Set<string>();
  /** For each file with a draft, the version on disk that the draft was made from. */
  #draftBases = new Map<string, Tag>();
  #hasSeat = false;
  /** True when the server has something that this page has not read. */
  #isBehind = true;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(api: ModApi, store: UnsentStore, listener: SyncListener) {
    this.#api = api;
    this.#listener = listener;
    this.outbox = new Outbox(api, store);
  }

  get unsaved(): string[] {
    return [
      ...new Set([...this.#draftBases.keys(), ...this.outbox.changes.map(({ path }) => path)]),
    ];
  }

  get paths(): string[] {
    const paths = new Set(this.#serverPaths);
    for (const { path, bytes } of this.outbox.ownChanges) paths[bytes ? 'add' : 'delete'](path);
    return [...paths].sort();
  }

  /** Returns a file's current bytes. A model or a sound must be fetched with `load` first. */
  read(path: string): Uint8Array | undefined {
    return (this.outbox.find(path) ?? this.#known.get(path))?.bytes;
  }

  /** Returns the tag of the server's version of a file, or null if it has not been loaded. */
  tagOf(path: string): Tag {
    return this.#known.get(path)?.tag ?? null;
  }

  async load(path: string): Promise<Uint8Array | undefined> {
    const isWanted = (): boolean => this.#serverPaths.has(path) && !this.#known.has(path);
    if (!isWanted()) return this.read(path);
    await this.#inTurn(async () => {
      const file = isWanted() && (await this.#api.read(path, null));
      if (file) this.#known.set(path, versionOf(file));
    });
    return this.read(path);
  }

  write(files: ReadonlyMap<string, Uint8Array | undefined>): void {
    const madeAtMilliseconds = Date.now();
    for (const [path, bytes] of files)
      this.outbox.add({ path, bytes, madeAtMilliseconds }, this.tagOf(path));
    this.#syncSoon(SEND_AFTER_MILLISECONDS);
  }

  /** Resolves once the server has every change, and rejects if it cannot be given them. */
  sync(): Promise<void> {
    return this.#inTurn(() => this.#exchange());
  }

  /** As `sync`, and reads the folder again. */
  refresh(): Promise<void> {
    this.#isBehind = true;
    return this.sync();
  }

  /**
   * Sends every change, runs a command that changes the mod on the server, and reads the result.
   */
  command<Result>(run: (api: ModApi) => Promise<Result>): Promise<Result> {
    return this.#inTurn(async () => {
      await this.#exchange();
      try {
        return await run(this.#api);
      } finally {
        await this.#readServer(true);
      }
    });
  }

  /** Saves the mod. Returns the files that have changed on disk, in which case nothing is saved. */
  save(overwritten: readonly string[]): Promise<readonly string[]> {
    return this.#inTurn(async () => {
      await this.#exchange();
      const conflicts = await this.#api.save(overwritten);
      if (conflicts.length === 0) await this.#readServer();
      return conflicts;
    });
  }

  /** Without `takesOver`, this page edits only if no other does. */
  askToEdit(takesOver: boolean): Promise<void> {
    return this.#inTurn(async () => {
      await this.#readServer();
      if (!this.#hasSeat) await this.#askForSeat(takesOver);
      await this.#exchange();
    });
  }

  /** Discards the unsent changes, for when the server refuses them. */
  dropUnsent(): Promise<void> {
    return this.#inTurn(async () => {
      const dropped = this.outbox.ownChanges;
      this.outbox.clear();
      for (const { path, bytes } of dropped) this.#listener.onOutsideChange(path, bytes);
      await this.#readServer();
    });
  }

  #syncSoon(milliseconds: number): void {
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      // `outage` and the outbox's refusal show what went wrong.
      this.sync().catch(() => undefined);
    }, milliseconds);
  }

  /** Runs requests one at a time, so that an older answer never arrives after a newer one. */
  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const turn = this.#queue.then(work).catch((error) => {
      if (error instanceof Unreachable) {
        [this.outage, this.#isBehind] = [messageOf(error), true];
        this.#syncSoon(RETRY_AFTER_MILLISECONDS);
      }
      throw error;
    });
    this.#queue = turn.catch(() => undefined).then(() => this.#listener.onUpdate());
    return turn;
  }

  async #exchange(): Promise<void> {
    if (this.#isBehind) await this.#readServer();
    if (this.isEditor && !this.#hasSeat) await this.#askForSeat(false);
    await this.outbox.send((delivery) => this.#takeDelivery(delivery));
    if (this.#isBehind) await this.#readServer();
    if (this.outbox.refusal) throw new Error(this.outbox.refusal);
  }

  async #askForSeat(takesOver: boolean): Promise<void> {
    await new Promise<void>((resolve, reject) =>
      this.#api.askForSeat(takesOver, (news) => {
        this.#hasSeat = news === 'yours' || news === 'changed';
        if (news === 'taken') this.isEditor = false;
        if (news === 'closed') reject(new Unreachable('the studio does not answer'));
        else resolve();
        if (news === 'yours') return;
        this.#isBehind = true;
        this.#syncSoon(news === 'closed' ? RETRY_AFTER_MILLISECONDS : 0);
        this.#listener.onUpdate();
      }),
    );
    if (!this.#hasSeat) return;
    // The page that was editing until now may have made more changes.
    await this.#readServer();
    this.isEditor = this.#hasSeat;
  }

  #takeDelivery({ change: { path, bytes }, tag, outcome, isLeftover }: Delivery): void {
    if (outcome === 'set-aside') this.setAside.add(path);
    // A deletion makes a backup, and the list of those is the server's.
    if (outcome === 'set-aside' || isLeftover || !bytes || !this.#serverPaths.has(path))
      this.#isBehind = true;
    if (isLeftover) return;
    if (outcome === 'set-aside') {
      this.#listener.onOutsideChange(path, bytes);
      return;
    }
    if (outcome === 'saved') this.#draftBases.delete(path);
    else if (!this.#draftBases.has(path)) this.#draftBases.set(path, this.tagOf(path));
    this.#known.set(path, { tag, bytes });
    this.#serverPaths[bytes ? 'add' : 'delete'](path);
  }

  async #readServer(isAfterCommand = false): Promise<void> {
    this.#isBehind = false;
    const { paths, unsaved, files, archived, gamedata, backups } = await this.#api.list();
    const listed = new Set(files.map(({ path }) => path));
    const others: TaggedFile[] = [];
    for (const [path, { tag }] of this.#known) {
      if (listed.has(path)) continue;
      const isThere = paths.includes(path);
      const file = isThere ? await this.#readIfAllowed(path, tag) : { path, tag: null, data: null };
      if (file) others.push(file);
    }
    const oldBases = this.#draftBases;
    [this.#serverPaths, this.#draftBases] = [new Set(paths), new Map(unsaved)];
    this.outbox.adoptLeftovers(() => this.#syncSoon(0));
    [this.archived, this.backups, this.outage] = [filesByPath(archived), backups, undefined];
    this.gamePaths = new Set(archived.flatMap(({ path, isGames }) => (isGames ? path : [])));
    this.gamedata = gamedata;
    for (const file of [...files, ...others]) {
      const known = this.#known.get(file.path);
      if (known?.tag === file.tag) continue;
      this.#known.set(file.path, versionOf(file));
      if (this.outbox.find(file.path)) continue;
      this.#listener.onOutsideChange(file.path, known?.bytes);
      const isBackAtBase = !this.#draftBases.has(file.path) && oldBases.get(file.path) === file.tag;
      if (known && isBackAtBase && this.isEditor && !isAfterCommand)
        this.#backUpLostDraft(file.path, known);
    }
  }

  /**
   * Keeps a backup of a draft that has vanished from the server, as when its folder is cleaned
   * away.
   */
  #backUpLostDraft(path: string, { bytes, tag }: Version): void {
    if (!bytes) return;
    this.outbox.addLeftover({
      path,
      bytes,
      madeFrom: new Set([tag]),
      madeAtMilliseconds: Date.now(),
    });
    this.#syncSoon(0);
  }

  /** One file that has become unreadable must not stop the others from being kept. */
  #readIfAllowed(path: string, knownTag: Tag): Promise<TaggedFile | undefined> {
    return this.#api.read(path, knownTag).catch((error) => {
      if (error instanceof Unreachable) throw error;
      return undefined;
    });
  }
}

function versionOf({ tag, data }: TaggedFile): Version {
  return { tag, bytes: data === null ? undefined : fromBase64(data) };
}
