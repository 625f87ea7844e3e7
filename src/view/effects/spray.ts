import { type Color, Vector3 } from 'three';
import { createRandom, nextRandom, type ReadonlyVector, randomBetween } from '../../math/index.ts';
import type { Emitter } from './emitters.ts';
import { Particles } from './particles.ts';

/** Things further than this from the camera give off nothing. */
export const RANGE_METRES = 70;

/** What throws particles: its axes aim them, and they keep some of its velocity. */
export interface Thrower {
  readonly forward: ReadonlyVector;
  readonly up: ReadonlyVector;
  readonly velocity: ReadonlyVector;
}

const [left, up, forward, carried, thrown, start] = Array.from({ length: 6 }, () => new Vector3());

/** Particles thrown as emitters describe. A `side` of -1 mirrors the throw to the right. */
export class Spray extends Particles {
  readonly #share: number;
  readonly #random = createRandom(1);

  constructor(clock: { value: number }, share: number) {
    super(clock);
    this.#share = share;
  }

  burst(
    emitter: Emitter,
    source: ReadonlyVector,
    by: Thrower,
    side = 1,
    colour = emitter.colour,
  ): void {
    this.#aim(by, side);
    this.#throw(emitter, colour, source, emitter.count, 0);
  }

  pour(
    emitter: Emitter,
    source: ReadonlyVector,
    by: Thrower,
    seconds: number,
    side = 1,
    colour = emitter.colour,
  ): void {
    // Of a long frame's particles, only those that are still alive are worth making.
    const spanSeconds = Math.min(seconds, emitter.lifeSeconds);
    this.#aim(by, side);
    this.#throw(emitter, colour, source, emitter.count * spanSeconds, spanSeconds);
  }

  #aim(by: Thrower, side: number): void {
    left.crossVectors(up.copy(by.up), forward.copy(by.forward)).multiplyScalar(side);
    carried.copy(by.velocity);
  }

  /** Throws about `count` particles, born over the last `spanSeconds`. */
  #throw(
    emitter: Emitter,
    colour: Color,
    source: ReadonlyVector,
    count: number,
    spanSeconds: number,
  ): void {
    const random = this.#random;
    const { thrown: mean, spread } = emitter;
    for (let due = count * this.#share + nextRandom(random); due >= 1; due--) {
      thrown
        .set(0, 0, 0)
        .addScaledVector(left, mean[0] + randomBetween(random, -1, 1) * spread[0])
        .addScaledVector(up, mean[1] + randomBetween(random, -1, 1) * spread[1])
        .addScaledVector(forward, mean[2] + randomBetween(random, -1, 1) * spread[2]);
      start.copy(source).addScaledVector(thrown, emitter.headStartSeconds ?? 0);
      thrown.addScaledVector(carried, emitter.carriedShare - 1);
      this.emit(emitter, colour, start, carried, thrown, nextRandom(random) * spanSeconds);
    }
  }
}
