import { InputError } from '../../base/text/index.ts';
import { causeOf, foldPath, type SourceFile } from '../../kit/ta/index.ts';
import { checkMeshFile, decodeMesh, MESH_LIMITS, type Mesh, type Meshes } from '../track/index.ts';

const MESH_FILE = /(?:^|\/)meshes\/([0-9a-f]{32})\.wkmesh$/;

/** A mesh's file is here, and cannot be used. The track that needs it may be whole. */
export class DamagedMeshError extends InputError {}

/** Names the file in the message, since the place of an error is the track's file. */
function naming<Result>({ path }: SourceFile, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new DamagedMeshError(`${path}: ${causeOf(error, path)}`);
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
  readonly #bytes = new Map<string, Uint8Array>();
  /** A decoded mesh is large, so it is kept only while a track holds it. */
  readonly #decoded = new Map<string, WeakRef<Mesh>>();

  /** Files that are not meshes are ignored. */
  constructor(files: readonly SourceFile[] = []) {
    for (const file of files) {
      const hash = MESH_FILE.exec(foldPath(file.path))?.[1];
      if (hash) this.#copies.set(hash, [...(this.#copies.get(hash) ?? []), file]);
    }
  }

  /** Gives a store that also has the meshes among `files`. */
  with(files: readonly SourceFile[]): MeshStore {
    return new MeshStore([...files, ...[...this.#copies.values()].flat()]);
  }

  /** Gives the first copy of a mesh's file that is whole. It throws if every copy is damaged. */
  read(hash: string): Uint8Array | undefined {
    const copies = this.#copies.get(hash) ?? [];
    for (const file of copies) {
      if (this.#bytes.has(hash)) break;
      try {
        const bytes = naming(file, () => readWhole(file, hash));
        this.#bytes.set(hash, bytes);
      } catch (error) {
        if (file === copies.at(-1)) throw error;
      }
    }
    return this.#bytes.get(hash);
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
