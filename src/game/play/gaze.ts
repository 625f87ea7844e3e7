import { along, clamp, cross, dot, length, vector } from '../../base/math/index.ts';
import type { ReadonlyPose } from '../../kit/camera/index.ts';
import type { Kart } from '../race/index.ts';
import type { Track } from '../track/index.ts';
import { createFrame, frameAt } from '../world/index.ts';

const LOOK = { aheadSeconds: 1.1, leastMetres: 8, fullRadians: 0.5 };
const GLANCE = { alongMetres: 2, asideMetres: 4.5 };

const [road, left] = [createFrame(), vector()];

/** A driver looks at a rival alongside, or else into the next corner. 1 is left and -1 is right. */
export function gazeOf(kart: Kart, poses: readonly ReadonlyPose[], track: Track): number {
  const { position, forward, up, velocity } = poses[kart.index];
  const speed = length(velocity);
  if (speed < 2 || !track.course) return 0;
  cross(left, up, forward);
  for (const other of poses) {
    const aside = along(other.position, position, left);
    const isAlongside =
      Math.abs(along(other.position, position, forward)) < GLANCE.alongMetres &&
      Math.abs(along(other.position, position, up)) < GLANCE.alongMetres;
    if (isAlongside && aside !== 0 && Math.abs(aside) < GLANCE.asideMetres) return Math.sign(aside);
  }
  const { route, metres } = kart.location;
  frameAt(
    road,
    track.course.routes[route],
    metres + LOOK.leastMetres + speed * LOOK.aheadSeconds,
    0,
  );
  const radians = Math.atan2(dot(road.forward, left), Math.abs(dot(road.forward, forward)));
  return clamp(radians / (LOOK.fullRadians * 2), -1, 1);
}
