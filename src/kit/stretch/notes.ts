import { LONG_BINS, LONG_SIZE } from './low-band.ts';
import { Peaks } from './peaks.ts';
import { doubles } from './sizes.ts';

/** How far a peak's neighbours may be from those of a steady note, as a share of its power. */
const STEADY_MISFIT = 0.03;
/** A peak with less than this share of the strongest one's power is not worth a closer look. */
const FAINT = 1e-4;

/** The peaks of the low band through the long window, of which some are steady notes. */
export class Notes extends Peaks {
  /** For each region, this is 1 if it is a steady note, and otherwise 0. */
  readonly steadiness = new Uint8Array(LONG_BINS);
  hasSteady = false;

  constructor(channelCount: number) {
    super(doubles(channelCount, LONG_SIZE + 2), LONG_BINS);
  }

  override find(): void {
    super.find();
    const { powers, tops, count } = this;
    let strongest = 0;
    for (let region = 0; region < count; region++) {
      strongest = Math.max(strongest, powers[tops[region]]);
    }
    this.hasSteady = false;
    for (let region = 0; region < count; region++) {
      const top = tops[region];
      const isWhole = top >= 2 && top < LONG_BINS - 4;
      const isSteady = isWhole && powers[top] > FAINT * strongest && this.#hasSteadyShape(top);
      this.steadiness[region] = isSteady ? 1 : 0;
      this.hasSteady ||= isSteady;
    }
  }

  /** Writes the `LONG_BINS` of a channel's steady notes alone. */
  copySteady(channel: number, into: Float64Array): void {
    const spectrum = this.spectra[channel];
    const { steadiness, regions } = this;
    for (let bin = 0; bin < LONG_BINS; bin++) {
      const share = steadiness[regions[bin]];
      into[2 * bin] = share * spectrum[2 * bin];
      into[2 * bin + 1] = share * spectrum[2 * bin + 1];
    }
  }

  /**
   * Under a Hann window, a steady note that lies `offset` bins above a bin has neighbours of
   * `-(1 - offset) / (2 + offset)` times that bin below, and `-(1 + offset) / (2 - offset)` above.
   */
  #hasSteadyShape(top: number): boolean {
    const { spectra, powers } = this;
    const at = 2 * top;
    let below = 0;
    let above = 0;
    for (let channel = 0; channel < spectra.length; channel++) {
      const bins = spectra[channel];
      below -= (bins[at - 2] * bins[at] + bins[at - 1] * bins[at + 1]) / powers[top];
      above -= (bins[at + 2] * bins[at] + bins[at + 3] * bins[at + 1]) / powers[top];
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
}
