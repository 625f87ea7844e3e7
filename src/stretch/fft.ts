import { cos, FULL_TURN, sin } from '../math/index.ts';

/**
 * The Fourier transform of real samples, by way of a complex one of half the size. A spectrum is
 * `size / 2 + 1` pairs of real and imaginary parts.
 */
export class Fft {
  readonly size: number;
  /** Pairs of cosine and sine of `-index / size` turns. */
  readonly turns: Float64Array;
  readonly #reversed: Int32Array;
  readonly #packed: Float64Array;

  /** `size` is a power of two, from 8. */
  constructor(size: number) {
    this.size = size;
    this.turns = new Float64Array(2 * size);
    for (let index = 0; index < size; index++) {
      this.turns[2 * index] = cos((FULL_TURN * index) / size);
      this.turns[2 * index + 1] = -sin((FULL_TURN * index) / size);
    }
    this.#reversed = new Int32Array(size / 2);
    for (let index = 1; index < size / 2; index++) {
      this.#reversed[index] = (this.#reversed[index >> 1] >> 1) | (index & 1 ? size / 2 : 0);
    }
    this.#packed = new Float64Array(size);
  }

  /** Transforms `size` samples of a ring, from `start`, under a window. */
  forward(ring: Float32Array, start: number, window: Float64Array, spectrum: Float64Array): void {
    const { size, turns } = this;
    const packed = this.#packed;
    const reversed = this.#reversed;
    const mask = ring.length - 1;
    const first = start & mask;
    for (let index = 0; index < size; index += 2) {
      const to = reversed[index >> 1];
      packed[to] = ring[(first + index) & mask] * window[index];
      packed[to + 1] = ring[(first + index + 1) & mask] * window[index + 1];
    }
    this.#transform();
    spectrum[0] = packed[0] + packed[1];
    spectrum[size] = packed[0] - packed[1];
    spectrum[1] = 0;
    spectrum[size + 1] = 0;
    for (let low = 2, high = size - 2; low <= high; low += 2, high -= 2) {
      const evenReal = 0.5 * (packed[low] + packed[high]);
      const evenImaginary = 0.5 * (packed[low + 1] - packed[high + 1]);
      const oddReal = 0.5 * (packed[low + 1] + packed[high + 1]);
      const oddImaginary = 0.5 * (packed[high] - packed[low]);
      const real = oddReal * turns[low] - oddImaginary * turns[low + 1];
      const imaginary = oddReal * turns[low + 1] + oddImaginary * turns[low];
      spectrum[low] = evenReal + real;
      spectrum[low + 1] = imaginary + evenImaginary;
      spectrum[high] = evenReal - real;
      spectrum[high + 1] = imaginary - evenImaginary;
    }
  }

  /** Returns the samples, in an array that the next call overwrites. */
  inverse(spectrum: Float64Array): Float64Array {
    const { size, turns } = this;
    const packed = this.#packed;
    const reversed = this.#reversed;
    const scale = 1 / size;
    packed[0] = scale * (spectrum[0] + spectrum[size]);
    packed[1] = scale * (spectrum[0] - spectrum[size]);
    // The forward transform inverts a spectrum that is laid out backwards.
    for (let low = 2, high = size - 2; low <= high; low += 2, high -= 2) {
      const evenReal = scale * (spectrum[low] + spectrum[high]);
      const evenImaginary = scale * (spectrum[low + 1] - spectrum[high + 1]);
      const real = scale * (spectrum[low] - spectrum[high]);
      const imaginary = scale * (spectrum[low + 1] + spectrum[high + 1]);
      const oddReal = real * turns[low] + imaginary * turns[low + 1];
      const oddImaginary = imaginary * turns[low] - real * turns[low + 1];
      const forLow = reversed[high >> 1];
      const forHigh = reversed[low >> 1];
      packed[forLow] = evenReal - oddImaginary;
      packed[forLow + 1] = oddReal + evenImaginary;
      packed[forHigh] = evenReal + oddImaginary;
      packed[forHigh + 1] = oddReal - evenImaginary;
    }
    this.#transform();
    return packed;
  }

  /** In place, from bit-reversed order, four parts at a time. */
  #transform(): void {
    const { size, turns } = this;
    const data = this.#packed;
    let span = 2;
    if (Math.clz32(size) % 2 === 1) {
      for (let at = 0; at < size; at += 4) {
        const real = data[at + 2];
        const imaginary = data[at + 3];
        data[at + 2] = data[at] - real;
        data[at + 3] = data[at + 1] - imaginary;
        data[at] += real;
        data[at + 1] += imaginary;
      }
      span = 4;
    }
    for (; span < size; span *= 4) {
      const stride = (size / span) >> 1;
      for (let offset = 0; offset < span; offset += 2) {
        const turn = offset * stride;
        const cos1 = turns[turn];
        const sin1 = turns[turn + 1];
        const cos2 = turns[2 * turn];
        const sin2 = turns[2 * turn + 1];
        const cos3 = turns[3 * turn];
        const sin3 = turns[3 * turn + 1];
        for (let a = offset; a < size; a += 4 * span) {
          const b = a + span;
          const c = b + span;
          const d = c + span;
          const bReal = data[b] * cos2 - data[b + 1] * sin2;
          const bImaginary = data[b] * sin2 + data[b + 1] * cos2;
          const cReal = data[c] * cos1 - data[c + 1] * sin1;
          const cImaginary = data[c] * sin1 + data[c + 1] * cos1;
          const dReal = data[d] * cos3 - data[d + 1] * sin3;
          const dImaginary = data[d] * sin3 + data[d + 1] * cos3;
          const sumReal = data[a] + bReal;
          const sumImaginary = data[a + 1] + bImaginary;
          const differenceReal = data[a] - bReal;
          const differenceImaginary = data[a + 1] - bImaginary;
          data[a] = sumReal + (cReal + dReal);
          data[a + 1] = sumImaginary + (cImaginary + dImaginary);
          data[b] = differenceReal + (cImaginary - dImaginary);
          data[b + 1] = differenceImaginary - (cReal - dReal);
          data[c] = sumReal - (cReal + dReal);
          data[c + 1] = sumImaginary - (cImaginary + dImaginary);
          data[d] = differenceReal - (cImaginary - dImaginary);
          data[d + 1] = differenceImaginary + (cReal - dReal);
        }
      }
    }
  }
}

export function hannWindow(size: number): Float64Array {
  return new Float64Array(size).map((_, index) => 0.5 - 0.5 * cos((FULL_TURN * index) / size));
}
