import type { Stretcher } from '../index.ts';
import { CHUNK_FRAMES, type Chunk, OVERLAP_FRAMES } from './messages.ts';
import { CHANNEL_COUNT } from './mix.ts';

/** Cuts a stretcher's output into overlapping chunks that add up to it. */
export class ChunkRenderer {
  readonly #stretcher: Stretcher;
  /** The end of the last chunk, before its fade: the start of the next. */
  readonly #overlap = Array.from({ length: CHANNEL_COUNT }, () => new Float32Array(OVERLAP_FRAMES));
  #following: number | undefined;

  constructor(stretcher: Stretcher) {
    this.#stretcher = stretcher;
  }

  /**
   * Makes the next chunk start afresh. Call it when the curve changes, since the stretcher reads
   * ahead.
   */
  forget(): void {
    this.#following = undefined;
  }

  render(index: number): Chunk {
    if (index !== this.#following) {
      this.#stretcher.seek(index * CHUNK_FRAMES);
      this.#stretcher.render(this.#overlap, OVERLAP_FRAMES);
    }
    this.#following = index + 1;
    const channels = this.#overlap.map(() => new Float32Array(CHUNK_FRAMES + OVERLAP_FRAMES));
    const fresh = channels.map((samples) => samples.subarray(OVERLAP_FRAMES));
    this.#stretcher.render(fresh, CHUNK_FRAMES);
    for (const [channel, samples] of channels.entries()) {
      const overlap = this.#overlap[channel];
      for (let frame = 0; frame < OVERLAP_FRAMES; frame++) {
        const share = frame / OVERLAP_FRAMES;
        // Nothing comes before the first chunk, so an attack there stays whole.
        samples[frame] = overlap[frame] * (index === 0 ? 1 : share);
        overlap[frame] = samples[CHUNK_FRAMES + frame];
        samples[CHUNK_FRAMES + frame] *= 1 - share;
      }
    }
    return { index, channels };
  }
}
