import { copy, type ReadonlyVector, set, type Vector, vector } from '../../base/math/index.ts';

/**
 * A critically damped spring, solved exactly for a target that moved in a straight line during
 * the frame. The usual `lerp(value, target, rate)` assumes that the target stood still, so its
 * lag changes with every uneven frame, and the picture shakes.
 */
export class Spring {
  value = 0;
  #velocity = 0;
  #target = 0;

  snap(target: number): void {
    this.value = this.#target = target;
    this.#velocity = 0;
  }

  /** `lagSeconds` is how far it trails a target that moves steadily. */
  follow(target: number, lagSeconds: number, seconds: number): number {
    if (!(seconds > 0)) return this.value;
    const rate = 2 / lagSeconds;
    const targetVelocity = (target - this.#target) / seconds;
    const trail = targetVelocity * lagSeconds;
    const error = this.value - this.#target + trail;
    const slope = this.#velocity - targetVelocity + rate * error;
    const decay = Math.exp(-rate * seconds);
    const left = (error + slope * seconds) * decay;
    this.value = target - trail + left;
    this.#velocity = targetVelocity + slope * decay - rate * left;
    this.#target = target;
    return this.value;
  }
}

export class VectorSpring {
  readonly value: Vector = vector();
  readonly #x = new Spring();
  readonly #y = new Spring();
  readonly #z = new Spring();

  snap(target: ReadonlyVector): void {
    this.#x.snap(target.x);
    this.#y.snap(target.y);
    this.#z.snap(target.z);
    copy(this.value, target);
  }

  follow(target: ReadonlyVector, lagSeconds: number, seconds: number): Vector {
    return set(
      this.value,
      this.#x.follow(target.x, lagSeconds, seconds),
      this.#y.follow(target.y, lagSeconds, seconds),
      this.#z.follow(target.z, lagSeconds, seconds),
    );
  }
}
