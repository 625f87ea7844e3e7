import { Mixer } from './mixer.ts';
import { Mp3Player } from './music.ts';
import { Output, SILENCE, type Volumes } from './output.ts';

/** The events that let audio start. Safari counts a touch only when it ends. */
const GESTURES = ['pointerdown', 'pointerup', 'keydown'];

/** Owns the audio context, which a browser lets us start only after the user's first gesture. */
export class AudioDevice {
  #context: AudioContext | undefined;
  #mixer: Mixer | undefined;
  #mp3Player: Mp3Player | undefined;
  #volumes = SILENCE;
  readonly #listening = new AbortController();

  constructor() {
    const { signal } = this.#listening;
    // We listen for every gesture, because a phone call or a lost headset stops the context again.
    for (const name of GESTURES)
      addEventListener(name, () => this.#start(), { capture: true, signal });
    document.addEventListener('visibilitychange', () => this.#onVisibility(), { signal });
    // A page that was opened by a click may already be allowed to play.
    if (navigator.userActivation?.hasBeenActive) this.#start();
  }

  #start(): void {
    try {
      this.#context ??= new AudioContext({ latencyHint: 'interactive' });
      this.#mixer ??= new Mixer(new Output(this.#context, this.#volumes));
      if (this.#context.state !== 'running') this.#context.resume().catch(() => undefined);
    } catch {
      // There is no device or no Web Audio. The game goes on in silence, with captions.
    }
  }

  /**
   * Sound is paused while the page is hidden, because it gets no frames and engines would drone on.
   */
  #onVisibility(): void {
    this.#mp3Player?.setPaused(document.hidden);
    if (document.hidden) this.#context?.suspend().catch(() => undefined);
    else if (this.#context) this.#start();
  }

  get volumes(): Volumes {
    return this.#volumes;
  }

  /** The output exists from the first gesture on, even while the context is stopped. */
  get output(): Output | undefined {
    return this.#mixer?.output;
  }

  /**
   * The mixer is offered only while the context runs. Sounds started on a stopped context would all
   * play at once when it resumed.
   */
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
