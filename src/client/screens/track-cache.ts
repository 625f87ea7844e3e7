import {
  buildTrack,
  meshHashesOf,
  type Track,
  type TrackDefinition,
} from '../../game/track/index.ts';
import type { MeshProgress } from '../meshes/index.ts';
import type { Platform } from './platform.ts';

/** The download of one track's meshes. */
export interface TrackLoad {
  readonly progress: MeshProgress;
  /** It rejects if the download fails or is cancelled. */
  readonly done: Promise<unknown>;
  cancel(): void;
}

/** What the loading screen waits for, and where it leads. */
export interface LoadRequest {
  readonly track: TrackDefinition;
  onLoaded(): void;
  /** The screen stays, and offers another try. */
  onFailed?(): void;
  onCancelled(): void;
}

interface BuiltTrack {
  readonly json: string;
  readonly definition: TrackDefinition;
  readonly track: Track;
}

/** The track in hand. The view keeps its world for as long as it is the same object. */
export class TrackCache {
  readonly #meshes: Platform['meshes'];
  /** The downloads that are under way, by the hashes that they are for. */
  readonly #loads = new Map<string, TrackLoad>();
  #last: BuiltTrack | undefined;

  constructor(meshes: Platform['meshes']) {
    this.#meshes = meshes;
  }

  /** The track that was built last, which costs nothing to show again. */
  get lastDefinition(): TrackDefinition | undefined {
    return this.#last?.definition;
  }

  /** Whether `build` has all that it needs. */
  isLoaded(definition: TrackDefinition): boolean {
    return meshHashesOf(definition).every((hash) => this.#meshes.get(hash));
  }

  /** Starts to fetch a track's meshes, or gives the download of them that is under way. */
  load(definition: TrackDefinition): TrackLoad {
    const key = meshHashesOf(definition).join();
    const known = this.#loads.get(key);
    if (known) return known;
    const controller = new AbortController();
    const progress = { loadedBytes: 0, totalBytes: 0 };
    const onProgress = (latest: MeshProgress): unknown => Object.assign(progress, latest);
    const done = this.#meshes.load(definition, { signal: controller.signal, onProgress });
    const end = (): void => {
      if (this.#loads.get(key) === load) this.#loads.delete(key);
      controller.abort();
    };
    const load = { progress, done, cancel: end };
    this.#loads.set(key, load);
    done.then(end, end);
    return load;
  }

  /** Leaves the line to the one download that is needed now, if any. */
  cancelLoads(except?: TrackLoad): void {
    for (const load of this.#loads.values()) if (load !== except) load.cancel();
  }

  /** By content, since a room sends its own copy, which may differ under the same id. */
  build(definition: TrackDefinition): Track {
    const json = JSON.stringify(definition);
    if (this.#last?.json !== json)
      this.#last = { json, definition, track: buildTrack(definition, this.#meshes) };
    return this.#last.track;
  }
}
