/** A spectrum of several channels, and its division into one region of bins for each peak. */
export class Peaks {
  readonly spectra: readonly Float64Array[];
  /** By bin, over all channels. */
  readonly powers: Float64Array;
  /** By region: its first bin, the bin after its last, and its strongest. */
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  readonly tops: Int32Array;
  count = 0;

  constructor(spectra: readonly Float64Array[], binCount: number) {
    this.spectra = spectra;
    this.powers = new Float64Array(binCount);
    this.starts = new Int32Array(binCount);
    this.ends = new Int32Array(binCount);
    this.tops = new Int32Array(binCount);
  }

  /** Divides the spectra, as they now are, at their valleys. */
  find(): void {
    const { powers, starts, ends, tops } = this;
    const binCount = powers.length;
    powers.fill(0);
    for (let channel = 0; channel < this.spectra.length; channel++) {
      const spectrum = this.spectra[channel];
      for (let bin = 0; bin < binCount; bin++) {
        const real = spectrum[2 * bin];
        const imaginary = spectrum[2 * bin + 1];
        powers[bin] += real * real + imaginary * imaginary;
      }
    }
    let count = 0;
    for (let bin = 0; bin < binCount; count++) {
      starts[count] = bin;
      while (bin + 1 < binCount && powers[bin + 1] >= powers[bin]) bin++;
      tops[count] = bin;
      while (bin + 1 < binCount && powers[bin + 1] < powers[bin]) bin++;
      // The valley's own bin goes with the stronger of its neighbours.
      if (bin === tops[count] || bin + 1 === binCount || powers[bin - 1] >= powers[bin + 1]) bin++;
      ends[count] = bin;
    }
    this.count = count;
  }
}
