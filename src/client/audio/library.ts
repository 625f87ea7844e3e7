import { type Sound, soundPath } from '../../kit/ta/index.ts';
import { toAudioBuffer } from './audio-buffer.ts';
import type { SoundAnswer, SoundRequest } from './sound-worker.ts';

export interface Clip {
  readonly stem: string;
  readonly buffer: AudioBuffer;
  /** The speed at which the buffer sounds as it was recorded: not 1 for a 7000 Hz file. */
  readonly rate: number;
}

interface Entry {
  readonly loaded: Promise<Clip | undefined>;
  settle(clip: Clip | undefined): void;
  clip?: Clip | undefined;
}

function clipOf(stem: string, { sampleRate, channels }: Sound): Clip | undefined {
  if (channels[0].length === 0) return undefined;
  const { buffer, playbackRate } = toAudioBuffer(channels.slice(0, 2), sampleRate);
  return { stem, buffer, rate: playbackRate };
}

/** The URL is relative to this script in assets/, because its pages are in different folders. */
export function bankFileUrl(path: string): string {
  const scriptUrl = import.meta.url;
  return new URL(`../api/bank/${path.split('/').map(encodeURIComponent).join('/')}`, scriptUrl)
    .href;
}

/**
 * Loads and caches sounds by stem, in a worker. A mod's file is preferred to the synthesiser's
 * sound, and a stem that has neither is silent.
 */
export class SoundLibrary {
  readonly #modFiles: ReadonlySet<string>;
  readonly #entries = new Map<string, Entry>();
  #worker: Worker | undefined;

  constructor(modFiles: readonly string[]) {
    this.#modFiles = new Set(modFiles);
  }

  #startWorker(): Worker {
    const worker = new Worker(new URL('./sound-worker.ts', import.meta.url), { type: 'module' });
    worker.onmessage = ({ data: { stem, sound, fault } }: MessageEvent<SoundAnswer>) => {
      if (fault) console.warn(`${soundPath(stem)}: ${fault}`);
      this.#entries.get(stem)?.settle(sound && clipOf(stem, sound));
    };
    return worker;
  }

  #entry(stem: string): Entry {
    const known = this.#entries.get(stem);
    if (known) return known;
    let resolve: Entry['settle'];
    const entry: Entry = {
      loaded: new Promise((settle) => {
        resolve = settle;
      }),
      settle: (clip) => {
        entry.clip = clip;
        resolve(clip);
      },
    };
    this.#entries.set(stem, entry);
    const path = soundPath(stem);
    const url = this.#modFiles.has(path) ? bankFileUrl(path) : undefined;
    this.#worker ??= this.#startWorker();
    this.#worker.postMessage({ stem, url } satisfies SoundRequest);
    return entry;
  }

  load(stem: string): Promise<Clip | undefined> {
    return this.#entry(stem).loaded;
  }

  /** Returns the clip if it has loaded, and otherwise starts to load it. */
  get(stem: string): Clip | undefined {
    return this.#entry(stem).clip;
  }

  dispose(): void {
    this.#worker?.terminate();
  }

  /** Frees every loaded clip except these. */
  keepOnly(stems: readonly string[]): void {
    for (const [stem, { clip }] of this.#entries)
      if (clip && !stems.includes(stem)) this.#entries.delete(stem);
  }
}
