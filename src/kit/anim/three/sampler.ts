import type { Sample } from '../machine/layer.ts';
import { type Mix, slerp } from './quaternions.ts';
import type { Interpolant, SceneTrack } from './scene.ts';

/** three's `InterpolateLinear`. */
const LINEAR = 2301;

function isConstant({ times, values }: SceneTrack, size: number): boolean {
  // A cubic spline holds tangents too.
  if (values.length !== times.length * size) return false;
  for (let index = size; index < values.length; index++)
    if (values[index] !== values[index - size]) return false;
  return true;
}

const floats = (numbers: ArrayLike<number>): Float32Array =>
  numbers instanceof Float32Array ? numbers : Float32Array.from(numbers);

const nextKey = new Float64Array(4);
const mix: Mix = { share: 0.5 };

/**
 * Reads one track. Nearly all are constant or linear, and those are read here, because three's
 * interpolants leave garbage at every call. Steps and splines go through three's.
 */
export class Sampler {
  readonly #times: Float32Array;
  readonly #values: Float32Array;
  readonly #size: number;
  readonly #isTurn: boolean;
  readonly #lastKey: number;
  readonly #interpolant: Interpolant | undefined;
  /** The key that was read last. The search starts there, since the next frame's key is near. */
  #key = 0;

  constructor(track: SceneTrack, size: number, isTurn: boolean) {
    this.#times = floats(track.times);
    this.#values = floats(track.values);
    this.#size = size;
    this.#isTurn = isTurn;
    const isStill = isConstant(track, size);
    this.#lastKey = isStill ? 0 : track.times.length - 1;
    const isPlain = isStill || track.getInterpolation() === LINEAR;
    this.#interpolant = isPlain ? undefined : track.createInterpolant?.();
  }

  read(sample: Pick<Sample, 'seconds'>, out: Float64Array, offset = 0): void {
    const size = this.#size;
    if (this.#interpolant) {
      const value = this.#interpolant.evaluate(sample.seconds);
      for (let part = 0; part < size; part++) out[offset + part] = value[part];
      return;
    }
    const times = this.#times;
    const values = this.#values;
    const { seconds } = sample;
    let key = this.#key;
    while (key < this.#lastKey && seconds >= times[key + 1]) key++;
    while (key > 0 && seconds < times[key]) key--;
    this.#key = key;
    const from = key * size;
    for (let part = 0; part < size; part++) out[offset + part] = values[from + part];
    if (key === this.#lastKey || seconds <= times[key]) return;
    mix.share = (seconds - times[key]) / (times[key + 1] - times[key]);
    if (this.#isTurn) {
      for (let part = 0; part < 4; part++) nextKey[part] = values[from + 4 + part];
      slerp(out, offset, nextKey, 0, mix);
    } else {
      for (let part = 0; part < size; part++)
        out[offset + part] += (values[from + size + part] - out[offset + part]) * mix.share;
    }
  }
}
