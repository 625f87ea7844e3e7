import {
  addScaled,
  copy,
  cross,
  dot,
  flatten,
  length,
  normalize,
  perpendicular,
  type ReadonlyVector,
  type Vector,
  vector,
} from '../../../base/math/index.ts';
import type { Capsule } from '../../world/index.ts';
import type { Kart } from '../state.ts';
import { BODY } from '../tuning.ts';
import { METRES_PER_SECOND_PER_MPH } from '../units.ts';

type Pose = Pick<Kart, 'position' | 'forward' | 'up'>;

export function centreOf(out: Vector, kart: Pose): Vector {
  return addScaled(out, kart.position, kart.up, BODY.centreHeightMetres);
}

export function capsuleOf(out: Capsule, kart: Pose): Capsule {
  centreOf(out.from, kart);
  addScaled(out.to, out.from, kart.forward, BODY.halfLengthMetres);
  addScaled(out.from, out.from, kart.forward, -BODY.halfLengthMetres);
  return out;
}

const left = vector();

/** Where one of the four ground probes starts: 0 and 1 are in front, 0 and 2 on the left. */
export function probeOrigin(out: Vector, kart: Pose, probe: number): Vector {
  cross(left, kart.up, kart.forward);
  centreOf(out, kart);
  addScaled(out, out, kart.forward, probe < 2 ? BODY.probeAheadMetres : -BODY.probeAheadMetres);
  return addScaled(
    out,
    out,
    left,
    probe % 2 === 0 ? BODY.probeAsideMetres : -BODY.probeAsideMetres,
  );
}

/**
 * Gives a kart a new up direction. The kart turns about its centre, so that tilting never takes the
 * centre through a surface.
 */
export function tiltTo(kart: Kart, up: ReadonlyVector): void {
  centreOf(kart.position, kart);
  copy(kart.up, up);
  addScaled(kart.position, kart.position, up, -BODY.centreHeightMetres);
  normalize(kart.forward, flatten(kart.forward, kart.forward, up));
  if (dot(kart.forward, kart.forward) === 0) perpendicular(kart.forward, up);
}

/** What the speedometer shows: speed over the ground, leaving out any rise or fall. */
export function speedMph(kart: Kart): number {
  return length(flatten(left, kart.velocity, kart.up)) / METRES_PER_SECOND_PER_MPH;
}
