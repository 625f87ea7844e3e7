import { HTTPException } from 'hono/http-exception';
import type { EditLockMessage } from '../../game/content/index.ts';

interface Holder {
  readonly page: string;
  notify(news: EditLockMessage): void;
}

/**
 * Decides which page edits. A page holds the lock for as long as it keeps a connection open, so a
 * tab that is closed or has crashed frees it at once.
 */
export class EditLock {
  #holder: Holder | undefined;

  /** Returns a function that releases the lock. Call it when the page's connection ends. */
  request(page: string, takesOver: boolean, notify: Holder['notify']): () => void {
    const [before, requester] = [this.#holder, { page, notify }];
    const isAnother = before !== undefined && before.page !== page;
    if (isAnother && !takesOver) notify('taken');
    else {
      this.#holder = requester;
      if (isAnother) before.notify('taken');
      notify('yours');
    }
    return () => {
      if (this.#holder === requester) this.#holder = undefined;
    };
  }

  isHeldBy(page: string): boolean {
    return this.#holder?.page === page;
  }

  check(page: string): void {
    if (!this.isHeldBy(page))
      throw new HTTPException(409, { message: 'another page is editing this mod' });
  }

  notifyOfChange(): void {
    this.#holder?.notify('changed');
  }
}
