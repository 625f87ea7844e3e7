/** The part of `localStorage` that the tracker uses. */
export interface TextStorage {
  getItem(key: string): string | null;
  setItem(key: string, value: string): void;
  removeItem(key: string): void;
}

/** Reads and writes JSON under a prefix. It never throws, even if storage is full or forbidden. */
export class JsonStorage {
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

  /** Writing undefined removes the key. Returns whether the change was stored. */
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
