import { cos, sin } from '../math/index.ts';
import { Analyser, type Analysis, copyRegions } from './analyser.ts';
import { type Fft, hannWindow } from './fft.ts';
import { LONG_BINS, LONG_GRAINS, LONG_SIZE, LOW_BINS, LowBand } from './low-band.ts';
import type { Peaks } from './peaks.ts';
import { doubles, type Sizes } from './sizes.ts';
import type { Tape } from './tape.ts';

/** The grains that it takes to turn any rotation back to none. Fewer would bend low notes more. */
export const SETTLING_GRAINS = 14;
const SETTLING_COS = cos(Math.PI / (SETTLING_GRAINS - 2));
const SETTLING_SIN = sin(Math.PI / (SETTLING_GRAINS - 2));
/** Hann windows, applied twice, add up to this where four overlap. */
export const WINDOW_SUM = 1.5;
/** A peak that grows by this much in a hop, as an onset arrives, belongs to the onset. */
const ONSET_GROWTH = 2;
/** A low peak that grows by this much may be a note which has just stopped counting as steady. */
const HANDOVER_GROWTH = 4;
/** The share of their power that grains keep when they overlap with no likeness at all. */
const UNLIKE_POWER = 0.1;
const MOST_GAIN = 1.8;

/** What a grain does besides continuing the last. */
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
  // The last grain, and how it was played. A rotation is a complex number of length 1, for each bin.
  #last: Analysis | undefined;
  readonly #restRotations: Float64Array;
  readonly #noteRotations = new Float64Array(2 * LONG_BINS);
  readonly #playedNotes: readonly Float64Array[];
  /** For each region of the next grain: its rotation, and its gain. */
  readonly #chosen: Float64Array;
  readonly #gains: Float64Array;
  readonly #spectrum: Float64Array;
  readonly #longSpectrum = new Float64Array(LONG_SIZE + 2);

  constructor(tape: Tape, fft: Fft, sizes: Sizes) {
    const { grain, hop } = sizes;
    this.#fft = fft;
    this.#hop = hop;
    this.#lowBand = new LowBand(tape, fft, sizes);
    this.#analyser = new Analyser(tape, fft, this.#lowBand, sizes);
    this.#window = hannWindow(grain).map((weight) => weight / WINDOW_SUM);
    this.#restRotations = new Float64Array(grain + 2);
    this.#playedNotes = doubles(tape.body.length, 2 * LOW_BINS);
    this.#chosen = new Float64Array(Math.max(grain + 2, 2 * LONG_BINS));
    this.#gains = new Float64Array(grain / 2 + 1);
    this.#spectrum = new Float64Array(grain + 2);
  }

  /** For when the tape has restarted. */
  forget(): void {
    this.#analyser.forget();
  }

  /** Goes on as if the last grain had been the one around a frame, untouched. */
  resumeFrom(frame: number): void {
    const last = this.#analyser.at(frame);
    this.#last = last;
    clearRotations(this.#restRotations);
    clearRotations(this.#noteRotations);
    for (let channel = 0; channel < last.notesInGrain.length; channel++) {
      this.#playedNotes[channel].set(last.notesInGrain[channel]);
    }
  }

  /** Adds the grain around a source frame to the first `grain` samples of each channel of `sums`. */
  addGrain(frame: number, treatment: Treatment, sums: readonly Float64Array[]): void {
    const before = this.#analyser.at(frame - this.#hop);
    const now = this.#analyser.at(frame);
    const last = this.#last ?? before;
    this.#last = now;
    this.#rotateRest(last, before, now.rest, treatment);
    this.#rotateNotes(last.notes, before.notes, now.notes, treatment);
    for (let channel = 0; channel < sums.length; channel++) {
      this.#playNotes(now, channel);
      this.#playGrain(now.rest.spectra[channel], this.#playedNotes[channel], sums[channel]);
    }
  }

  #rotateRest(last: Analysis, before: Analysis, now: Peaks, treatment: Treatment): void {
    const { starts, ends, tops, count, powers } = now;
    const { spectra: lastSpectra, powers: lastPowers } = last.rest;
    const { spectra: beforeSpectra, powers: beforePowers } = before.rest;
    const rotations = this.#restRotations;
    const chosen = this.#chosen;
    for (let region = 0; region < count; region++) {
      const top = tops[region];
      const start = starts[region];
      const end = ends[region];
      let real = 0;
      let imaginary = 0;
      let lastPower = 0;
      let beforePower = 0;
      for (let bin = Math.max(start, top - 1); bin < Math.min(end, top + 2); bin++) {
        const at = 2 * bin;
        let stepReal = 0;
        let stepImaginary = 0;
        for (let channel = 0; channel < lastSpectra.length; channel++) {
          const from = beforeSpectra[channel];
          const to = lastSpectra[channel];
          stepReal += to[at] * from[at] + to[at + 1] * from[at + 1];
          stepImaginary += to[at + 1] * from[at] - to[at] * from[at + 1];
        }
        const binReal = stepReal * rotations[at] - stepImaginary * rotations[at + 1];
        const binImaginary = stepReal * rotations[at + 1] + stepImaginary * rotations[at];
        if (bin === top) {
          chosen[2 * region] = binReal;
          chosen[2 * region + 1] = binImaginary;
        }
        real += binReal;
        imaginary += binImaginary;
        lastPower += lastPowers[bin];
        beforePower += beforePowers[bin];
      }
      const hasArrived =
        powers[top] > HANDOVER_GROWTH * Math.min(lastPowers[top], beforePowers[top]);
      const isHandedOver = hasArrived && top < LOW_BINS;
      if (isHandedOver) this.#takeOver(last, before, top, region);
      // An offset from zero has no phase to turn, and an onset is sharp only with its own phases.
      const isNew = treatment === 'onset' && powers[top] > ONSET_GROWTH * beforePowers[top];
      let gain = 1;
      if (isNew || top === 0) {
        chosen[2 * region] = 1;
        chosen[2 * region + 1] = 0;
      } else if (!isHandedOver) {
        // Grains that are unlike partly cancel, which would make noise quieter than notes.
        const likeness = Math.sqrt(
          (real * real + imaginary * imaginary) / (lastPower * beforePower),
        );
        if (likeness < 1)
          gain = Math.min(MOST_GAIN, 1 / Math.sqrt(UNLIKE_POWER + (1 - UNLIKE_POWER) * likeness));
      }
      for (let bin = start; bin < end; bin++) this.#gains[bin] = gain;
    }
    spreadRotations(chosen, now, treatment, rotations);
  }

  /** Chooses a region's rotation from both layers together. */
  #takeOver(last: Analysis, before: Analysis, bin: number, region: number): void {
    const at = 2 * bin;
    const rotations = this.#restRotations;
    const chosen = this.#chosen.fill(0, 2 * region, 2 * region + 2);
    for (let channel = 0; channel < this.#playedNotes.length; channel++) {
      const rest = last.rest.spectra[channel];
      const notes = this.#playedNotes[channel];
      const toReal = rest[at] * rotations[at] - rest[at + 1] * rotations[at + 1] + notes[at];
      const toImaginary =
        rest[at] * rotations[at + 1] + rest[at + 1] * rotations[at] + notes[at + 1];
      const restBefore = before.rest.spectra[channel];
      const notesBefore = before.notesInGrain[channel];
      const fromReal = restBefore[at] + notesBefore[at];
      const fromImaginary = restBefore[at + 1] + notesBefore[at + 1];
      chosen[2 * region] += toReal * fromReal + toImaginary * fromImaginary;
      chosen[2 * region + 1] += toImaginary * fromReal - toReal * fromImaginary;
    }
  }

  #rotateNotes(last: Peaks, before: Peaks, now: Peaks, treatment: Treatment): void {
    const rotations = this.#noteRotations;
    const chosen = this.#chosen;
    for (let region = 0; region < now.count; region++) {
      const at = 2 * now.tops[region];
      let stepReal = 0;
      let stepImaginary = 0;
      for (let channel = 0; channel < last.spectra.length; channel++) {
        const from = before.spectra[channel];
        const to = last.spectra[channel];
        stepReal += to[at] * from[at] + to[at + 1] * from[at + 1];
        stepImaginary += to[at + 1] * from[at] - to[at] * from[at + 1];
      }
      chosen[2 * region] = stepReal * rotations[at] - stepImaginary * rotations[at + 1];
      chosen[2 * region + 1] = stepReal * rotations[at + 1] + stepImaginary * rotations[at];
    }
    // Bins outside the notes follow the rest, so that a note which becomes steady carries on.
    for (let bin = 0; bin < LONG_BINS; bin++) {
      const restBin = Math.round(bin / LONG_GRAINS);
      rotations[2 * bin] = this.#restRotations[2 * restBin];
      rotations[2 * bin + 1] = this.#restRotations[2 * restBin + 1];
    }
    spreadRotations(chosen, now, treatment, rotations);
  }

  #playNotes({ notes, frame }: Analysis, channel: number): void {
    if (notes.count === 0) {
      this.#playedNotes[channel].fill(0);
      return;
    }
    const spectrum = this.#longSpectrum;
    const rotations = this.#noteRotations;
    copyRegions(notes, notes.spectra[channel], spectrum);
    for (let at = 0; at < rotations.length; at += 2) {
      const real = spectrum[at];
      spectrum[at] = real * rotations[at] - spectrum[at + 1] * rotations[at + 1];
      spectrum[at + 1] = real * rotations[at + 1] + spectrum[at + 1] * rotations[at];
    }
    this.#lowBand.toGrain(spectrum, frame, this.#playedNotes[channel]);
  }

  #playGrain(rest: Float64Array, notes: Float64Array, sum: Float64Array): void {
    const spectrum = this.#spectrum;
    const rotations = this.#restRotations;
    const gains = this.#gains;
    const window = this.#window;
    for (let at = 0; at < spectrum.length; at += 2) {
      const real = gains[at >> 1] * rest[at];
      const imaginary = gains[at >> 1] * rest[at + 1];
      spectrum[at] = real * rotations[at] - imaginary * rotations[at + 1];
      spectrum[at + 1] = real * rotations[at + 1] + imaginary * rotations[at];
    }
    for (let at = 0; at < notes.length; at++) spectrum[at] += notes[at];
    const samples = this.#fft.inverse(spectrum);
    for (let at = 0; at < window.length; at++) sum[at] += samples[at] * window[at];
  }
}

function clearRotations(rotations: Float64Array): void {
  for (let at = 0; at < rotations.length; at++) rotations[at] = 1 - (at & 1);
}

/** Gives the angle of each region's chosen number to all of its bins. */
function spreadRotations(
  chosen: Float64Array,
  { starts, ends, count }: Peaks,
  treatment: Treatment,
  rotations: Float64Array,
): void {
  for (let region = 0; region < count; region++) {
    let real = chosen[2 * region];
    let imaginary = chosen[2 * region + 1];
    const length = Math.sqrt(real * real + imaginary * imaginary);
    real = length > 0 ? real / length : 1;
    imaginary = length > 0 ? imaginary / length : 0;
    if (treatment === 'settle') {
      const isHome = real >= SETTLING_COS;
      const back = imaginary > 0 ? -SETTLING_SIN : SETTLING_SIN;
      const turnedReal = real * SETTLING_COS - imaginary * back;
      imaginary = isHome ? 0 : real * back + imaginary * SETTLING_COS;
      real = isHome ? 1 : turnedReal;
    }
    for (let bin = starts[region]; bin < ends[region]; bin++) {
      rotations[2 * bin] = real;
      rotations[2 * bin + 1] = imaginary;
    }
  }
}
