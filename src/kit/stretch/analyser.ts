import { type Fft, hannWindow } from './fft.ts';
import { LONG_SIZE, LOW_BINS, type LowBand } from './low-band.ts';
import { Notes } from './notes.ts';
import { Peaks } from './peaks.ts';
import { doubles, type Sizes } from './sizes.ts';
import type { Tape } from './tape.ts';

/** Grains are read at this many places a hop when slowed, so that analyses can be used again. */
export const PLACES_PER_HOP = 8;

/** The sound around one source frame, as two layers that add up to it. */
export interface Analysis {
  frame: number;
  readonly notes: Notes;
  /** The steady notes, as the `LOW_BINS` of a grain. */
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
