import { copyPose, createPose, interpolatePose, type Pose, type ReadonlyPose } from './pose.ts';

/** Interpolates the poses of several bodies between the last two ticks, for drawing. */
export class TickPoses {
  readonly poses: readonly Pose[];
  readonly #bodies: readonly ReadonlyPose[];
  readonly #previous: readonly Pose[];

  /** The bodies are kept by reference, and are read again at each call. */
  constructor(bodies: readonly ReadonlyPose[]) {
    this.#bodies = bodies;
    this.poses = bodies.map((body) => copyPose(createPose(), body));
    this.#previous = bodies.map((body) => copyPose(createPose(), body));
  }

  beforeTick(): void {
    for (const [index, body] of this.#bodies.entries()) copyPose(this.#previous[index], body);
  }

  interpolate(share: number): void {
    for (const [index, body] of this.#bodies.entries())
      interpolatePose(this.poses[index], this.#previous[index], body, share);
  }
}
