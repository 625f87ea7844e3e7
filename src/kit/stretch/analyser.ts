import { type Fft, hannWindow } from './fft.ts';
import { LONG_SIZE, LOW_BINS, type LowBand } from './low-band.ts';
import { Notes } from './notes.ts';
import { Peaks } from './peaks.ts';
import { doubles, type Sizes } from './sizes.ts';
import type { SourceRing } from './source-ring.ts';

/**
 * In slow motion, grains snap to this many positions in each hop, so that analyses can be reused.
 */
export const PLACES_PER_HOP = 8;

/** The sound around one source frame, as two layers that add up to it. */
export interface Analysis {
  frame: number;
  readonly notes: Notes;
  /** The steady notes, as the `LOW_BINS` of a grain. */
  readonly notesInGrain: readonly Float64Array[];
  /** The spectrum of the grain without those notes. */
  readonly rest: Peaks;
}

/**
 * Analyses the source around a frame, and caches the results. A grain is short enough to follow
 * speech, and so too short to separate the notes of a low chord. Steady notes are therefore found
 * in a longer window, and subtracted from the grain.
 */
export class Analyser {
  readonly #sourceRing: SourceRing;
  readonly #fft: Fft;
  readonly #lowBand: LowBand;
  readonly #window: Float64Array;
  /** The cache, with the most recently used analysis first. */
  readonly #recent: Analysis[];
  readonly #selected = new Float64Array(LONG_SIZE + 2);

  constructor(sourceRing: SourceRing, fft: Fft, lowBand: LowBand, { grain }: Sizes) {
    const channelCount = sourceRing.body.length;
    this.#sourceRing = sourceRing;
    this.#fft = fft;
    this.#lowBand = lowBand;
    this.#window = hannWindow(grain);
    this.#recent = Array.from({ length: 2 * PLACES_PER_HOP + 2 }, () => ({
      frame: Number.NaN,
      notes: new Notes(channelCount),
      notesInGrain: doubles(channelCount, 2 * LOW_BINS),
      rest: new Peaks(doubles(channelCount, grain + 2), grain / 2 + 1),
    }));
  }

  forget(): void {
    for (let index = 0; index < this.#recent.length; index++)
      this.#recent[index].frame = Number.NaN;
    this.#lowBand.forget();
  }

  /** Returns the analysis around a frame. The object stays valid through the next several calls. */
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
    const { body } = this.#sourceRing;
    analysis.frame = frame;
    this.#lowBand.analyse(frame, notes.spectra);
    notes.find();
    for (let channel = 0; channel < body.length; channel++) {
      const spectrum = rest.spectra[channel];
      const inGrain = notesInGrain[channel];
      this.#fft.forward(body[channel], frame - (this.#window.length >> 1), this.#window, spectrum);
      if (!notes.hasSteady) {
        inGrain.fill(0);
        continue;
      }
      notes.copySteady(channel, this.#selected);
      this.#lowBand.toGrain(this.#selected, frame, inGrain);
      for (let at = 0; at < inGrain.length; at++) spectrum[at] -= inGrain[at];
    }
    rest.find();
  }
}
