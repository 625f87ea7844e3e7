import type { ChangeOutcome, Tag } from '../../../game/content/index.ts';
import { messageOf, Unreachable } from '../shell/requests.ts';
import { tagOf, toBase64 } from './bytes.ts';
import type { ModApi } from './mod-api.ts';
import type { UnsentChange, UnsentStore } from './unsent-store.ts';

export interface Delivery {
  readonly change: UnsentChange;
  readonly tag: Tag;
  readonly outcome: ChangeOutcome;
  /** True if the change was left in the browser's storage by a page that has closed. */
  readonly isLeftover: boolean;
}

/** The changes that the server does not have yet. A copy of them is in the browser's storage. */
export class Outbox {
  /**
   * Why the server refused a change, if it did. That change stays here, and the others are sent.
   */
  refusal: string | undefined;
  readonly #api: ModApi;
  readonly #store: UnsentStore;
  readonly #own = new Map<string, UnsentChange>();
  /** Changes left by closed pages, each with a function that lets the store forget it. */
  readonly #leftovers = new Map<UnsentChange, () => void>();
  #isStored = true;
  #isStoring = false;
  #isStoreStale = false;

  constructor(api: ModApi, store: UnsentStore) {
    this.#api = api;
    this.#store = store;
  }

  get changes(): UnsentChange[] {
    return [...this.#leftovers.keys(), ...this.#own.values()];
  }

  get ownChanges(): UnsentChange[] {
    return [...this.#own.values()];
  }

  /** False while closing the page would lose a change. */
  get isStored(): boolean {
    return this.#own.size === 0 || this.#isStored;
  }

  find(path: string): UnsentChange | undefined {
    return this.#own.get(path);
  }

  /** `shownTag` identifies the server's version of the file that the page was showing. */
  add(change: Omit<UnsentChange, 'madeFrom'>, shownTag: Tag): void {
    const madeFrom = this.#own.get(change.path)?.madeFrom ?? new Set([shownTag]);
    this.#own.set(change.path, { ...change, madeFrom });
    void this.#storeOwn();
  }

  /** For a page that is closing, and so cannot wait for the write that is under way. */
  storeAtOnce(): void {
    if (!this.isStored) this.#store.put(this.ownChanges).catch(() => undefined);
  }

  adoptLeftovers(onFound: () => void): void {
    this.#store.adopt(async (changes) => {
      const gone = changes.map(
        (change) => new Promise<void>((resolve) => this.#leftovers.set(change, resolve)),
      );
      onFound();
      await Promise.all(gone);
    });
  }

  /** Queues a version that the page no longer shows, for the server to keep as a backup. */
  addLeftover(change: UnsentChange): void {
    this.#leftovers.set(change, () => undefined);
  }

  clear(): void {
    for (const forget of this.#leftovers.values()) forget();
    this.#leftovers.clear();
    this.#own.clear();
    this.refusal = undefined;
    void this.#storeOwn();
  }

  /** Sends the waiting changes. If it throws `Unreachable`, the unsent ones go on waiting. */
  async send(onDelivered: (delivery: Delivery) => void): Promise<void> {
    let refusal: string | undefined;
    for (const change of this.changes) {
      const tag = await tagOf(change.bytes);
      // The server may accept this version and its answer be lost, so the next version must be
      // allowed to replace it.
      change.madeFrom.add(tag);
      void this.#storeOwn();
      try {
        const { path, bytes, madeFrom, madeAtMilliseconds } = change;
        const isLeftover = this.#leftovers.has(change);
        const data = bytes ? toBase64(bytes) : null;
        const outcome = await this.#api.change({
          ...{ path, data, madeAtMilliseconds, isLeftover },
          madeFrom: [...madeFrom],
        });
        this.#markDelivered(change, tag, outcome);
        onDelivered({ change, tag, outcome, isLeftover });
      } catch (error) {
        if (error instanceof Unreachable) throw error;
        refusal ??= messageOf(error);
      }
    }
    this.refusal = refusal;
  }

  #markDelivered(change: UnsentChange, tag: Tag, outcome: ChangeOutcome): void {
    this.#leftovers.get(change)?.();
    if (this.#leftovers.delete(change)) return;
    if (this.#own.get(change.path) === change) this.#own.delete(change.path);
    else if (outcome !== 'set-aside') {
      // A newer version is waiting, and it was made from this one.
      change.madeFrom.clear();
      change.madeFrom.add(tag);
    }
    void this.#storeOwn();
  }

  /**
   * Stores this page's changes, one write at a time, since a drag changes a file in every frame.
   */
  async #storeOwn(): Promise<void> {
    [this.#isStored, this.#isStoreStale] = [false, true];
    if (this.#isStoring) return;
    this.#isStoring = true;
    while (this.#isStoreStale) {
      this.#isStoreStale = false;
      const isWritten = await this.#store.put(this.ownChanges).then(
        () => true,
        () => false,
      );
      this.#isStored = isWritten && !this.#isStoreStale;
    }
    this.#isStoring = false;
  }
}
