/** A point of the audio, and when it was heard. */
interface Stamp {
  readonly audioSeconds: number;
  readonly pageSeconds: number;
}

/** What an audio context says of itself at one moment. All in seconds. */
export interface ClockReading {
  readonly isRunning: boolean;
  /** The page's own clock. */
  readonly nowSeconds: number;
  /** How much has been rendered. It moves in steps, and runs ahead of what is heard. */
  readonly renderedSeconds: number;
  /** The browser's estimate of how far ahead. */
  readonly latencySeconds: number;
  readonly stamp: Stamp | undefined;
}

/** iOS has contexts that say that they run, with a clock that does not. */
const FROZEN_SECONDS = 0.25;
/** No device is this far behind: such a stamp is left over from before a pause, or is nonsense. */
const MOST_LATENCY_SECONDS = 1;
const MOST_STAMP_AGE_SECONDS = 0.25;
/** A larger error is a real step, such as a lost buffer, and is not smoothed. */
const STAMP_NOISE_SECONDS = 0.001;
/** A stamp is compared with the one before if that is no older than this. */
const MOST_STAMP_GAP_SECONDS = 0.05;
const RENDER_STEP_SECONDS = 0.05;
const SMOOTHING = 0.1;

/** Says which point of a context's time is being heard, between its coarse updates. */
export class AudibleClock {
  /** False just after a stop, while readings are coarse and a stamp is due. */
  isSettled = false;
  #isStopped = false;
  #renderedSeconds: number | undefined;
  #movedAtSeconds = 0;
  /** A stamp from before this was taken ahead of a stop, and extrapolates to the wrong time. */
  #stoppedAtSeconds = -Infinity;
  /** Audio time less page time. Both run at one rate, so this is what gets smoothed. */
  #offsetSeconds: number | undefined;
  #stamp: Stamp | undefined;
  #earlierStamp: Stamp | undefined;

  /** Gives nothing while the context is stopped or frozen. */
  read(reading: ClockReading): number | undefined {
    const { isRunning, nowSeconds, renderedSeconds, latencySeconds } = reading;
    // Nobody may have asked in the meantime, but the stop lasted until about now.
    if (this.#isStopped) this.#stoppedAtSeconds = nowSeconds;
    if (this.#isStopped || renderedSeconds !== this.#renderedSeconds)
      this.#movedAtSeconds = nowSeconds;
    this.#renderedSeconds = renderedSeconds;
    this.#isStopped = !isRunning;
    if (!isRunning || nowSeconds - this.#movedAtSeconds > FROZEN_SECONDS) {
      this.#stoppedAtSeconds = nowSeconds;
      this.#offsetSeconds = undefined;
      this.isSettled = false;
      return undefined;
    }

    const stamped = this.#stampedOffset(reading);
    this.isSettled =
      stamped !== undefined || nowSeconds - this.#stoppedAtSeconds > MOST_STAMP_AGE_SECONDS;
    const measured = stamped ?? renderedSeconds - latencySeconds - nowSeconds;
    const error = measured - (this.#offsetSeconds ?? measured);
    const noiseSeconds = stamped === undefined ? RENDER_STEP_SECONDS : STAMP_NOISE_SECONDS;
    this.#offsetSeconds = measured - (Math.abs(error) > noiseSeconds ? 0 : error * (1 - SMOOTHING));
    return Math.min(renderedSeconds, nowSeconds + this.#offsetSeconds);
  }

  #stampedOffset({ stamp, nowSeconds, renderedSeconds }: ClockReading): number | undefined {
    if (!stamp) return undefined;
    const { audioSeconds, pageSeconds } = stamp;
    const behindSeconds = renderedSeconds - audioSeconds;
    const isUsable =
      audioSeconds > 0 &&
      behindSeconds >= 0 &&
      behindSeconds < MOST_LATENCY_SECONDS &&
      pageSeconds > this.#stoppedAtSeconds &&
      Math.abs(nowSeconds - pageSeconds) < MOST_STAMP_AGE_SECONDS;
    if (!isUsable) return undefined;
    if (audioSeconds !== this.#stamp?.audioSeconds) this.#earlierStamp = this.#stamp;
    this.#stamp = stamp;
    // A busy machine takes some stamps late, and none early. One alone does not show a lost buffer.
    const earlier = this.#earlierStamp ?? stamp;
    const isRecent = pageSeconds - earlier.pageSeconds < MOST_STAMP_GAP_SECONDS;
    const earlierOffset = isRecent ? earlier.audioSeconds - earlier.pageSeconds : -Infinity;
    const offset = audioSeconds - pageSeconds;
    return earlierOffset - offset > STAMP_NOISE_SECONDS ? earlierOffset : offset;
  }
}
