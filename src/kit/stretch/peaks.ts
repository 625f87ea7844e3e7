/** The spectra of several channels, and their division into one region of bins for each peak. */
export class Peaks {
  readonly spectra: readonly Float64Array[];
  /** The power of each bin, summed over all channels. */
  readonly powers: Float64Array;
  /** For each bin, the region of the peak that it slopes up to. */
  readonly regions: Int32Array;
  /** For each region, its strongest bin. */
  readonly tops: Int32Array;
  count = 0;

  constructor(spectra: readonly Float64Array[], binCount: number) {
    this.spectra = spectra;
    this.powers = new Float64Array(binCount);
    this.regions = new Int32Array(binCount);
    this.tops = new Int32Array(binCount);
  }

  /** Finds the peaks and regions of the spectra as they now are. */
  find(): void {
    const { powers, regions, tops } = this;
    powers.fill(0);
    for (let channel = 0; channel < this.spectra.length; channel++) {
      const spectrum = this.spectra[channel];
      for (let bin = 0; bin < powers.length; bin++) {
        const real = spectrum[2 * bin];
        const imaginary = spectrum[2 * bin + 1];
        powers[bin] += real * real + imaginary * imaginary;
      }
    }
    // Arithmetic in place of branches, which noise would make unpredictable.
    let count = 0;
    let below = -1;
    for (let bin = 0; bin < powers.length; bin++) {
      const power = powers[bin];
      const above = bin + 1 < powers.length ? powers[bin + 1] : -1;
      regions[bin] = count - (+(below > power) & +(below >= above));
      tops[count] = bin;
      count += +(power >= below) & +(power > above);
      below = power;
    }
    this.count = count;
  }
}
