import {
  copy,
  distance,
  flatten,
  length,
  mix,
  normalize,
  type ReadonlyVector,
  type Vector,
  vector,
} from '../../base/math/index.ts';

/** Nothing drives this far in a tick, so a longer step is a teleport and is not blended. */
const TELEPORT_METRES = 6;

export interface ReadonlyPose {
  readonly position: ReadonlyVector;
  readonly forward: ReadonlyVector;
  readonly up: ReadonlyVector;
  readonly velocity: ReadonlyVector;
}

/** Where something is in one frame. Whatever draws or follows it should read the same pose. */
export interface Pose extends ReadonlyPose {
  readonly position: Vector;
  readonly forward: Vector;
  readonly up: Vector;
  readonly velocity: Vector;
}

export function createPose(): Pose {
  return { position: vector(), forward: vector(0, 0, 1), up: vector(0, 1, 0), velocity: vector() };
}

export function copyPose(out: Pose, source: ReadonlyPose): Pose {
  copy(out.position, source.position);
  copy(out.forward, source.forward);
  copy(out.up, source.up);
  copy(out.velocity, source.velocity);
  return out;
}

/** The pose between two ticks, where `share` is how much of the next tick has passed. */
export function interpolatePose(
  out: Pose,
  from: ReadonlyPose,
  to: ReadonlyPose,
  share: number,
): Pose {
  if (distance(from.position, to.position) > TELEPORT_METRES) return copyPose(out, to);
  mix(out.position, from.position, to.position, share);
  mix(out.velocity, from.velocity, to.velocity, share);
  normalize(out.up, mix(out.up, from.up, to.up, share));
  mix(out.forward, from.forward, to.forward, share);
  normalize(out.forward, flatten(out.forward, out.forward, out.up));
  return length(out.forward) > 0 && length(out.up) > 0 ? out : copyPose(out, to);
}
