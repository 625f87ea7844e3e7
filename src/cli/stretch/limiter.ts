const STEP_SECONDS = 0.005;
/** How much of full gain may come back in a step. Faster would roughen low notes. */
const RECOVERY = 0.02;

type Render = (into: readonly Float32Array[], frameCount: number) => void;

/**
 * Stretching keeps a sound's power but not its peaks, so a loud one may pass full scale. This eases
 * all channels down together around such a peak, and leaves every other sample as it is.
 */
export class Limiter {
  readonly stepFrames: number;
  leastGain = 1;
  readonly #render: Render;
  /** The next step, which is rendered early so that the gain can fall before its peak. */
  readonly #next: readonly Float32Array[];
  #nextGain = 1;
  #gain: number;

  constructor(render: Render, channelCount: number, sampleRate: number) {
    this.stepFrames = Math.ceil(STEP_SECONDS * sampleRate);
    this.#render = render;
    this.#next = Array.from({ length: channelCount }, () => new Float32Array(this.stepFrames));
    this.#renderNext();
    this.#gain = this.#nextGain;
  }

  /** Fills channels whose length is a whole number of steps. */
  fill(channels: readonly Float32Array[]): void {
    const { stepFrames } = this;
    for (let start = 0; start < channels[0].length; start += stepFrames) {
      for (const [channel, samples] of channels.entries()) samples.set(this.#next[channel], start);
      const from = this.#gain;
      const allowed = Math.min(this.#nextGain, from + RECOVERY);
      this.#renderNext();
      const to = Math.min(allowed, this.#nextGain);
      this.#gain = to;
      this.leastGain = Math.min(this.leastGain, from);
      if (from === 1 && to === 1) continue;
      for (const samples of channels) {
        for (let frame = 0; frame < stepFrames; frame++) {
          samples[start + frame] *= from + ((to - from) * frame) / stepFrames;
        }
      }
    }
  }

  #renderNext(): void {
    this.#render(this.#next, this.stepFrames);
    let peak = 1;
    for (const samples of this.#next) {
      for (let frame = 0; frame < samples.length; frame++) {
        peak = Math.max(peak, Math.abs(samples[frame]));
      }
    }
    this.#nextGain = 1 / peak;
  }
}
