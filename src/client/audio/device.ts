import { Mixer } from './mixer.ts';
import { Mp3Player } from './music.ts';
import { Output, SILENCE, type Volumes } from './output.ts';

/** Safari counts a touch only once it ends. */
const GESTURES = ['pointerdown', 'pointerup', 'keydown'];

/** The browser's audio, opened at the first gesture. Without a device, it stays shut. */
export class Device {
  #context: AudioContext | undefined;
  #mixer: Mixer | undefined;
  #mp3Player: Mp3Player | undefined;
  #volumes = SILENCE;
  readonly #listening = new AbortController();

  constructor() {
    const { signal } = this.#listening;
    // Every gesture, since a phone call or a lost headset stops a context again.
    for (const name of GESTURES)
      addEventListener(name, () => this.#wake(), { capture: true, signal });
    document.addEventListener('visibilitychange', () => this.#onVisibility(), { signal });
    // A page that was opened by a click may already be allowed to play.
    if (navigator.userActivation?.hasBeenActive) this.#wake();
  }

  #wake(): void {
    try {
      this.#context ??= new AudioContext({ latencyHint: 'interactive' });
      this.#mixer ??= new Mixer(new Output(this.#context, this.#volumes));
      if (this.#context.state !== 'running') this.#context.resume().catch(() => undefined);
    } catch {
      // No device, or no Web Audio: the game plays on, with captions.
    }
  }

  /** A hidden page gets no frames, so its engines would drone on unchanged. */
  #onVisibility(): void {
    this.#mp3Player?.setPaused(document.hidden);
    if (document.hidden) this.#context?.suspend().catch(() => undefined);
    else if (this.#context) this.#wake();
  }

  get volumes(): Volumes {
    return this.#volumes;
  }

  /** From the first gesture on, running or not. */
  get output(): Output | undefined {
    return this.#mixer?.output;
  }

  /** Only while sound flows. What is started on a stopped context all comes out at once later. */
  get mixer(): Mixer | undefined {
    return this.#context?.state === 'running' ? this.#mixer : undefined;
  }

  /** Returns false if none of the files can be played. */
  keepPlayingMp3s(playlist: readonly string[]): boolean {
    if (this.mixer && playlist.length > 0) this.#mp3Player ??= new Mp3Player(this.mixer.output);
    return this.#mp3Player?.keepPlaying(playlist) ?? false;
  }

  setVolumes(volumes: Volumes): void {
    this.#volumes = volumes;
    this.#mixer?.output.setVolumes(volumes);
  }

  dispose(): void {
    this.#listening.abort();
    this.#mp3Player?.setPaused(true);
    void this.#context?.close();
  }
}
