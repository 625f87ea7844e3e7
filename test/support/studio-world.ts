// The studio's real page and server code in one process. The test decides when each request
// arrives, when its answer does, and whether either is lost.
import { createHash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { vi } from 'vitest';
import { Unreachable } from '../../src/studio/editors/shell/requests.ts';
import { Workspace } from '../../src/studio/editors/workspace/workspace.ts';
import { checkMod, EditedMod } from '../../src/studio/server/edited-mod.ts';

export function stubBrowser() {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] });
  vi.stubGlobal('location', { hash: '' });
  // The real one answers from another thread, so the order of events would differ from run to run.
  const digest = async (_, bytes) => createHash('sha1').update(bytes).digest();
  vi.stubGlobal('crypto', { subtle: { digest } });
}

/** Lets all that is not waiting for the test run on. */
export const settle = () => setImmediate();

export class World {
  /** Requests and answers on their way. */
  travelling = [];
  /** The browser's storage: each page's unsent changes, and whether that page has closed. */
  #stored = new Map();
  #connections = new Set();
  #pageCount = 0;

  constructor(folder, files) {
    this.folders = { own: join(folder, 'own'), other: join(folder, 'other') };
    for (const each of Object.values(this.folders)) {
      mkdirSync(each, { recursive: true });
      for (const path of files) writeFileSync(join(each, path), 'start');
    }
    this.restart('own');
    this.modId = this.server.id;
  }

  restart(which) {
    this.server = new EditedMod(this.folders[which]);
    for (const { hear } of this.#connections) hear('closed');
    this.#connections.clear();
  }

  /** Moves the oldest message on by one leg, or loses it. */
  async deliver(isLost = false, index = 0) {
    this.travelling.splice(index, 1)[0]?.(isLost);
    await settle();
  }

  async deliverAll() {
    await settle();
    while (this.travelling.length > 0) await this.deliver();
  }

  async #leg() {
    const isLost = await new Promise((resolve) => this.travelling.push(resolve));
    if (isLost) throw new Unreachable('the studio does not answer');
  }

  async #arrive() {
    await this.#leg();
    try {
      checkMod(this.modId, this.server);
    } catch ({ message }) {
      throw new Unreachable(message);
    }
  }

  async #request(page, run) {
    if (!page.isEnabled) return new Promise(() => undefined);
    await this.#arrive();
    const answer = structuredClone(run(this.server));
    await this.#leg();
    return page.isEnabled ? answer : new Promise(() => undefined);
  }

  #linkFor(page) {
    const ask = (run) => this.#request(page, run);
    return {
      list: () => ask((mod) => ({ ...mod.list(), archived: [] })),
      read: (path, knownTag) => ask((mod) => mod.read(path, knownTag)),
      change: (change) => ask((mod) => mod.change(page.id, change)),
      save: (paths) => ask((mod) => this.choosing(paths, () => mod.save(page.id, paths))),
      discard: (paths) => ask((mod) => this.choosing(paths, () => mod.discard(page.id, paths))),
      restore: (id) =>
        ask((mod) => {
          const { paths = [] } = mod.list().backups.find((backup) => backup.id === id) ?? {};
          this.choosing(paths, () => mod.restore(page.id, id));
        }),
      askForSeat: async (takesOver, hear) => {
        const isThere = await this.#arrive().then(
          () => true,
          () => false,
        );
        if (!page.isEnabled) return;
        if (!isThere) return hear('closed');
        const connection = { page, hear };
        this.#connections.add(connection);
        connection.leave = this.server.editLock.request(page.id, takesOver, (news) => {
          if (news === 'taken') this.#connections.delete(connection);
          hear(news);
        });
      },
    };
  }

  /** For the test to replace: it is told when the maker gives up a version of these files. */
  choosing(_paths, run) {
    return run();
  }

  #storeFor(page) {
    const record = { changes: [] };
    record.closed = new Promise((resolve) => Object.assign(page, { release: resolve }));
    const seen = new Set([record]);
    this.#stored.set(page.id, record);
    return {
      put: async (changes) => {
        if (page.isEnabled) record.changes = structuredClone(changes);
      },
      adopt: (handIn) => {
        // In turn, as with the browser's locks.
        for (const other of this.#stored.values()) {
          if (seen.has(other) || other.changes.length === 0) continue;
          seen.add(other);
          other.closed = other.closed.then(() =>
            Promise.race([
              record.closed,
              page.isEnabled &&
                handIn(structuredClone(other.changes)).then(() => {
                  if (page.isEnabled) other.changes = [];
                }),
            ]),
          );
        }
      },
    };
  }

  openPage() {
    const page = { id: `page-${this.#pageCount++}`, isEnabled: true };
    const mod = { id: this.modId, name: 'own', folder: this.folders.own, builtIn: [] };
    page.workspace = new Workspace(mod, this.#linkFor(page), this.#storeFor(page));
    page.workspace.server.askToEdit(false).catch(() => undefined);
    return page;
  }

  closePage(page) {
    page.isEnabled = false;
    page.release();
    for (const connection of this.#connections) {
      if (connection.page !== page) continue;
      connection.leave();
      this.#connections.delete(connection);
    }
  }
}
