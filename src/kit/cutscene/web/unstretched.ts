import {
  Fader,
  fadeAt,
  type Playback,
  placeClip,
  type StretchClip,
} from '../../stretch/web/index.ts';

/**
 * Plays the clips that ignore slow motion. Each starts when the stretched sound reaches its place.
 */
export class UnstretchedClips {
  readonly #clips: readonly StretchClip[];
  readonly #playback: Playback;
  readonly #fader: Fader;
  readonly #sources = new Map<StretchClip, AudioBufferSourceNode>();

  constructor(clips: readonly StretchClip[], playback: Playback, destination: AudioNode) {
    this.#clips = clips;
    this.#playback = playback;
    this.#fader = new Fader(destination);
    const isFromStart = playback.sourceSecondsAt(playback.startSeconds) < 0.001;
    this.#fader.fadeIn(playback.startSeconds, isFromStart);
    for (const clip of clips) this.#schedule(clip);
  }

  /** Reschedules the clips that start after this position, from which the dilation has changed. */
  moveAfter(sourceSeconds: number): void {
    for (const clip of this.#clips) {
      if (placeClip(clip).atSeconds <= sourceSeconds) continue;
      this.#sources.get(clip)?.stop();
      this.#schedule(clip);
    }
  }

  stop(): void {
    this.#fader.fadeOut(() => {
      for (const source of this.#sources.values()) source.stop();
    });
  }

  #schedule(clip: StretchClip): void {
    const { context } = this.#fader.node;
    const { buffer } = clip;
    const placed = placeClip(clip);
    const { seconds, speed, loop } = placed;
    const atSeconds = this.#playback.contextSecondsAt(placed.atSeconds);
    const missedSeconds = Math.max(0, this.#playback.startSeconds - atSeconds);
    if (missedSeconds >= seconds) return;

    const level = new GainNode(context, { gain: placed.gain * fadeAt(placed, missedSeconds) });
    const corners = [missedSeconds, placed.fadeInSeconds, seconds - placed.fadeOutSeconds];
    if (placed.fadeOutSeconds > 0) corners.push(seconds);
    const ahead = corners.filter((corner) => corner >= missedSeconds && corner < Infinity);
    for (const [index, corner] of ahead.sort((first, second) => first - second).entries()) {
      const gain = placed.gain * fadeAt(placed, corner);
      if (index === 0) level.gain.setValueAtTime(gain, atSeconds + corner);
      else level.gain.linearRampToValueAtTime(gain, atSeconds + corner);
    }
    const source = new AudioBufferSourceNode(context, { buffer, loop, playbackRate: speed });
    source.connect(level).connect(this.#fader.node);
    const offsetSeconds = (placed.fromSeconds + missedSeconds * speed) % buffer.duration;
    source.start(atSeconds + missedSeconds, offsetSeconds);
    if (seconds < Infinity) source.stop(atSeconds + seconds);
    this.#sources.set(clip, source);
  }
}
