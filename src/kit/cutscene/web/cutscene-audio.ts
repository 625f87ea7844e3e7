import { DilationCurve } from '../../stretch/index.ts';
import { type Playback, StretchPlayer } from '../../stretch/web/index.ts';
import { AudibleClock } from '../audible-clock.ts';
import {
  type AudioEngine,
  dilationKeysOf,
  type PostOptions,
  UNAVAILABLE,
} from '../audio-engine.ts';
import type { Timeline } from '../format.ts';
import { type LoadedClips, type LoadSound, loadClips, soundsFrom } from './clips.ts';
import { UnstretchedClips } from './unstretched.ts';

export interface CutsceneAudioOptions {
  /**
   * Loads a sound by its name in a timeline. If it returns nothing or throws, the sound is left
   * out.
   */
  readonly loadSound: LoadSound;
  /** Where stretched sound goes. Any delay that later nodes add puts the picture out of sync. */
  readonly destination?: AudioNode;
  /** Where music and ambience that ignore slow motion go. The default is `destination`. */
  readonly unstretchedDestination?: AudioNode;
}

interface StartedSound {
  readonly clips: LoadedClips;
  readonly playback: Playback;
  readonly unstretched: UnstretchedClips;
}

interface PostedSound {
  readonly fromSeconds: number;
  readonly curve: DilationCurve;
  /** This is undefined while the sounds load. */
  started: StartedSound | undefined;
}

/** Plays timelines' sound on Web Audio, and knows what part of it is being heard. */
export class CutsceneAudio implements AudioEngine {
  readonly #context: AudioContext;
  readonly #options: Required<CutsceneAudioOptions>;
  readonly #clock = new AudibleClock();
  readonly #postedSounds = new Map<number, PostedSound>();
  readonly #loads = new WeakMap<Timeline, Promise<void>>();
  readonly #loaded = new WeakMap<Timeline, LoadedClips>();
  readonly #prepared: Promise<void>;
  readonly #listeners = new AbortController();
  #stretcher: StretchPlayer | undefined;
  #lastId = 0;

  constructor(context: AudioContext, options: CutsceneAudioOptions) {
    const { loadSound, destination = context.destination } = options;
    const { unstretchedDestination = destination } = options;
    this.#context = context;
    this.#options = { loadSound, destination, unstretchedDestination };
    this.#prepared = StretchPlayer.create(destination).then(
      (stretcher) => {
        this.#stretcher = stretcher;
      },
      (error) => console.warn(`cutscenes will be silent: ${error}`),
    );
    // A hidden page gets no frames, so the clock is also read whenever the context changes state.
    const { signal } = this.#listeners;
    context.addEventListener('statechange', () => this.#audibleSeconds(), { signal });
  }

  /**
   * Loads a timeline's sounds ahead of time, and never rejects. A scene that was not loaded waits a
   * moment for its sound, and then goes ahead.
   */
  load(timeline: Timeline): Promise<void> {
    const load =
      this.#loads.get(timeline) ??
      Promise.all([loadClips(timeline, this.#options.loadSound), this.#prepared]).then(
        ([clips]) => void this.#loaded.set(timeline, clips),
      );
    this.#loads.set(timeline, load);
    return load;
  }

  post(timeline: Timeline, options: PostOptions = {}): number {
    const { fromSeconds = 0, dilation = dilationKeysOf(timeline), joins = false } = options;
    const load = this.load(timeline);
    const audibleSeconds = this.#audibleSeconds();
    const isLoaded = this.#loaded.has(timeline);
    // Sound joins only once the clock has settled, or the picture would jump when it does.
    const canJoin = isLoaded && this.#clock.isSettled;
    if (audibleSeconds === undefined || (joins && !canJoin)) return UNAVAILABLE;

    const id = ++this.#lastId;
    this.#postedSounds.set(id, {
      fromSeconds,
      curve: new DilationCurve(dilation),
      started: undefined,
    });
    if (isLoaded) this.#start(id, timeline, joins ? audibleSeconds : undefined);
    else load.then(() => this.#start(id, timeline, undefined));
    return this.#postedSounds.has(id) ? id : UNAVAILABLE;
  }

  sourceSeconds(playingId: number): number {
    const audibleSeconds = this.#audibleSeconds();
    const playing = this.#postedSounds.get(playingId);
    if (!playing || audibleSeconds === undefined) return UNAVAILABLE;
    const { fromSeconds, started } = playing;
    if (!started) return fromSeconds;
    const seconds = Math.max(fromSeconds, started.playback.sourceSecondsAt(audibleSeconds));
    // The reading that passes the end is still returned, so that a stall across the end loses no
    // time.
    if (!this.#soundsFrom(playing, started.clips, seconds)) this.stop(playingId);
    return seconds;
  }

  setDilation(playingId: number, dilation: number): number {
    const playing = this.#postedSounds.get(playingId);
    if (!playing) return UNAVAILABLE;
    const atSeconds = playing.started?.playback.setDilation(dilation) ?? playing.fromSeconds;
    playing.curve.set(atSeconds, dilation);
    playing.started?.unstretched.moveAfter(atSeconds);
    return atSeconds;
  }

  stop(playingId: number): void {
    const { started } = this.#postedSounds.get(playingId) ?? {};
    this.#postedSounds.delete(playingId);
    started?.playback.stop();
    started?.unstretched.stop();
  }

  dispose(): void {
    this.#listeners.abort();
    this.#stopAll();
    this.#prepared.then(() => this.#stretcher?.dispose());
  }

  #stopAll(): void {
    for (const id of this.#postedSounds.keys()) this.stop(id);
  }

  #soundsFrom({ curve }: PostedSound, clips: LoadedClips, seconds: number): boolean {
    return soundsFrom(clips, seconds, (source) => curve.outputSecondsAt(source));
  }

  #start(id: number, timeline: Timeline, atContextSeconds: number | undefined): void {
    const playing = this.#postedSounds.get(id);
    const clips = this.#loaded.get(timeline) as LoadedClips;
    if (!playing || !this.#stretcher || !this.#soundsFrom(playing, clips, playing.fromSeconds)) {
      this.#postedSounds.delete(id);
      return;
    }
    const { fromSeconds, curve } = playing;
    const playback = this.#stretcher.play(clips.stretched, {
      fromSeconds,
      dilation: curve.keys,
      atContextSeconds,
    });
    const { unstretchedDestination } = this.#options;
    const unstretched = new UnstretchedClips(clips.unstretched, playback, unstretchedDestination);
    playing.started = { clips, playback, unstretched };
  }

  /**
   * Reads the clock. If it has stopped, all sound is stopped, since the picture goes on without it.
   */
  #audibleSeconds(): number | undefined {
    const context = this.#context;
    const { contextTime, performanceTime } = context.getOutputTimestamp?.() ?? {};
    const seconds = this.#clock.read({
      isRunning: context.state === 'running',
      nowSeconds: performance.now() / 1000,
      renderedSeconds: context.currentTime,
      latencySeconds: (context.baseLatency || 0) + (context.outputLatency || 0),
      stamp:
        contextTime === undefined || performanceTime === undefined
          ? undefined
          : { audioSeconds: contextTime, pageSeconds: performanceTime / 1000 },
    });
    if (seconds === undefined) this.#stopAll();
    return seconds;
  }
}
