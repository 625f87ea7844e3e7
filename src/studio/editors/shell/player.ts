import { type Clip, ClipStore } from './clip.ts';
import type { ServedFile } from './requests.ts';

/** As in the game, a ninth sound stops the oldest. */
const MOST_VOICES = 8;
/** Time for a whole sequence to reach the audio thread before its first sound is due. */
const LEAD_SECONDS = 0.03;

/** A file to play, and when. */
export interface Cue {
  readonly file: ServedFile | undefined;
  readonly afterSeconds?: number;
  /** How much of its start to leave out, from 0 to 1. */
  readonly fromShare?: number;
  /** Which control asked for it. Without one, every control for the file shows it playing. */
  readonly owner?: object | undefined;
}

export interface Voice {
  readonly cue: Cue;
  readonly clip: Clip;
  readonly source: AudioBufferSourceNode;
  /** When it starts, on the audio clock, like every time in this file. */
  readonly startSeconds: number;
  endSeconds: number;
}

/** Plays files, and tells its listeners when one starts or ends. */
export class Player {
  readonly clips = new ClipStore();
  readonly #listeners = new Set<() => void>();
  #voices: readonly Voice[] = [];
  #output: AudioNode | undefined;
  #stops = 0;

  get voices(): readonly Voice[] {
    return this.#voices;
  }

  get seconds(): number {
    return this.#output?.context.currentTime ?? 0;
  }

  /** Returns a function that stops listening. */
  listen(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Adds to what is playing. A file that is missing or damaged is silence, as in the game. */
  async play(cues: readonly Cue[]): Promise<void> {
    const output = this.#open();
    const stops = this.#stops;
    const inOrder = cues.toSorted((a, b) => (a.afterSeconds ?? 0) - (b.afterSeconds ?? 0));
    const clips = await Promise.all(
      inOrder.map(({ file }) => file && this.clips.load(file).catch(() => undefined)),
    );
    if (stops !== this.#stops) return;
    const originSeconds = this.seconds + LEAD_SECONDS;
    for (const [index, clip] of clips.entries()) {
      if (clip) this.#start(inOrder[index], clip, originSeconds, output);
    }
  }

  /** Plays in place of whatever is playing. */
  playAlone(...cues: Cue[]): void {
    this.stop();
    void this.play(cues);
  }

  stop(): void {
    this.#stops++;
    for (const { source } of this.#voices) source.stop();
    this.#setVoices([]);
  }

  /**
   * Creates the audio context at the first sound, since a browser allows it only after a gesture.
   */
  #open(): AudioNode {
    if (!this.#output) {
      const context = new AudioContext();
      // The compressor acts only near full scale, where a burst's overlapping shots would clip.
      this.#output = new DynamicsCompressorNode(context, { threshold: -2, knee: 0, ratio: 20 });
      this.#output.connect(context.destination);
    }
    void (this.#output.context as AudioContext).resume();
    return this.#output;
  }

  #start(cue: Cue, clip: Clip, originSeconds: number, output: AudioNode): void {
    const { afterSeconds = 0, fromShare = 0 } = cue;
    const { buffer, playbackRate } = clip;
    const startSeconds = originSeconds + afterSeconds;
    const sounding = this.#voices.filter(
      (voice) => voice.startSeconds <= startSeconds && voice.endSeconds > startSeconds,
    );
    if (sounding.length >= MOST_VOICES) {
      sounding[0].source.stop(startSeconds);
      sounding[0].endSeconds = startSeconds;
    }
    const source = new AudioBufferSourceNode(output.context, { buffer, playbackRate });
    const endSeconds = startSeconds + clip.seconds * (1 - fromShare);
    const voice = { cue, clip, source, startSeconds, endSeconds };
    source.onended = () => this.#setVoices(this.#voices.filter((other) => other !== voice));
    source.connect(output);
    source.start(startSeconds, buffer.duration * fromShare);
    this.#setVoices([...this.#voices, voice]);
  }

  #setVoices(voices: readonly Voice[]): void {
    this.#voices = voices;
    for (const listener of this.#listeners) listener();
  }
}
