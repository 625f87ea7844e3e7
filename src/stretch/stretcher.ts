import type { DilationCurve } from './curve.ts';
import type { SampleSource } from './source.ts';

export interface StretcherOptions {
  readonly source: SampleSource;
  readonly sampleRate: number;
  readonly curve: DilationCurve;
}

const HOP = 512;

/** Cross-fades grains of the source, each read where the curve says. */
export class Stretcher {
  readonly lookaheadSeconds = 0.1;
  readonly #options: StretcherOptions;
  readonly #fading: Float32Array[];
  readonly #rising: Float32Array[];
  #outputFrame = 0;
  #hopStart = Number.NaN;

  constructor(options: StretcherOptions) {
    this.#options = options;
    const { channelCount } = options.source;
    this.#fading = Array.from({ length: channelCount }, () => new Float32Array(HOP));
    this.#rising = Array.from({ length: channelCount }, () => new Float32Array(HOP));
  }

  get outputFrame(): number {
    return this.#outputFrame;
  }

  seek(outputFrame: number): void {
    this.#outputFrame = outputFrame;
    this.#hopStart = Number.NaN;
  }

  setDilation(dilation: number): void {
    const { curve, sampleRate } = this.#options;
    const seconds = this.#outputFrame / sampleRate + this.lookaheadSeconds;
    curve.set(Math.max(0, curve.sourceSecondsAt(seconds)), dilation);
  }

  render(into: readonly Float32Array[], frameCount: number): void {
    const { source, curve, sampleRate } = this.#options;
    for (let frame = 0; frame < frameCount; frame++, this.#outputFrame++) {
      const start = Math.floor(this.#outputFrame / HOP) * HOP;
      if (start !== this.#hopStart) {
        this.#hopStart = start;
        const from = Math.round(curve.sourceSecondsAt(start / sampleRate) * sampleRate);
        const to = Math.round(curve.sourceSecondsAt((start + HOP) / sampleRate) * sampleRate);
        source.read(from, this.#fading, HOP);
        source.read(to - HOP, this.#rising, HOP);
      }
      const at = this.#outputFrame - start;
      for (let channel = 0; channel < source.channelCount; channel++) {
        const fading = this.#fading[channel][at];
        into[channel][frame] = fading + ((this.#rising[channel][at] - fading) * at) / HOP;
      }
    }
  }
}
