import { expect, test } from 'vitest';
import { Fft, hannWindow } from './fft.ts';

test.each([8, 16, 128, 256])(
  'a transform of %i agrees with the definition, and inverts',
  (size) => {
    const ring = new Float32Array(2 * size).map((_, index) => Math.sin(index * index));
    const window = hannWindow(size);
    const samples = [...window].map((weight, index) => weight * ring.at(index - 3));
    const fft = new Fft(size);
    const spectrum = new Float64Array(size + 2);
    fft.forward(ring, -3, window, spectrum);
    for (let bin = 0; bin <= size / 2; bin++) {
      const sumBy = (wave) =>
        samples.reduce(
          (sum, sample, at) => sum + sample * wave((-2 * Math.PI * bin * at) / size),
          0,
        );
      expect(spectrum[2 * bin]).toBeCloseTo(sumBy(Math.cos), 8);
      expect(spectrum[2 * bin + 1]).toBeCloseTo(sumBy(Math.sin), 8);
    }
    expect([...fft.inverse(spectrum)]).toEqual(samples.map((sample) => expect.closeTo(sample, 8)));
  },
);
