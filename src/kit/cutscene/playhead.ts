import { DilationCurve, type DilationKey } from '../stretch/index.ts';
import { type AudioEngine, UNAVAILABLE } from './audio-engine.ts';
import { durationSeconds, type Timeline } from './format.ts';

/**
 * The clock that moved the picture in a frame. `fallback` is frame time, used when there is no
 * sound.
 */
export type ClockName = 'audio' | 'fallback' | 'bypass';

/** How long the picture waits for audio that stands still, as it does while it loads. */
const STALL_TIMEOUT_SECONDS = 1;
/** One frame counts as at most this much waiting, since a long frame does not prove a stall. */
const MOST_WAIT_A_FRAME_SECONDS = 0.25;
/**
 * After this many stalls the audio is given up, so that the scene does not keep stopping for it.
 */
const MOST_STALLS = 2;

/** The picture's position in one timeline, and the rules that keep it with the sound. */
export class Playhead {
  curve: DilationCurve;
  seconds: number;
  clock: ClockName = 'fallback';
  readonly #timeline: Timeline;
  readonly #audio: AudioEngine | undefined;
  readonly #authoredKeys: readonly DilationKey[];
  #liveKeys: DilationKey[] = [];
  #playingId = UNAVAILABLE;
  /**
   * The furthest position heard since the sound started. A clock that only jitters counts as
   * stalled.
   */
  #heardSeconds = UNAVAILABLE;
  /** The position at which the last sound stopped. The picture is behind it only when bypassed. */
  #reachedSeconds = 0;
  #waitedSeconds = 0;
  #stalls = 0;
  /**
   * This is the caller's wait for loading until the picture first moves, and then the usual
   * timeout.
   */
  #timeoutSeconds: number;

  constructor(
    timeline: Timeline,
    audio: AudioEngine | undefined,
    dilation: readonly DilationKey[],
    seconds: number,
    loadWaitSeconds = STALL_TIMEOUT_SECONDS,
  ) {
    this.#timeoutSeconds = loadWaitSeconds;
    this.curve = new DilationCurve(dilation);
    this.seconds = seconds;
    this.#timeline = timeline;
    this.#audio = audio;
    this.#authoredKeys = dilation;
  }

  get isAtEnd(): boolean {
    return this.seconds >= durationSeconds(this.#timeline);
  }

  /** How far the picture is ahead of the sound, in real time. */
  get driftSeconds(): number | undefined {
    const { curve } = this;
    if (this.#heardSeconds < 0 || this.isAtEnd) return undefined;
    return curve.outputSecondsAt(this.seconds) - curve.outputSecondsAt(this.#heardSeconds);
  }

  /** The dilation at this position, or a change from code that has yet to take effect. */
  get latestDilation(): number {
    return this.curve.dilationAt(Math.max(this.seconds, this.#liveKeys.at(-1)?.atSeconds ?? 0));
  }

  startSound(joins = false): void {
    this.stopSound();
    if (!this.#audio || this.isAtEnd || this.#stalls >= MOST_STALLS) return;
    const options = { fromSeconds: this.seconds, dilation: this.curve.keys, joins };
    this.#playingId = this.#audio.post(this.#timeline, options);
  }

  stopSound(): void {
    if (this.#playingId === UNAVAILABLE) return;
    this.#audio?.stop(this.#playingId);
    this.#playingId = UNAVAILABLE;
    this.#reachedSeconds = this.#heardSeconds;
    this.#heardSeconds = UNAVAILABLE;
    this.#waitedSeconds = 0;
    // A change that was waiting for the sound applies now. If it stayed ahead of the playhead, it
    // would undo a later change.
    this.#liveKeys = this.#liveKeys.map(({ atSeconds, dilation }) => ({
      atSeconds: Math.min(atSeconds, this.seconds),
      dilation,
    }));
    this.curve = new DilationCurve([...this.#authoredKeys, ...this.#liveKeys]);
  }

  /** Sound that is already on its way cannot change, so the picture changes where the sound will. */
  setDilation(dilation: number): void {
    const hasSound = this.#playingId !== UNAVAILABLE;
    const soundSeconds = hasSound ? this.#audio?.setDilation(this.#playingId, dilation) : undefined;
    const atSeconds = soundSeconds !== undefined && soundSeconds >= 0 ? soundSeconds : this.seconds;
    this.#liveKeys.push({ atSeconds, dilation });
    this.curve.set(atSeconds, dilation);
  }

  #listen(frameSeconds: number): void {
    if (!this.#audio || this.#playingId === UNAVAILABLE) return;
    const heard = this.#audio.sourceSeconds(this.#playingId);
    if (heard > this.#heardSeconds) this.#waitedSeconds = 0;
    else this.#waitedSeconds += Math.min(frameSeconds, MOST_WAIT_A_FRAME_SECONDS);
    const isStalled = this.#waitedSeconds > this.#timeoutSeconds;
    if (isStalled) this.#stalls++;
    if (isStalled || !(heard >= 0)) this.stopSound();
    else this.#heardSeconds = Math.max(this.#heardSeconds, heard);
  }

  #wantedSeconds(frameSeconds: number): number {
    const { curve, seconds } = this;
    switch (this.clock) {
      case 'audio':
        return this.#heardSeconds;
      case 'fallback':
        return curve.sourceSecondsAt(curve.outputSecondsAt(seconds) + frameSeconds);
      case 'bypass':
        return seconds + frameSeconds / curve.dilationAt(seconds);
    }
  }

  advance(frameSeconds: number, isBypassed: boolean): void {
    this.#listen(frameSeconds);
    const isHeard = this.#heardSeconds >= 0;
    if (isBypassed) this.clock = 'bypass';
    else this.clock = isHeard ? 'audio' : 'fallback';
    // If the audio is behind, the picture waits. If it is ahead, the picture jumps to it.
    const wanted = Math.max(this.seconds, this.#wantedSeconds(frameSeconds));
    if (wanted > this.seconds) this.#timeoutSeconds = STALL_TIMEOUT_SECONDS;
    this.seconds = Math.min(wanted, durationSeconds(this.#timeline));
    if (!isHeard && this.seconds >= this.#reachedSeconds) this.startSound(true);
  }
}
