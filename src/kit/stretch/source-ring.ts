import { floats, type Sizes } from './sizes.ts';
import type { SampleSource } from './source.ts';

const GRAINS_HELD = 32;
/** A larger number is treated as silence, because sums of such numbers could overflow. */
const LARGEST_SAMPLE = 1e12;

/** Ring buffers that hold about the last second read from a source, indexed by `frame & mask`. */
export class SourceRing {
  /** The samples as they were read, with silence in place of NaN and huge values. */
  readonly raw: readonly Float32Array[];
  /** The same samples without their bursts. This is the part that is stretched. */
  readonly body: readonly Float32Array[];
  readonly mask: number;
  /** The frame after the last that was read. */
  end = 0;
  #start = 0;
  readonly #source: SampleSource;
  readonly #chunk: readonly Float32Array[];
  readonly #chunkFrames: number;

  constructor(source: SampleSource, { grain, hop }: Sizes) {
    this.#source = source;
    this.raw = floats(source.channelCount, GRAINS_HELD * grain);
    this.body = floats(source.channelCount, GRAINS_HELD * grain);
    this.mask = GRAINS_HELD * grain - 1;
    this.#chunk = floats(source.channelCount, hop);
    this.#chunkFrames = hop;
  }

  holds(frame: number): boolean {
    return frame >= this.#start && frame >= this.end - this.mask && frame <= this.end;
  }

  restart(frame: number): void {
    this.#start = frame;
    this.end = frame;
  }

  readTo(frame: number): void {
    const count = this.#chunkFrames;
    const { mask } = this;
    for (; this.end < frame; this.end += count) {
      this.#source.read(this.end, this.#chunk, count);
      const first = this.end & mask;
      for (let channel = 0; channel < this.raw.length; channel++) {
        const chunk = this.#chunk[channel];
        const raw = this.raw[channel];
        const body = this.body[channel];
        for (let index = 0; index < count; index++) {
          const sample = Math.abs(chunk[index]) <= LARGEST_SAMPLE ? chunk[index] : 0;
          raw[(first + index) & mask] = sample;
          body[(first + index) & mask] = sample;
        }
      }
    }
  }
}
