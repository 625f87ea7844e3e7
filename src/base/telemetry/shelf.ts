/** As `localStorage` is. */
export interface TextStorage {
  getItem(key: string): string | null;
  setItem(key: string, value: string): void;
  removeItem(key: string): void;
}

/** JSON under a prefix, in storage that may be absent, forbidden, full or damaged. */
export class Shelf {
  readonly #storage: (() => TextStorage) | undefined;
  readonly #prefix: string;

  constructor(storage: (() => TextStorage) | undefined, prefix: string) {
    this.#storage = storage;
    this.#prefix = prefix;
  }

  read(key: string): unknown {
    try {
      return JSON.parse(this.#storage?.().getItem(`${this.#prefix}.${key}`) ?? 'null');
    } catch {
      return null;
    }
  }

  /** Undefined removes it. Says whether storage took the change. */
  write(key: string, value: unknown): boolean {
    try {
      if (value === undefined) this.#storage?.().removeItem(`${this.#prefix}.${key}`);
      else this.#storage?.().setItem(`${this.#prefix}.${key}`, JSON.stringify(value));
      return this.#storage !== undefined;
    } catch {
      return false;
    }
  }
}
