import { type Fft, hannWindow } from './fft.ts';
import { LONG_BINS, LONG_SIZE, LOW_BINS, type LowBand } from './low-band.ts';
import { Peaks } from './peaks.ts';
import { doubles, type Sizes } from './sizes.ts';
import type { Tape } from './tape.ts';

/** Grains are read at this many places a hop when slowed, so that analyses can be used again. */
export const PLACES_PER_HOP = 8;
/** How far a peak's neighbours may be from those of a steady note, as a share of its power. */
const STEADY_MISFIT = 0.03;
/** A peak this far under the strongest is not worth a closer look. */
const FAINT = 1e-4;

/** The sound around one source frame, as two layers that add up to it. */
export interface Analysis {
  frame: number;
  /** The low band through the long window. Its regions are only those of steady notes. */
  readonly notes: Peaks;
  /** Those notes, as the `LOW_BINS` of a grain. */
  readonly notesInGrain: readonly Float64Array[];
  /** The grain less those notes. */
  readonly rest: Peaks;
}

/**
 * A grain is short enough to follow speech, and so too short to part the notes of a low chord. So
 * notes that hold steady through a longer window are found there, and taken out of the grain.
 */
export class Analyser {
  readonly #tape: Tape;
  readonly #fft: Fft;
  readonly #lowBand: LowBand;
  readonly #window: Float64Array;
  /** The most recently used comes first. */
  readonly #recent: Analysis[];
  readonly #selected = new Float64Array(LONG_SIZE + 2);

  constructor(tape: Tape, fft: Fft, lowBand: LowBand, { grain }: Sizes) {
    const channelCount = tape.body.length;
    this.#tape = tape;
    this.#fft = fft;
    this.#lowBand = lowBand;
    this.#window = hannWindow(grain);
    this.#recent = Array.from({ length: 2 * PLACES_PER_HOP + 2 }, () => ({
      frame: Number.NaN,
      notes: new Peaks(doubles(channelCount, LONG_SIZE + 2), LONG_BINS),
      notesInGrain: doubles(channelCount, 2 * LOW_BINS),
      rest: new Peaks(doubles(channelCount, grain + 2), grain / 2 + 1),
    }));
  }

  forget(): void {
    for (let index = 0; index < this.#recent.length; index++)
      this.#recent[index].frame = Number.NaN;
    this.#lowBand.forget();
  }

  /** The result lasts through the next several calls. */
  at(frame: number): Analysis {
    const recent = this.#recent;
    let index = 0;
    while (index < recent.length - 1 && recent[index].frame !== frame) index++;
    const analysis = recent[index];
    for (; index > 0; index--) recent[index] = recent[index - 1];
    recent[0] = analysis;
    if (analysis.frame !== frame) this.#analyse(frame, analysis);
    return analysis;
  }

  #analyse(frame: number, analysis: Analysis): void {
    const { notes, notesInGrain, rest } = analysis;
    const { body } = this.#tape;
    analysis.frame = frame;
    this.#lowBand.analyse(frame, notes.spectra);
    notes.find();
    keepSteady(notes);
    for (let channel = 0; channel < body.length; channel++) {
      const spectrum = rest.spectra[channel];
      const inGrain = notesInGrain[channel];
      this.#fft.forward(body[channel], frame - (this.#window.length >> 1), this.#window, spectrum);
      if (notes.count === 0) {
        inGrain.fill(0);
        continue;
      }
      copyRegions(notes, notes.spectra[channel], this.#selected);
      this.#lowBand.toGrain(this.#selected, frame, inGrain);
      for (let at = 0; at < inGrain.length; at++) spectrum[at] -= inGrain[at];
    }
    rest.find();
  }
}

/** Leaves zeros outside the regions. */
export function copyRegions(peaks: Peaks, from: Float64Array, into: Float64Array): void {
  into.fill(0);
  for (let region = 0; region < peaks.count; region++) {
    for (let at = 2 * peaks.starts[region]; at < 2 * peaks.ends[region]; at++) into[at] = from[at];
  }
}

function keepSteady(peaks: Peaks): void {
  const { powers, starts, ends, tops } = peaks;
  let strongest = 0;
  for (let region = 0; region < peaks.count; region++) {
    strongest = Math.max(strongest, powers[tops[region]]);
  }
  let kept = 0;
  for (let region = 0; region < peaks.count; region++) {
    const top = tops[region];
    const isInside = top >= 2 && top < powers.length - 4;
    if (!isInside || powers[top] <= FAINT * strongest || !isSteady(peaks, top)) continue;
    starts[kept] = starts[region];
    ends[kept] = ends[region];
    tops[kept++] = top;
  }
  peaks.count = kept;
}

/**
 * Under a Hann window, a steady note that lies `offset` bins above a bin has neighbours of exactly
 * `-(1 - offset) / (2 + offset)` times that bin below, and `-(1 + offset) / (2 - offset)` above.
 */
function isSteady({ spectra, powers }: Peaks, top: number): boolean {
  let below = 0;
  let above = 0;
  for (let channel = 0; channel < spectra.length; channel++) {
    const spectrum = spectra[channel];
    const at = 2 * top;
    below -= (spectrum[at - 2] * spectrum[at] + spectrum[at - 1] * spectrum[at + 1]) / powers[top];
    above -= (spectrum[at + 2] * spectrum[at] + spectrum[at + 3] * spectrum[at + 1]) / powers[top];
  }
  const offset = (2 * (above - below)) / (below + 2 + above);
  const idealBelow = (1 - offset) / (2 + offset);
  const idealAbove = (1 + offset) / (2 - offset);
  const misfit =
    (powers[top - 1] + powers[top + 1]) / powers[top] +
    idealBelow * (idealBelow - 2 * below) +
    idealAbove * (idealAbove - 2 * above);
  return misfit < STEADY_MISFIT;
}
