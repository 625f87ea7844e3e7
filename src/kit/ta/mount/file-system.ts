import { type FileSource, foldCase, type SourceFile } from '../source.ts';

/** One layer's copy of a path. */
export interface MountedFile extends SourceFile {
  readonly layer: FileSource;
}

export interface FolderEntry {
  readonly name: string;
  readonly path: string;
  /** The copy that wins. A folder has none. */
  readonly file: MountedFile | undefined;
}

const withPlainSlashes = (path: string): string => path.split(/[\\/]/).filter(Boolean).join('/');

/** Either slash separates, and the case of ASCII letters makes no difference. */
export function foldPath(path: string): string {
  return withPlainSlashes(foldCase(path));
}

function mounted(source: SourceFile, layer: FileSource): MountedFile {
  return {
    path: source.path,
    layer,
    // A generated file may not know its size until it has been made.
    get size(): number {
      return source.size;
    },
    read: () => source.read(),
  };
}

/** Layers of files as one case-blind tree. The first layer to hold a path wins the whole file. */
export class FileSystem {
  readonly layers: readonly FileSource[];
  readonly #copies = new Map<string, MountedFile[]>();
  readonly #folders = new Map<string, FolderEntry[]>([['', []]]);

  constructor(layers: readonly FileSource[]) {
    this.layers = layers;
    for (const layer of layers) {
      for (const source of layer.files) {
        const { path } = source;
        const file = mounted(source, layer);
        const key = foldPath(path);
        const copies = this.#copies.get(key);
        if (copies) copies.push(file);
        else {
          this.#copies.set(key, [file]);
          this.#addEntry(withPlainSlashes(path), file);
        }
      }
    }
  }

  #addEntry(path: string, file: MountedFile | undefined): void {
    const slash = path.lastIndexOf('/');
    const parent = path.slice(0, Math.max(0, slash));
    const key = foldPath(parent);
    if (!this.#folders.has(key)) {
      this.#folders.set(key, []);
      this.#addEntry(parent, undefined);
    }
    this.#folders.get(key)?.push({ name: path.slice(slash + 1), path, file });
  }

  /** The copy that wins. */
  find(path: string): MountedFile | undefined {
    return this.copies(path)[0];
  }

  /** Every layer's copy: the winner, then those that it hides. */
  copies(path: string): readonly MountedFile[] {
    return this.#copies.get(foldPath(path)) ?? [];
  }

  /** A folder's entries in the game's order: layer by layer, each as it is stored. */
  list(folder: string): readonly FolderEntry[] | undefined {
    return this.#folders.get(foldPath(folder));
  }

  /** The winning files directly in a folder whose names end so, such as `.fbi`. */
  filesIn(folder: string, ending = ''): MountedFile[] {
    return (this.list(folder) ?? []).flatMap(({ name, file }) =>
      file && foldCase(name).endsWith(ending) ? [file] : [],
    );
  }

  /**
   * As `files`, with the copies that the winner's own layer spells in another case, as only a
   * folder on a disk that tells cases apart can. They come layer by layer, the top one first.
   */
  everySpelling(): MountedFile[] {
    return [...this.#copies.values()].flatMap((copies) =>
      copies.filter(({ layer }) => layer === copies[0].layer),
    );
  }

  /** The winning copy of every path. */
  files(): MountedFile[] {
    return [...this.#copies.values()].map(([winner]) => winner);
  }
}
