// Changes that the server does not have yet wait in the browser's storage, under their mod's id.
// If their page closes first, the next page of that mod hands them in.
import { createStore, del, get, keys, promisifyRequest } from 'idb-keyval';
import type { Tag } from '../../../game/content/index.ts';

export interface UnsentChange {
  readonly path: string;
  /** The file's new bytes, or undefined to delete it. */
  readonly bytes: Uint8Array | undefined;
  /** As in `Change`. A file's successive unsent versions share one set. */
  readonly madeFrom: Set<Tag>;
  readonly madeAtMilliseconds: number;
}

export interface UnsentStore {
  /** Replaces all of this page's stored changes. */
  put(changes: readonly UnsentChange[]): Promise<void>;
  /**
   * Looks for other pages' changes that it has not seen yet, and offers each page's once that has
   * closed. They stay stored until `handIn` settles.
   */
  adopt(handIn: (changes: readonly UnsentChange[]) => Promise<void>): void;
}

export function browserStore(pageId: string, modId: string): UnsentStore {
  const store = createStore('whirlkart-studio', 'unsent');
  const ownKey = `${modId} ${pageId}`;
  const seen = new Set([ownKey]);
  // The browser lets go of a lock when its page closes or crashes, which is how others find out.
  void navigator.locks.request(ownKey, () => new Promise(() => undefined));
  return {
    put: (changes) =>
      store('readwrite', (records) => {
        if (changes.length > 0) records.put(changes, ownKey);
        else records.delete(ownKey);
        // Left to commit by itself, the write would need this page to be there for its answer.
        records.transaction.commit();
        return promisifyRequest(records.transaction);
      }),
    adopt(handIn): void {
      const takeOver = async (key: string): Promise<void> => {
        await handIn((await get<UnsentChange[]>(key, store)) ?? []);
        await del(key, store);
      };
      const waitForEach = (all: string[]): void => {
        for (const key of all.filter((each) => each.startsWith(modId) && !seen.has(each))) {
          seen.add(key);
          void navigator.locks.request(key, () => takeOver(key));
        }
      };
      // A browser that allows no storage has nothing stored.
      keys<string>(store).then(waitForEach, () => undefined);
    },
  };
}
