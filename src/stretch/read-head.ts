import type { DilationCurve } from './curve.ts';
import type { Edges } from './edges.ts';
import type { Sizes } from './sizes.ts';

/** Keeps a constant offset of exactly half a frame from rounding now up and now down. */
export const ROUNDING_BIAS = 1e-3;
/**
 * How far from an edge, in grains, a grain's centre must be for the edge not to be heard in it: on
 * the edge's quiet side, and on its loud side, where the sound itself hides more.
 */
const QUIET_CLEARANCE = 0.45;
const LOUD_CLEARANCE = 0.33;

/**
 * Chooses where in the source each grain is read. That is where the curve says, except near an edge:
 * the grains that sound an edge cross it at normal speed, so that they agree on its moment, and the
 * others keep clear of it, so that it is heard once.
 */
export class ReadHead {
  /** The source frame at the grain's centre. */
  frame = 0;
  /** Whether the grain crosses an edge, so that it must be read at exactly that frame. */
  isPinned = false;
  /** Whether it is one of those in which an onset arrives. */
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
    const beforeIsOnset = isOnset[previous & mask] === 1;
    const afterIsOnset = isOnset[next & mask] === 1;

    const wantedBehind = grain * (beforeIsOnset ? LOUD_CLEARANCE : QUIET_CLEARANCE);
    const wantedAhead = grain * (afterIsOnset ? QUIET_CLEARANCE : LOUD_CLEARANCE);
    const room = Math.min(1, (after - before) / (wantedBehind + wantedAhead));
    const behind = Math.floor(room * wantedBehind);
    const ahead = Math.floor(room * wantedAhead);
    const since = outputFrame - this.#curve.outputSecondsAt(before / rate) * rate;
    const until = this.#curve.outputSecondsAt(after / rate) * rate - outputFrame;

    const crossesAfter = until < ahead && (until < since || since >= behind);
    const crossesBefore = since < behind && !crossesAfter;
    this.isPinned = crossesAfter || crossesBefore;
    this.meetsOnset = crossesAfter
      ? afterIsOnset
      : crossesBefore && beforeIsOnset && since < hop / 2;
    if (crossesAfter) this.frame = Math.round(after - until + ROUNDING_BIAS);
    else if (crossesBefore) this.frame = Math.round(before + since + ROUNDING_BIAS);
    else this.frame = Math.min(Math.max(curveFrame, before + behind), after - ahead);
  }

  /** Whether an edge ends a blip that is sped up. Crossing that on time would start the blip early. */
  #isCrowdedOut(index: number): boolean {
    const { frames, isOnset, mask, count } = this.#edges;
    if (index < 1 || index >= count || isOnset[index & mask] === 1) return false;
    const start = frames[(index - 1) & mask];
    const dilation = this.#curve.dilationAt(start / this.#sampleRate);
    return dilation < 1 && (frames[index & mask] - start) * dilation < this.#sizes.grain / 2;
  }
}
