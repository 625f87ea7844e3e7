import { HTTPException } from 'hono/http-exception';
import type { SeatNews } from '../../game/content/index.ts';

interface Holder {
  readonly page: string;
  tell(news: SeatNews): void;
}

/**
 * Decides which page edits. A page has the seat for as long as it keeps a connection open, so a
 * tab that is closed or has crashed frees it at once.
 */
export class EditorSeat {
  #holder: Holder | undefined;

  /** Returns the way to leave, which is for when the connection ends. */
  ask(page: string, takesOver: boolean, tell: Holder['tell']): () => void {
    const [before, asker] = [this.#holder, { page, tell }];
    const isAnother = before !== undefined && before.page !== page;
    if (isAnother && !takesOver) tell('taken');
    else {
      this.#holder = asker;
      if (isAnother) before.tell('taken');
      tell('yours');
    }
    return () => {
      if (this.#holder === asker) this.#holder = undefined;
    };
  }

  isHeldBy(page: string): boolean {
    return this.#holder?.page === page;
  }

  check(page: string): void {
    if (!this.isHeldBy(page))
      throw new HTTPException(409, { message: 'another page is editing this mod' });
  }

  tellOfChange(): void {
    this.#holder?.tell('changed');
  }
}
