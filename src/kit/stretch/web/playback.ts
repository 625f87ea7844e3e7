import { DilationCurve, type DilationKey } from '../index.ts';
import { packClips, type StretchClip } from './clips.ts';
import { Fader } from './fader.ts';
import type { Feed } from './feeds.ts';
import type { OpenMessage, ThreadMessage } from './messages.ts';

export interface PlayOptions {
  readonly dilation?: number | readonly DilationKey[];
  readonly fromSeconds?: number;
  /**
   * The context's time at which `fromSeconds` is played. The default is as soon as possible. Sound
   * that would fall before that earliest moment is left out.
   */
  readonly atContextSeconds?: number | undefined;
}

/**
 * Some clips that are playing. When they start, we record their start time on the audio clock.
 * Their position is computed from that, without asking the thread that plays them.
 */
export class Playback {
  /** The context's time at which the sound begins. */
  readonly startSeconds: number;
  readonly #curve: DilationCurve;
  readonly #context: BaseAudioContext;
  readonly #fader: Fader;
  readonly #feed: Feed;
  readonly #originFrame: number;
  #changedAtSeconds = 0;

  constructor(
    clips: readonly StretchClip[],
    { dilation = 1, fromSeconds = 0, atContextSeconds }: PlayOptions,
    route: { destination: AudioNode; leadSeconds: number; createFeed(output: AudioNode): Feed },
  ) {
    if (!(fromSeconds >= 0 && fromSeconds < Infinity)) {
      throw new RangeError(`fromSeconds must be 0 or more, not ${fromSeconds}`);
    }
    const keys = typeof dilation === 'number' ? [{ atSeconds: 0, dilation }] : dilation;
    this.#curve = new DilationCurve(keys);
    const packed = packClips(clips);
    this.#context = route.destination.context;
    this.#fader = new Fader(route.destination);
    this.#feed = route.createFeed(this.#fader.node);

    const { currentTime, sampleRate } = this.#context;
    const soonestSeconds = currentTime + route.leadSeconds;
    const atSeconds = atContextSeconds ?? soonestSeconds;
    const originSeconds = atSeconds - this.#curve.outputSecondsAt(fromSeconds);
    this.#originFrame = Math.round(originSeconds * sampleRate);
    this.startSeconds = Math.max(atSeconds, soonestSeconds);
    const isFromStart = fromSeconds === 0 && atSeconds >= soonestSeconds;
    this.#fader.fadeIn(isFromStart ? currentTime : this.startSeconds, isFromStart);

    const openMessage: OpenMessage = {
      kind: 'open',
      clips: packed,
      keys,
      sampleRate,
      originFrame: this.#originFrame,
    };
    const buffers = packed.flatMap(({ channels }) => channels.map(({ buffer }) => buffer));
    this.#feed.port.postMessage(openMessage, [...new Set(buffers)]);
    this.#feed.start?.(openMessage, Math.max(0, this.#outputFrameAt(this.startSeconds)));
  }

  #outputFrameAt(contextSeconds: number): number {
    return contextSeconds * this.#context.sampleRate - this.#originFrame;
  }

  /**
   * Returns the source position at a time on the context's clock. Before the start, it is less than
   * `fromSeconds`.
   */
  sourceSecondsAt(contextSeconds: number): number {
    return this.#curve.sourceSecondsAt(
      this.#outputFrameAt(contextSeconds) / this.#context.sampleRate,
    );
  }

  contextSecondsAt(sourceSeconds: number): number {
    const originSeconds = this.#originFrame / this.#context.sampleRate;
    return originSeconds + this.#curve.outputSecondsAt(sourceSeconds);
  }

  /** Changes the dilation until the curve's next key. Returns the source position of the change. */
  setDilation(dilation: number): number {
    const { currentTime, sampleRate } = this.#context;
    const renderedFrame = this.#outputFrameAt(Math.max(currentTime, this.startSeconds));
    const frame = this.#feed.changeableFrame(renderedFrame);
    // Of two changes on one frame, rounding could put the second before the first.
    const atSeconds = Math.max(
      this.#changedAtSeconds,
      this.#curve.sourceSecondsAt(frame / sampleRate),
    );
    this.#curve.set(atSeconds, dilation);
    this.#changedAtSeconds = atSeconds;
    this.#feed.port.postMessage({
      kind: 'key',
      key: { atSeconds, dilation },
    } satisfies ThreadMessage);
    this.#feed.onChange?.(frame);
    return atSeconds;
  }

  /**
   * Fades out and frees the playback. It never ends by itself: after its clips it plays silence.
   */
  stop(): void {
    this.#fader.fadeOut(() => {
      this.#feed.port.postMessage({ kind: 'close' } satisfies ThreadMessage);
      this.#feed.close?.();
    });
  }
}
