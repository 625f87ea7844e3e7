import {
  addScaled,
  cross,
  dot,
  flatten,
  length,
  lerp,
  type ReadonlyVector,
  scale,
  smoothstep,
  turnTowards,
  vector,
} from '../../../base/math/index.ts';
import type { Track } from '../../track/index.ts';
import { emit } from '../events.ts';
import type { Kart, Race } from '../state.ts';
import { SCRAPE_TICKS } from '../tuning.ts';
import { cancelBoosts } from './boost.ts';
import { cancelDrift } from './drift.ts';

/**
 * A hit is a graze up to 37° from the wall, head-on from 64°, and a blend between. These are the
 * sines.
 */
const GRAZE_SINE = 0.6;
const HEAD_ON_SINE = 0.9;
const GRAZE_REBOUND = 0.1;
const HEAD_ON_REBOUND = 0.35;
/** In a hit, the speed along the wall loses this share, times the sine of the angle. */
const FRICTION = 0.25;
const GRAZE_ALIGN_RADIANS = 0.14;
/** A head-on hit spins the kart away, so holding the throttle always gets it off the wall. */
const DEFLECT_RADIANS_PER_SECOND = 3;
const MIN_EVENT_METRES_PER_SECOND = 2;

const tangent = vector();
const planar = vector();

/**
 * Points `tangent` along the wall in the direction that the kart faces. If the kart meets the wall
 * squarely, the direction of the course decides.
 */
function chooseTangent(kart: Kart, track: Track, normal: ReadonlyVector): void {
  cross(tangent, kart.up, normal);
  const onward = track.course?.routes[kart.location.route].stations[kart.location.station].forward;
  const lean = dot(tangent, kart.forward) + (onward ? 0.3 * dot(tangent, onward) : 0);
  if (lean < 0) scale(tangent, tangent, -1);
}

/** Bounces and turns a kart that has touched a wall. `normal` must be square to the kart's up. */
export function hitWall(race: Race, kart: Kart, track: Track, normal: ReadonlyVector): void {
  const { velocity, forward, up } = kart;
  const impact = -dot(velocity, normal);
  const speed = length(flatten(planar, velocity, up));
  // Rounding can give a kart that falls straight down a wall the least impact.
  if (impact <= 0 || speed === 0) return;
  const sine = impact / speed;
  const headOn = smoothstep(GRAZE_SINE, HEAD_ON_SINE, sine);

  chooseTangent(kart, track, normal);
  addScaled(velocity, velocity, tangent, -dot(velocity, tangent) * FRICTION * sine);
  addScaled(
    velocity,
    velocity,
    normal,
    impact * (1 + lerp(GRAZE_REBOUND, HEAD_ON_REBOUND, headOn)),
  );

  const facing = -dot(forward, normal);
  if (facing > GRAZE_SINE) {
    const side = dot(cross(planar, up, forward), tangent) > 0 ? 1 : -1;
    kart.turnRadiansPerSecond = side * DEFLECT_RADIANS_PER_SECOND;
  } else if (facing > 0 && dot(forward, tangent) > 0) {
    turnTowards(forward, forward, tangent, GRAZE_ALIGN_RADIANS);
  }
  if (headOn > 0.5) {
    cancelDrift(kart);
    cancelBoosts(kart);
  }
  if (kart.scrapeTicks === 0 && impact > MIN_EVENT_METRES_PER_SECOND) {
    emit(race, kart, { type: 'wall', metresPerSecond: impact });
  }
  kart.scrapeTicks = SCRAPE_TICKS;
}
