import { Analyser, type Analysis } from './analyser.ts';
import type { Fft } from './fft.ts';
import { LONG_BINS, LONG_GRAINS, LONG_SIZE, LOW_BINS, LowBand } from './low-band.ts';
import type { Peaks } from './peaks.ts';
import { clearRotations, compare, normalise, turn } from './rotations.ts';
import { doubles, playingWindow, type Sizes } from './sizes.ts';
import type { SourceRing } from './source-ring.ts';

/** A peak that grows by this much in a hop, as an onset arrives, belongs to the onset. */
const ONSET_GROWTH = 2;
/** A low peak that grows by this much may be a note which has just stopped counting as steady. */
const HANDOVER_GROWTH = 4;
/**
 * Overlapping grains keep a share of their power that is about their correlation, but no less than
 * this.
 */
const LEAST_LIKENESS = 0.66;

/**
 * How a grain's phases are set: to continue the last grain, to keep an onset sharp, or to settle
 * back to the source's.
 */
export type Treatment = 'continue' | 'onset' | 'settle';

/**
 * A phase vocoder. A grain would continue the last without a seam if the last had been read one hop
 * before it. So each peak is rotated by the angle from that earlier grain to the last as it was
 * played. All the bins of a peak and all channels share the rotation, which keeps the stereo image.
 */
export class Vocoder {
  readonly #fft: Fft;
  readonly #hop: number;
  readonly #lowBand: LowBand;
  readonly #analyser: Analyser;
  readonly #window: Float64Array;
  // The last grain, and how it was played: the rest's rotations by region, and the notes' by bin.
  #last: Analysis | undefined;
  readonly #restRotations: Float64Array;
  readonly #noteRotations = new Float64Array(2 * LONG_BINS);
  readonly #playedNotes: readonly Float64Array[];
  // These hold a complex number for each region of the current grain.
  readonly #chosen: Float64Array;
  readonly #likenesses: Float64Array;
  /** The rest's rotations, times their gains. */
  readonly #factors: Float64Array;
  readonly #spectrum: Float64Array;
  readonly #longSpectrum = new Float64Array(LONG_SIZE + 2);

  constructor(sourceRing: SourceRing, fft: Fft, sizes: Sizes) {
    const { grain, hop } = sizes;
    const mostRegions = Math.ceil(Math.max(grain / 2 + 1, LONG_BINS) / 2);
    this.#fft = fft;
    this.#hop = hop;
    this.#lowBand = new LowBand(sourceRing, fft, sizes);
    this.#analyser = new Analyser(sourceRing, fft, this.#lowBand, sizes);
    this.#window = playingWindow(sizes);
    this.#restRotations = new Float64Array(2 * mostRegions);
    this.#playedNotes = doubles(sourceRing.body.length, 2 * LOW_BINS);
    this.#chosen = new Float64Array(2 * mostRegions);
    this.#likenesses = new Float64Array(2 * mostRegions);
    this.#factors = new Float64Array(2 * mostRegions);
    this.#spectrum = new Float64Array(grain + 2);
  }

  /** Drops the cached analyses. Call it when the source's ring buffer has restarted. */
  forget(): void {
    this.#analyser.forget();
  }

  /** Carries on as if the last grain had been the one around this frame, played unchanged. */
  resumeFrom(frame: number): void {
    const last = this.#analyser.at(frame);
    this.#last = last;
    clearRotations(this.#restRotations);
    clearRotations(this.#noteRotations);
    for (let channel = 0; channel < last.notesInGrain.length; channel++) {
      this.#playedNotes[channel].set(last.notesInGrain[channel]);
    }
  }

  /** Adds the grain around a source frame to the start of each channel of `sums`. */
  addGrain(frame: number, treatment: Treatment, sums: readonly Float64Array[]): void {
    const before = this.#analyser.at(frame - this.#hop);
    const now = this.#analyser.at(frame);
    const last = this.#last ?? before;
    this.#last = now;
    this.#rotateRest(last, before, now, treatment);
    this.#rotateNotes(last, before, now, treatment);
    for (let channel = 0; channel < sums.length; channel++) {
      this.#playNotes(now, channel);
      this.#playGrain(now, channel, sums[channel]);
    }
  }

  #rotateRest(last: Analysis, before: Analysis, now: Analysis, treatment: Treatment): void {
    const { tops, count, powers } = now.rest;
    const lastPowers = last.rest.powers;
    const beforePowers = before.rest.powers;
    const chosen = this.#chosen;
    const factors = this.#factors;
    compare(before.rest, last.rest, now.rest, chosen, this.#likenesses);
    for (let region = 0; region < count; region++) {
      const top = tops[region];
      const at = 2 * region;
      factors[at] = 1;
      // The bin at 0 Hz has no phase to rotate, and an onset is sharp only with its own phases.
      if (top === 0 || (treatment === 'onset' && powers[top] > ONSET_GROWTH * beforePowers[top])) {
        chosen[at] = 1;
        chosen[at + 1] = 0;
      } else if (
        top < LOW_BINS &&
        powers[top] > HANDOVER_GROWTH * Math.min(lastPowers[top], beforePowers[top])
      ) {
        this.#takeOver(last, before, top, region);
      } else {
        turn(chosen, region, this.#restRotations, last.rest.regions[top]);
        this.#makeUpLoss(last.rest, before.rest, top, region);
      }
    }
    normalise(chosen, count, treatment === 'settle');
    this.#restRotations.set(chosen);
    for (let at = 0; at < 2 * count; at += 2) {
      factors[at + 1] = factors[at] * chosen[at + 1];
      factors[at] *= chosen[at];
    }
  }

  /**
   * Grains partly cancel where they are unlike, or where a peak's bins were last rotated apart.
   * Without a gain for that, noise would come out quieter than notes.
   */
  #makeUpLoss(last: Peaks, before: Peaks, top: number, region: number): void {
    const rotations = this.#restRotations;
    const own = 2 * last.regions[top];
    let lastPower = 0;
    let beforePower = 0;
    let alignedPower = 0;
    for (let step = -1; step <= 1; step++) {
      const bin = Math.min(top + step, last.powers.length - 1);
      const other = 2 * last.regions[bin];
      const cosine = rotations[own] * rotations[other] + rotations[own + 1] * rotations[other + 1];
      lastPower += last.powers[bin];
      beforePower += before.powers[bin];
      alignedPower += cosine * last.powers[bin];
    }
    const real = this.#likenesses[2 * region];
    const imaginary = this.#likenesses[2 * region + 1];
    const likeness = Math.sqrt((real * real + imaginary * imaginary) / (lastPower * beforePower));
    const kept = (likeness * alignedPower) / lastPower;
    if (kept < 1) this.#factors[2 * region] = 1 / Math.sqrt(Math.max(kept, LEAST_LIKENESS));
  }

  /** Chooses a region's rotation from both layers together. */
  #takeOver(last: Analysis, before: Analysis, bin: number, region: number): void {
    const at = 2 * bin;
    const cos = this.#restRotations[2 * last.rest.regions[bin]];
    const sin = this.#restRotations[2 * last.rest.regions[bin] + 1];
    let real = 0;
    let imaginary = 0;
    for (let channel = 0; channel < this.#playedNotes.length; channel++) {
      const rest = last.rest.spectra[channel];
      const notes = this.#playedNotes[channel];
      const toReal = rest[at] * cos - rest[at + 1] * sin + notes[at];
      const toImaginary = rest[at] * sin + rest[at + 1] * cos + notes[at + 1];
      const restBefore = before.rest.spectra[channel];
      const notesBefore = before.notesInGrain[channel];
      const fromReal = restBefore[at] + notesBefore[at];
      const fromImaginary = restBefore[at + 1] + notesBefore[at + 1];
      real += toReal * fromReal + toImaginary * fromImaginary;
      imaginary += toImaginary * fromReal - toReal * fromImaginary;
    }
    this.#chosen[2 * region] = real;
    this.#chosen[2 * region + 1] = imaginary;
  }

  #rotateNotes(last: Analysis, before: Analysis, now: Analysis, treatment: Treatment): void {
    const { tops, count, regions, steadiness } = now.notes;
    const rotations = this.#noteRotations;
    const chosen = this.#chosen;
    compare(before.notes, last.notes, now.notes, chosen, this.#likenesses);
    for (let region = 0; region < count; region++) turn(chosen, region, rotations, tops[region]);
    normalise(chosen, count, treatment === 'settle');
    // Bins outside the notes follow the rest, so that a note which becomes steady carries on.
    for (let bin = 0; bin < LONG_BINS; bin++) {
      const isSteady = steadiness[regions[bin]] === 1;
      const from = isSteady ? chosen : this.#restRotations;
      const region = isSteady ? regions[bin] : now.rest.regions[Math.round(bin / LONG_GRAINS)];
      rotations[2 * bin] = from[2 * region];
      rotations[2 * bin + 1] = from[2 * region + 1];
    }
  }

  #playNotes({ notes, frame }: Analysis, channel: number): void {
    if (!notes.hasSteady) {
      this.#playedNotes[channel].fill(0);
      return;
    }
    const spectrum = this.#longSpectrum;
    notes.copySteady(channel, spectrum);
    for (let bin = 0; bin < LONG_BINS; bin++) turn(spectrum, bin, this.#noteRotations, bin);
    this.#lowBand.toGrain(spectrum, frame, this.#playedNotes[channel]);
  }

  #playGrain({ rest }: Analysis, channel: number, sum: Float64Array): void {
    const { regions } = rest;
    const bins = rest.spectra[channel];
    const notes = this.#playedNotes[channel];
    const spectrum = this.#spectrum;
    const factors = this.#factors;
    const window = this.#window;
    for (let at = 0; at < spectrum.length; at += 2) {
      const factor = regions[at >> 1] << 1;
      const cosine = factors[factor];
      const sine = factors[factor | 1];
      const real = bins[at];
      const imaginary = bins[at | 1];
      spectrum[at] = real * cosine - imaginary * sine;
      spectrum[at | 1] = real * sine + imaginary * cosine;
    }
    for (let at = 0; at < notes.length; at++) spectrum[at] += notes[at];
    const samples = this.#fft.inverse(spectrum);
    for (let at = 0; at < window.length; at += 4) {
      sum[at] += samples[at] * window[at];
      sum[at | 1] += samples[at | 1] * window[at | 1];
      sum[at | 2] += samples[at | 2] * window[at | 2];
      sum[at | 3] += samples[at | 3] * window[at | 3];
    }
  }
}
