import { PLACES_PER_HOP } from './analyser.ts';
import { AttackFinder } from './attacks.ts';
import type { DilationCurve } from './curve.ts';
import { Fft, hannWindow } from './fft.ts';
import { GrainLocator, ROUNDING_BIAS } from './grain-locator.ts';
import { SETTLING_GRAINS } from './rotations.ts';
import { doubles, GRAINS_OVERLAPPING, playingWindow, type Sizes, sizesFor } from './sizes.ts';
import type { SampleSource } from './source.ts';
import { SourceRing } from './source-ring.ts';
import { Vocoder } from './vocoder.ts';

export interface StretcherOptions {
  readonly source: SampleSource;
  readonly sampleRate: number;
  readonly curve: DilationCurve;
}

/** A grain looks at the source no further than this from where the curve puts it. */
const GRAINS_SEEN = 3.5;

/**
 * Plays a source along a dilation curve, at its own pitch. Output frame `n` sounds the source at
 * `curve.sourceSecondsAt(n / sampleRate)`. Neither `render` nor `seek` allocates.
 */
export class Stretcher {
  /** A key that is set at least this far ahead in the output is followed exactly. */
  readonly lookaheadSeconds: number;
  readonly #curve: DilationCurve;
  readonly #sampleRate: number;
  readonly #sizes: Sizes;
  readonly #sourceRing: SourceRing;
  readonly #attacks: AttackFinder;
  readonly #locator: GrainLocator;
  readonly #vocoder: Vocoder;
  readonly #plainWindow: Float64Array;
  /** The output from `#hopStart` on. Its first hop is complete, and the rest awaits more grains. */
  readonly #sums: readonly Float64Array[];
  #hopStart = 0;
  #outputFrame = 0;
  #hasSought = true;
  /** The source frame at the centre of the last grain. */
  #lastFrame = 0;
  /** How many grains in a row have been read exactly one hop apart, at a dilation of 1. */
  #grainsInStep = 0;
  /** The bursts up to this source frame have been added to the output. */
  #burstsPlacedTo = 0;

  constructor({ source, sampleRate, curve }: StretcherOptions) {
    if (!(Number.isFinite(sampleRate) && sampleRate > 0)) {
      throw new RangeError(`a sample rate must be over 0, not ${sampleRate}`);
    }
    if (!(Number.isInteger(source.channelCount) && source.channelCount > 0)) {
      throw new RangeError(`a source must have 1 channel or more, not ${source.channelCount}`);
    }
    const sizes = sizesFor(sampleRate);
    const fft = new Fft(sizes.grain);
    this.lookaheadSeconds = (sizes.grain + sizes.hop) / sampleRate;
    this.#curve = curve;
    this.#sampleRate = sampleRate;
    this.#sizes = sizes;
    this.#sourceRing = new SourceRing(source, sizes);
    this.#attacks = new AttackFinder(this.#sourceRing, fft, sizes);
    this.#locator = new GrainLocator(curve, sampleRate, this.#attacks.edges, sizes);
    this.#vocoder = new Vocoder(this.#sourceRing, fft, sizes);
    const window = hannWindow(sizes.grain);
    this.#plainWindow = playingWindow(sizes).map((weight, at) => weight * window[at]);
    this.#sums = doubles(source.channelCount, 2 * sizes.grain);
  }

  /** The frame that `render` gives next. */
  get outputFrame(): number {
    return this.#outputFrame;
  }

  /** Jumps to an output frame with no fade, and reads the source afresh. */
  seek(outputFrame: number): void {
    if (!Number.isSafeInteger(outputFrame)) {
      throw new RangeError(`cannot seek to frame ${outputFrame}; give a whole number`);
    }
    this.#outputFrame = outputFrame;
    this.#hasSought = true;
  }

  /** Sets a key at the first moment that can still be followed exactly. Later keys stay. */
  setDilation(dilation: number): void {
    const outputSeconds = this.#outputFrame / this.#sampleRate + this.lookaheadSeconds;
    this.#curve.set(Math.max(0, this.#curve.sourceSecondsAt(outputSeconds)), dilation);
  }

  /** Fills the first `frameCount` samples of each channel of `into`. */
  render(into: readonly Float32Array[], frameCount: number): void {
    this.#checkRoom(into, frameCount);
    const { hop } = this.#sizes;
    for (let done = 0; done < frameCount; ) {
      if (this.#hasSought) this.#startAfresh();
      if (this.#outputFrame === this.#hopStart + hop) this.#nextHop();
      const offset = this.#outputFrame - this.#hopStart;
      const count = Math.min(hop - offset, frameCount - done);
      for (let channel = 0; channel < this.#sums.length; channel++) {
        const sum = this.#sums[channel];
        const samples = into[channel];
        for (let frame = 0; frame < count; frame++) samples[done + frame] = sum[offset + frame];
      }
      done += count;
      this.#outputFrame += count;
    }
  }

  #checkRoom(into: readonly Float32Array[], frameCount: number): void {
    let fits = Number.isInteger(frameCount) && frameCount >= 0;
    for (let channel = 0; channel < this.#sums.length; channel++) {
      fits &&= channel < into.length && into[channel].length >= frameCount;
    }
    if (fits) return;
    throw new RangeError(
      `there is no room for ${frameCount} frames in ${this.#sums.length} channels`,
    );
  }

  /** Makes all the grains that overlap the hop in which the output now stands. */
  #startAfresh(): void {
    const { hop } = this.#sizes;
    for (let channel = 0; channel < this.#sums.length; channel++) this.#sums[channel].fill(0);
    this.#hopStart = (Math.floor(this.#outputFrame / hop) - GRAINS_OVERLAPPING) * hop;
    for (let grain = 0; grain < GRAINS_OVERLAPPING; grain++) {
      this.#nextHop();
      this.#hasSought = false;
    }
  }

  #nextHop(): void {
    const { grain, hop } = this.#sizes;
    this.#hopStart += hop;
    for (let channel = 0; channel < this.#sums.length; channel++) {
      this.#sums[channel].copyWithin(0, hop).fill(0, 2 * grain - hop);
    }
    const centre = this.#hopStart + grain / 2;
    const sourceSeconds = this.#curve.sourceSecondsAt(centre / this.#sampleRate);
    const curveFrame = Math.round(sourceSeconds * this.#sampleRate + ROUNDING_BIAS);
    const dilation = this.#curve.dilationAt(sourceSeconds);
    this.#readAhead(curveFrame);
    this.#locator.moveTo(centre, curveFrame);
    this.#addGrain(dilation === 1, dilation > 1);
    this.#addBursts();
    if (this.#grainsInStep >= SETTLING_GRAINS + GRAINS_OVERLAPPING) this.#passThrough();
  }

  #readAhead(curveFrame: number): void {
    const seen = GRAINS_SEEN * this.#sizes.grain;
    if (this.#hasSought || !this.#sourceRing.holds(curveFrame - seen)) {
      this.#attacks.restart(curveFrame - seen);
      this.#vocoder.forget();
      this.#burstsPlacedTo = curveFrame - seen;
    }
    this.#attacks.searchTo(curveFrame + seen);
  }

  #addGrain(isAtNormalSpeed: boolean, isSlowed: boolean): void {
    const { hop } = this.#sizes;
    const { isPinned, meetsOnset } = this.#locator;
    const spacing = isSlowed && !isPinned ? hop / PLACES_PER_HOP : 1;
    const frame = Math.round(this.#locator.frame / spacing) * spacing;
    if (this.#hasSought) {
      this.#lastFrame = frame - hop;
      this.#grainsInStep = SETTLING_GRAINS + 1;
    }
    const wasPlain = this.#grainsInStep > SETTLING_GRAINS;
    const isInStep = isAtNormalSpeed && frame === this.#lastFrame + hop;
    this.#grainsInStep = isInStep ? Math.min(this.#grainsInStep + 1, 2 * SETTLING_GRAINS) : 0;
    if (this.#grainsInStep > SETTLING_GRAINS) {
      this.#addPlainGrain(frame);
    } else {
      if (wasPlain) this.#vocoder.resumeFrom(this.#lastFrame);
      const treatment = meetsOnset ? 'onset' : isInStep ? 'settle' : 'continue';
      this.#vocoder.addGrain(frame, treatment, this.#sums);
    }
    this.#lastFrame = frame;
  }

  #addPlainGrain(centreFrame: number): void {
    const { body, mask } = this.#sourceRing;
    const window = this.#plainWindow;
    const first = (centreFrame - window.length / 2) & mask;
    for (let channel = 0; channel < body.length; channel++) {
      const samples = body[channel];
      const sum = this.#sums[channel];
      for (let at = 0; at < window.length; at++)
        sum[at] += samples[(first + at) & mask] * window[at];
    }
  }

  /**
   * Copies the source to the output. At normal speed the grains add up to it, but with rounding
   * errors.
   */
  #passThrough(): void {
    const { raw, mask } = this.#sourceRing;
    const { grain, hop } = this.#sizes;
    const first = (this.#lastFrame - grain / 2) & mask;
    for (let channel = 0; channel < raw.length; channel++) {
      const samples = raw[channel];
      const sum = this.#sums[channel];
      for (let at = 0; at < hop; at++) sum[at] = samples[(first + at) & mask];
    }
  }

  /** Adds each burst whole and well before it is due, so that a change of the curve cannot cut it. */
  #addBursts(): void {
    const { starts, ends, moments, count, mask: slotMask } = this.#attacks.bursts;
    const { raw, body, mask } = this.#sourceRing;
    const rate = this.#sampleRate;
    const horizon = this.#hopStart + this.#sizes.hop + this.#sizes.grain / 2;
    const placeTo = Math.round(this.#curve.sourceSecondsAt(horizon / rate) * rate);
    for (let index = count - 1; index >= Math.max(0, count - slotMask); index--) {
      const slot = index & slotMask;
      if (moments[slot] < this.#burstsPlacedTo) break;
      if (moments[slot] >= placeTo) continue;
      const due = this.#curve.outputSecondsAt(moments[slot] / rate) * rate;
      const shift = Math.round(moments[slot] - due + ROUNDING_BIAS) + this.#hopStart;
      if (starts[slot] < shift) continue;
      for (let channel = 0; channel < raw.length; channel++) {
        for (let frame = starts[slot]; frame < ends[slot]; frame++) {
          const sample = raw[channel][frame & mask] - body[channel][frame & mask];
          this.#sums[channel][frame - shift] += sample;
        }
      }
    }
    this.#burstsPlacedTo = placeTo;
  }
}
