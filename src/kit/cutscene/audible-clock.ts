/**
 * A result of `getOutputTimestamp`: a time on the audio clock, and the page's time when it was
 * heard.
 */
interface Stamp {
  readonly audioSeconds: number;
  readonly pageSeconds: number;
}

/** One reading of an audio context's clocks. */
export interface ClockReading {
  readonly isRunning: boolean;
  /** The page's own clock. */
  readonly nowSeconds: number;
  /** How much has been rendered. It moves in steps, and runs ahead of what is heard. */
  readonly renderedSeconds: number;
  /** The browser's estimate of how far rendering is ahead of what is heard. */
  readonly latencySeconds: number;
  readonly stamp: Stamp | undefined;
}

/**
 * A clock that stands still this long counts as stopped. On iOS its context may still claim to run.
 */
const FROZEN_SECONDS = 0.25;
/** No device has more latency, so a stamp further behind is from before a pause, or is wrong. */
const MOST_LATENCY_SECONDS = 1;
const MOST_STAMP_AGE_SECONDS = 0.25;
/** A larger error is a real step, such as a lost buffer, and is not smoothed. */
const STAMP_NOISE_SECONDS = 0.001;
/** A stamp is compared with the one before if that is no older than this. */
const MOST_STAMP_GAP_SECONDS = 0.05;
const RENDER_STEP_SECONDS = 0.05;
const SMOOTHING = 0.1;

/**
 * Estimates the audio context's time that is being heard now, between the context's coarse updates.
 */
export class AudibleClock {
  /** This is false just after a stop, while no timestamp has come yet and readings are coarse. */
  isSettled = false;
  #isStopped = false;
  #renderedSeconds: number | undefined;
  #movedAtSeconds = 0;
  /** When the context last stopped. An earlier timestamp would extrapolate to the wrong time. */
  #stoppedAtSeconds = -Infinity;
  /**
   * Audio time minus page time. Both run at the same rate, so this is the value that is smoothed.
   */
  #offsetSeconds: number | undefined;
  #stamp: Stamp | undefined;
  #earlierStamp: Stamp | undefined;

  /** Returns the time that is being heard, or undefined while the context is stopped or frozen. */
  read(reading: ClockReading): number | undefined {
    const { isRunning, nowSeconds, renderedSeconds, latencySeconds } = reading;
    // There may have been no reading since the stop, so it is taken to have lasted until now.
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
    // A busy machine takes some timestamps late, but none early. So a sudden lag is believed only
    // when two in a row show it.
    const earlier = this.#earlierStamp ?? stamp;
    const isRecent = pageSeconds - earlier.pageSeconds < MOST_STAMP_GAP_SECONDS;
    const earlierOffset = isRecent ? earlier.audioSeconds - earlier.pageSeconds : -Infinity;
    const offset = audioSeconds - pageSeconds;
    return earlierOffset - offset > STAMP_NOISE_SECONDS ? earlierOffset : offset;
  }
}
