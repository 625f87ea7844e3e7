import { cos, FULL_TURN, sin } from '../../base/math/index.ts';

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
    const half = size >> 1;
    for (let index = 0; index < half; index += 2) {
      const to = reversed[index >> 1];
      packed[to] = ring[(first + index) & mask] * window[index];
      packed[to + 1] = ring[(first + index + 1) & mask] * window[index + 1];
      packed[to + 2] = ring[(first + half + index) & mask] * window[half + index];
      packed[to + 3] = ring[(first + half + index + 1) & mask] * window[half + index + 1];
    }
    transform(packed, turns);
    spectrum[0] = packed[0] + packed[1];
    spectrum[size] = packed[0] - packed[1];
    spectrum[1] = 0;
    spectrum[size + 1] = 0;
    for (let low = 2, high = size - 2; low <= high; low += 2, high -= 2) {
      const lowReal = 0.5 * packed[low];
      const lowImaginary = 0.5 * packed[low + 1];
      const highReal = 0.5 * packed[high];
      const highImaginary = 0.5 * packed[high + 1];
      const cosine = turns[low];
      const sine = turns[low + 1];
      const real = (lowImaginary + highImaginary) * cosine - (highReal - lowReal) * sine;
      const imaginary = (lowImaginary + highImaginary) * sine + (highReal - lowReal) * cosine;
      spectrum[low] = lowReal + highReal + real;
      spectrum[low + 1] = imaginary + (lowImaginary - highImaginary);
      spectrum[high] = lowReal + highReal - real;
      spectrum[high + 1] = imaginary - (lowImaginary - highImaginary);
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
      const lowReal = scale * spectrum[low];
      const lowImaginary = scale * spectrum[low + 1];
      const highReal = scale * spectrum[high];
      const highImaginary = scale * spectrum[high + 1];
      const cosine = turns[low];
      const sine = turns[low + 1];
      const real = (lowReal - highReal) * cosine + (lowImaginary + highImaginary) * sine;
      const imaginary = (lowImaginary + highImaginary) * cosine - (lowReal - highReal) * sine;
      const forLow = reversed[high >> 1];
      const forHigh = reversed[low >> 1];
      packed[forLow] = lowReal + highReal - imaginary;
      packed[forLow + 1] = real + (lowImaginary - highImaginary);
      packed[forHigh] = lowReal + highReal + imaginary;
      packed[forHigh + 1] = real - (lowImaginary - highImaginary);
    }
    transform(packed, turns);
    return packed;
  }
}

/**
 * A complex transform in place, from bit-reversed order, four parts at a time. Here and in the other
 * hot loops each element is read into a variable once, because V8 does not merge repeated reads.
 */
function transform(data: Float64Array, turns: Float64Array): void {
  const size = data.length;
  const needsPairs = Math.clz32(size) % 2 === 1;
  if (needsPairs) joinPairs(data);
  for (let span = needsPairs ? 4 : 2; span < size; span *= 4) {
    const stride = (size / span) >> 1;
    for (let offset = 0; offset < span; offset += 2) {
      const turn = offset * stride;
      const cos1 = turns[turn];
      const sin1 = turns[turn + 1];
      const cos2 = cos1 * cos1 - sin1 * sin1;
      const sin2 = 2 * cos1 * sin1;
      const cos3 = cos1 * cos2 - sin1 * sin2;
      const sin3 = cos1 * sin2 + sin1 * cos2;
      for (let a = offset; a < size; a += 4 * span) {
        const b = a | span;
        const c = a | (span << 1);
        const d = c | span;
        const aX = data[a];
        const aY = data[a | 1];
        const bX = data[b];
        const bY = data[b | 1];
        const cX = data[c];
        const cY = data[c | 1];
        const dX = data[d];
        const dY = data[d | 1];
        const bReal = bX * cos2 - bY * sin2;
        const bImaginary = bX * sin2 + bY * cos2;
        const cReal = cX * cos1 - cY * sin1;
        const cImaginary = cX * sin1 + cY * cos1;
        const dReal = dX * cos3 - dY * sin3;
        const dImaginary = dX * sin3 + dY * cos3;
        data[a] = aX + bReal + (cReal + dReal);
        data[a | 1] = aY + bImaginary + (cImaginary + dImaginary);
        data[b] = aX - bReal + (cImaginary - dImaginary);
        data[b | 1] = aY - bImaginary - (cReal - dReal);
        data[c] = aX + bReal - (cReal + dReal);
        data[c | 1] = aY + bImaginary - (cImaginary + dImaginary);
        data[d] = aX - bReal - (cImaginary - dImaginary);
        data[d | 1] = aY - bImaginary + (cReal - dReal);
      }
    }
  }
}

function joinPairs(data: Float64Array): void {
  for (let at = 0; at < data.length; at += 4) {
    const real = data[at + 2];
    const imaginary = data[at + 3];
    data[at + 2] = data[at] - real;
    data[at + 3] = data[at + 1] - imaginary;
    data[at] += real;
    data[at + 1] += imaginary;
  }
}

export function hannWindow(size: number): Float64Array {
  return new Float64Array(size).map((_, index) => 0.5 - 0.5 * cos((FULL_TURN * index) / size));
}
