import { InputError, unlessRefused } from '../../base/text/index.ts';
import { causeOf, fileOf, foldPath, type SourceFile } from '../../kit/ta/index.ts';
import {
  checkMeshFile,
  decodeMesh,
  MESH_LIMITS,
  type Mesh,
  type Meshes,
  meshPath,
} from '../track/index.ts';

const MESH_FILE = /(?:^|\/)meshes\/([0-9a-f]{32})\.wkmesh$/;

/** Meshes' files by hash, in memory that a worker thread gets without a copy. */
export type SharedMeshes = ReadonlyMap<string, Uint8Array>;

/** Names the file in the message, since the place of an error is the track's file. */
function naming<Result>({ path }: SourceFile, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`${path}: ${causeOf(error, path)}`);
  }
}

function readWhole(file: SourceFile, hash: string): Uint8Array {
  if (file.size > MESH_LIMITS.bytes)
    throw new InputError(`the mesh is over the limit of ${MESH_LIMITS.bytes / 1e6} MB`);
  const bytes = file.read();
  checkMeshFile(bytes, hash);
  return bytes;
}

/**
 * Every mesh among some files, whether or not a track uses it, because an old replay may. Nothing
 * is read until it is asked for.
 */
export class MeshStore implements Meshes {
  readonly #copies = new Map<string, SourceFile[]>();
  readonly #files = new Map<string, Uint8Array | InputError>();
  /** A decoded mesh is large, so it is kept only while a track holds it. */
  readonly #decoded = new Map<string, WeakRef<Mesh>>();

  /** Files that are not meshes are ignored. */
  constructor(files: readonly SourceFile[] = []) {
    for (const file of files) {
      const hash = MESH_FILE.exec(foldPath(file.path))?.[1];
      if (hash) this.#copies.set(hash, [...(this.#copies.get(hash) ?? []), file]);
    }
  }

  static fromShared(shared: SharedMeshes): MeshStore {
    return new MeshStore([...shared].map(([hash, bytes]) => fileOf(meshPath(hash), bytes)));
  }

  /** Gives a store that also has the meshes among `files`. */
  with(files: readonly SourceFile[]): MeshStore {
    return new MeshStore([...files, ...[...this.#copies.values()].flat()]);
  }

  /** Gives the first copy of a mesh's file that is whole. It throws if every copy is damaged. */
  read(hash: string): Uint8Array | undefined {
    for (const file of this.#files.has(hash) ? [] : (this.#copies.get(hash) ?? [])) {
      try {
        const bytes = naming(file, () => readWhole(file, hash));
        this.#files.set(hash, bytes);
        break;
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        this.#files.set(hash, error);
      }
    }
    const file = this.#files.get(hash);
    if (file instanceof InputError) throw file;
    return file;
  }

  /** Reads and checks every file now, so that no later request has to. Damaged ones are left out. */
  share(): SharedMeshes {
    const shared = new Map<string, Uint8Array>();
    for (const hash of this.#copies.keys()) {
      const bytes = unlessRefused(() => this.read(hash));
      if (!bytes) continue;
      const copy = new Uint8Array(new SharedArrayBuffer(bytes.length));
      copy.set(bytes);
      for (const files of [this.#files, shared]) files.set(hash, copy);
    }
    return shared;
  }

  get(hash: string): Mesh | undefined {
    const known = this.#decoded.get(hash)?.deref();
    if (known) return known;
    const bytes = this.read(hash);
    const [file] = this.#copies.get(hash) ?? [];
    if (!bytes) return undefined;
    const mesh = naming(file, () => decodeMesh(bytes, hash));
    this.#decoded.set(hash, new WeakRef(mesh));
    return mesh;
  }
}
