import crc32 from 'crc-32';
import { createStore, delMany, entries, get, keys, set } from 'idb-keyval';
import { findTheme } from '../../game/content/index.ts';
import { modelsFor } from '../view/index.ts';
import type { Catalogue, PictureName } from './messages.ts';
import { figuresIn, type Subject } from './subjects.ts';

/** A picture takes about 60 kB. When there are too many, the older half goes. */
const MOST_PICTURES = 200;
/** The built worker's name has a hash of all the code that it runs. In development it has none. */
const BUILD = import.meta.env.DEV ? Math.random() : import.meta.url;

interface Stored {
  readonly version: number;
  readonly madeAt: number;
  readonly type: string;
  /** Safari's private windows store no blobs. */
  readonly bytes: ArrayBuffer;
}

/** Keeps pictures between visits. Where storage is forbidden or full, it holds nothing. */
export class PictureStore {
  readonly #catalogue: Catalogue;
  readonly #store = createStore('whirlkart-pictures', 'pictures');
  readonly #tags = new Map<string, Promise<string>>();

  constructor(catalogue: Catalogue) {
    this.#catalogue = catalogue;
  }

  async find(name: PictureName, subject: Subject): Promise<Blob | undefined> {
    try {
      const stored = await get<Stored>(name, this.#store);
      if (stored?.version !== (await this.#versionOf(subject))) return undefined;
      return new Blob([stored.bytes], { type: stored.type });
    } catch {
      return undefined;
    }
  }

  /** `models` are those that were drawn. A picture of a stand-in for one that failed is not kept. */
  async keep(name: PictureName, subject: Subject, models: string[], image: Blob): Promise<void> {
    try {
      if (String(models) !== String(modelsIn(subject))) return;
      const [version, bytes] = await Promise.all([this.#versionOf(subject), image.arrayBuffer()]);
      await this.#makeRoom();
      const stored: Stored = { version, madeAt: Date.now(), type: image.type, bytes };
      await set(name, stored, this.#store);
    } catch {
      // The picture is drawn again on the next visit.
    }
  }

  async #makeRoom(): Promise<void> {
    if ((await keys(this.#store)).length < MOST_PICTURES) return;
    const all = await entries<string, Stored>(this.#store);
    const newestFirst = all.sort(([, a], [, b]) => b.madeAt - a.madeAt).map(([name]) => name);
    await delMany(newestFirst.slice(MOST_PICTURES / 2), this.#store);
  }

  async #versionOf(subject: Subject): Promise<number> {
    const files = modelsIn(subject).flatMap((id) => [`${id}.glb`, `${id}.json`]);
    const tags = await Promise.all(files.map((file) => this.#tagOf(file)));
    const { themes, effects } = this.#catalogue;
    const theme = subject.role ? null : findTheme(themes, subject.track.theme);
    return crc32.str(JSON.stringify([BUILD, subject, tags, theme, effects]));
  }

  /** A mod may change a model and keep its id, so the host is asked for the file's hash. */
  #tagOf(file: string): Promise<string> {
    const address = new URL(`api/models/${file}`, this.#catalogue.host);
    const tag =
      this.#tags.get(file) ??
      fetch(address, { method: 'HEAD' }).then(
        ({ headers }) => headers.get('ETag') ?? Promise.reject(new Error('the host gave no hash')),
      );
    this.#tags.set(file, tag);
    return tag;
  }
}

function modelsIn(subject: Subject): string[] {
  return figuresIn(subject).map(([look, role]) => modelsFor(look, role)[0]);
}
