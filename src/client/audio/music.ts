import { foldCase } from '../../kit/ta/index.ts';
import { bankFileUrl } from './library.ts';
import type { Output } from './output.ts';

/** A mastered MP3 is far louder than a synthesised tune. */
const MP3_GAIN = 0.3;

/**
 * Returns a mod's MP3 for the first of `names` that has one, such as a track's id and then its
 * theme. If none has, `orSpare` asks for all the MP3s that are named after nothing in `known`.
 */
export function chooseMp3s(
  files: readonly string[],
  names: readonly string[],
  known: readonly string[],
  orSpare: boolean,
): string[] {
  const pathOf = (name: string): string => `music/${foldCase(name)}.mp3`;
  const named = names.map(pathOf).find((path) => files.includes(path));
  if (named) return [named];
  const taken = new Set(known.map(pathOf));
  return orSpare ? files.filter((path) => /^music\/.*\.mp3$/.test(path) && !taken.has(path)) : [];
}

/** Plays MP3s in turn from a random one. They are streamed, since a decoded song is some 80 MB. */
export class Mp3Player {
  readonly #element = new Audio();
  readonly #broken = new Set<string>();
  #playlist: readonly string[] = [];
  #current: string | undefined;

  constructor({ context, buses }: Output) {
    const source = new MediaElementAudioSourceNode(context as AudioContext, {
      mediaElement: this.#element,
    });
    source.connect(new GainNode(context, { gain: MP3_GAIN })).connect(buses.music);
    this.#element.onended = () => this.#next(1);
    this.#element.onerror = () => {
      console.warn(`${this.#current}: this browser cannot play the file`);
      this.#broken.add(this.#current ?? '');
      this.#next(1);
    };
  }

  #next(step: number): void {
    const playable = this.#playlist.filter((path) => !this.#broken.has(path));
    this.#current = playable[(playable.indexOf(this.#current ?? '') + step) % playable.length];
    if (this.#current === undefined) return void this.#element.pause();
    this.#element.src = bankFileUrl(this.#current);
    this.setPaused(false);
  }

  /** Call it each frame. Returns false if there is nothing that it can play. */
  keepPlaying(playlist: readonly string[]): boolean {
    if (playlist !== this.#playlist) {
      this.#playlist = playlist;
      if (!playlist.includes(this.#current ?? ''))
        this.#next(1 + Math.floor(Math.random() * playlist.length));
    }
    return this.#current !== undefined;
  }

  setPaused(isPaused: boolean): void {
    if (isPaused) this.#element.pause();
    // `play` rejects for a bad file, which `onerror` handles, and when another file replaces it.
    else if (this.#current !== undefined) this.#element.play().catch(() => undefined);
  }
}
