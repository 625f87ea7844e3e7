import type { DilationCurve } from './curve.ts';
import type { Edges } from './edges.ts';
import type { Sizes } from './sizes.ts';

/** Keeps a constant offset of exactly half a frame from rounding now up and now down. */
export const ROUNDING_BIAS = 1e-3;
/** At this many grains from a grain's centre, its window has made an edge 70 dB quieter. */
const CLEARANCE = 0.47;

/**
 * Chooses where in the source each grain is read. That is where the curve says, except near an
 * edge, where a sound starts or stops abruptly. The grains that play an edge cross it at normal
 * speed, so that they agree on its time. The others keep clear of it, so that it is heard once.
 */
export class GrainLocator {
  /** The source frame at the grain's centre. */
  frame = 0;
  /** Whether the grain crosses an edge, so that it must be read at exactly that frame. */
  isPinned = false;
  /** Whether an onset first sounds in this grain. */
  meetsOnset = false;
  readonly #curve: DilationCurve;
  readonly #sampleRate: number;
  readonly #edges: Edges;
  readonly #sizes: Sizes;

  constructor(curve: DilationCurve, sampleRate: number, edges: Edges, sizes: Sizes) {
    this.#curve = curve;
    this.#sampleRate = sampleRate;
    this.#edges = edges;
    this.#sizes = sizes;
  }

  /** `curveFrame` is the source frame that the curve gives for `outputFrame`. */
  moveTo(outputFrame: number, curveFrame: number): void {
    const { frames, isOnset, mask, count } = this.#edges;
    const { grain, hop } = this.#sizes;
    const rate = this.#sampleRate;
    const oldest = Math.max(0, count - mask);
    let next = count;
    while (next > oldest && frames[(next - 1) & mask] > curveFrame) next--;
    const previous = this.#isCrowdedOut(next - 1) ? next - 2 : next - 1;
    if (this.#isCrowdedOut(next)) next++;
    const before = previous >= oldest ? frames[previous & mask] : curveFrame - 8 * grain;
    const after = next < count ? frames[next & mask] : curveFrame + 8 * grain;
    const clearance = Math.floor(Math.min(CLEARANCE * grain, (after - before) / 2));
    const sinceBefore = outputFrame - this.#curve.outputSecondsAt(before / rate) * rate;
    const sinceAfter = outputFrame - this.#curve.outputSecondsAt(after / rate) * rate;
    const isAfterNearer = -sinceAfter < sinceBefore;
    const since = isAfterNearer ? sinceAfter : sinceBefore;

    this.isPinned = Math.abs(since) < clearance;
    this.meetsOnset =
      this.isPinned && since < hop / 2 && isOnset[(isAfterNearer ? next : previous) & mask] === 1;
    this.frame = this.isPinned
      ? Math.round((isAfterNearer ? after : before) + since + ROUNDING_BIAS)
      : Math.min(Math.max(curveFrame, before + clearance), after - clearance);
  }

  /**
   * Whether an edge ends a very short sound that is sped up. Crossing such an edge on time would
   * start the sound early.
   */
  #isCrowdedOut(index: number): boolean {
    const { frames, isOnset, mask, count } = this.#edges;
    if (index < 1 || index >= count || isOnset[index & mask] === 1) return false;
    const start = frames[(index - 1) & mask];
    const dilation = this.#curve.dilationAt(start / this.#sampleRate);
    return dilation < 1 && (frames[index & mask] - start) * dilation < this.#sizes.grain / 2;
  }
}
