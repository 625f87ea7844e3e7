// Fetches tracks' meshes from the host. It needs no document, so a worker can use it too.
import { sumOf } from '../../base/math/index.ts';
import { InputError } from '../../base/text/index.ts';
import {
  decodeMesh,
  MESH_LIMITS,
  type Mesh,
  type Meshes,
  meshHashesOf,
  meshPath,
  type TrackDefinition,
} from '../../game/track/index.ts';

/** This counts meshes' files, which unpack to about three times their size. */
const MOST_KEPT_BYTES = 32_000_000;

export interface MeshProgress {
  readonly loadedBytes: number;
  /** It grows as the host tells the size of each file. */
  readonly totalBytes: number;
}

export interface LoadOptions {
  readonly signal?: AbortSignal | undefined;
  readonly onProgress?: ((progress: MeshProgress) => void) | undefined;
}

interface KeptMesh {
  readonly mesh: Mesh;
  readonly bytes: number;
}

type CountBytes = (loadedBytes: number, totalBytes: number) => void;

async function readBody({ body, headers }: Response, count: CountBytes): Promise<Uint8Array> {
  // A proxy may leave the length out.
  const statedBytes = Number(headers.get('Content-Length'));
  const reader = body?.getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  for (let loadedBytes = 0; loadedBytes <= MESH_LIMITS.bytes; ) {
    count(loadedBytes, Math.max(loadedBytes, statedBytes));
    const chunk = (await reader?.read())?.value;
    if (!chunk) break;
    chunks.push(chunk);
    loadedBytes += chunk.length;
  }
  await reader?.cancel();
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

export class MeshLoader implements Meshes {
  readonly #host: URL;
  readonly #mostKeptBytes: number;
  /** The mesh that was asked for longest ago comes first. */
  readonly #kept = new Map<string, KeptMesh>();

  /** `api/meshes/` is looked for from `host`, as a link on that page would be. */
  constructor(host: URL, mostKeptBytes = MOST_KEPT_BYTES) {
    this.#host = host;
    this.#mostKeptBytes = mostKeptBytes;
  }

  /** Gives a mesh that has been loaded. Those of the track that was loaded last are always kept. */
  get(hash: string): Mesh | undefined {
    return this.#kept.get(hash)?.mesh;
  }

  /**
   * Gives all that `buildTrack` needs for a track. It rejects with an `InputError` if a mesh is
   * missing or damaged or the host cannot be reached, and with the signal's reason if that aborts.
   */
  async load(track: TrackDefinition, { signal, onProgress }: LoadOptions = {}): Promise<Meshes> {
    const rest = new AbortController();
    const stop = (): void => rest.abort(signal?.reason);
    signal?.throwIfAborted();
    signal?.addEventListener('abort', stop);
    const counts = new Map<string, MeshProgress>();
    const total = (key: keyof MeshProgress): number =>
      sumOf([...counts.values()], (count) => count[key]);
    const loadOne = async (hash: string): Promise<[string, KeptMesh]> => {
      const count: CountBytes = (loadedBytes, totalBytes) => {
        counts.set(hash, { loadedBytes, totalBytes });
        onProgress?.({ loadedBytes: total('loadedBytes'), totalBytes: total('totalBytes') });
      };
      return [hash, this.#kept.get(hash) ?? (await this.#fetch(track, hash, rest.signal, count))];
    };
    try {
      const loaded = await Promise.all(meshHashesOf(track).map(loadOne));
      signal?.throwIfAborted();
      this.#keep(new Map(loaded));
      return new Map(loaded.map(([hash, { mesh }]) => [hash, mesh]));
    } finally {
      signal?.removeEventListener('abort', stop);
      // Once one mesh has failed, the others are of no use.
      rest.abort();
    }
  }

  async #fetch(
    track: TrackDefinition,
    hash: string,
    signal: AbortSignal,
    count: CountBytes,
  ): Promise<KeptMesh> {
    const what = `${hash === track.level?.mesh ? 'the level' : 'a model'} of "${track.name}"`;
    const missing = new InputError(
      `${what} is missing; this host needs the mod that has the file ${meshPath(hash)}`,
    );
    const download = async (cache: RequestCache): Promise<KeptMesh> => {
      const response = await fetch(new URL(`api/meshes/${hash}`, this.#host), { signal, cache });
      if (response.status === 404) throw missing;
      if (!response.ok) throw new InputError(`the host answered ${response.status}`);
      const file = await readBody(response, count);
      return { mesh: decodeMesh(file, hash), bytes: file.length };
    };
    count(0, 0);
    try {
      // Browsers keep a mesh for good, so a copy that was damaged on its way must be replaced.
      return await download('default').catch((error) => {
        if (signal.aborted || error === missing) throw error;
        return download('reload');
      });
    } catch (error) {
      signal.throwIfAborted();
      if (error === missing) throw error;
      const cause = error instanceof InputError ? error.message : 'the host is out of reach';
      throw new InputError(`${what} did not load: ${cause}`);
    }
  }

  #keep(latest: ReadonlyMap<string, KeptMesh>): void {
    for (const [hash, kept] of latest) {
      this.#kept.delete(hash);
      this.#kept.set(hash, kept);
    }
    let keptBytes = sumOf([...this.#kept.values()], ({ bytes }) => bytes);
    for (const [hash, { bytes }] of this.#kept) {
      if (keptBytes <= this.#mostKeptBytes || latest.has(hash)) return;
      this.#kept.delete(hash);
      keptBytes -= bytes;
    }
  }
}
