// How movers push, hit and carry a kart.
import {
  addScaled,
  clamp,
  copy,
  cross,
  dot,
  flatten,
  length,
  normalize,
  type ReadonlyVector,
  scale,
  set,
  subtract,
  type Vector,
  vector,
} from '../../../base/math/index.ts';
import type { Track } from '../../track/index.ts';
import {
  aim,
  boxAt,
  castOnBox,
  createFrame,
  createRay,
  fromFrame,
  type Mover,
  mayReach,
  metresFromBox,
  type Ray,
  toFrame,
} from '../../world/index.ts';
import { isImmune, strike } from '../items/hit.ts';
import type { Kart, Race } from '../state.ts';
import { BODY } from '../tuning.ts';
import { TICK_SECONDS } from '../units.ts';
import { centreOf } from './body.ts';
import { hitWall } from './wall.ts';

/** A mover meets a kart as a ball of this size, which just clears the ground. */
const KART_RADIUS_METRES = 0.85;
const NEAR_METRES = 5;
/** A face that is more level than this is stood on, and does not push. This is the cosine. */
const DECK_COSINE = 0.6;
const RIDING_METRES = 0.4;
/** Anything faster is a jump in an animation, and is not passed on to a kart. */
const MOST_METRES_PER_SECOND = 80;
const MOST_SHOVE_METRES = 1.5;
const HIT = { kind: 'spin', seconds: 1.2 } as const;

const [now, next] = [createFrame(), createFrame()];
const [centre, local, nearest, normal, stride] = Array.from({ length: 5 }, () => vector());
const ray = createRay();

/** How far the point of a mover that is at `point` moves in this tick. */
function strideAt(out: Vector, point: ReadonlyVector): Vector {
  subtract(out, fromFrame(out, next, toFrame(out, now, point)), point);
  return length(out) > MOST_METRES_PER_SECOND * TICK_SECONDS ? set(out, 0, 0, 0) : out;
}

/** From inside a box, the way out is through the nearest side, and never up or down. */
function wayOut(kart: Kart, halfSize: ReadonlyVector): number {
  const sides = [
    [next.left, local.x, halfSize.x],
    [next.up, local.y, halfSize.y],
    [next.forward, local.z, halfSize.z],
  ] as const;
  let leastMetres = Infinity;
  for (const [axis, metres, half] of sides) {
    if (Math.abs(dot(axis, kart.up)) > DECK_COSINE || half - Math.abs(metres) >= leastMetres)
      continue;
    leastMetres = half - Math.abs(metres);
    scale(normal, axis, metres < 0 ? -1 : 1);
  }
  return leastMetres + KART_RADIUS_METRES;
}

/** How deep the kart will be in the box at the end of the tick. It sets `normal` to the way out. */
function depthIn(kart: Kart, halfSize: ReadonlyVector): number {
  addScaled(centre, centreOf(centre, kart), kart.velocity, TICK_SECONDS);
  const { x, y, z } = toFrame(local, next, centre);
  set(
    nearest,
    clamp(x, -halfSize.x, halfSize.x),
    clamp(y, -halfSize.y, halfSize.y),
    clamp(z, -halfSize.z, halfSize.z),
  );
  const metres = length(subtract(normal, centre, fromFrame(nearest, next, nearest)));
  if (metres < 1e-6) return wayOut(kart, halfSize);
  scale(normal, normal, 1 / metres);
  return KART_RADIUS_METRES - metres;
}

function push(race: Race, kart: Kart, track: Track, mover: Mover): void {
  const depthMetres = depthIn(kart, mover.halfSize);
  if (depthMetres <= 0 || dot(normal, kart.up) > DECK_COSINE) return;
  const { velocity, shove, up } = kart;
  normalize(normal, flatten(normal, normal, up));
  if (length(normal) === 0) cross(normal, up, kart.forward);
  // A shove is spent by the kart's own move, so no mover can force it through a wall.
  addScaled(shove, shove, normal, Math.min(depthMetres, MOST_SHOVE_METRES));
  flatten(stride, strideAt(stride, centre), up);
  addScaled(velocity, velocity, stride, -1 / TICK_SECONDS);
  hitWall(race, kart, track, normal);
  addScaled(velocity, velocity, stride, 1 / TICK_SECONDS);
  if (mover.effect === 'hit' && !isImmune(kart)) strike(kart, HIT);
}

function carry(kart: Kart, mover: Mover): void {
  const { position, forward, velocity, up, shove } = kart;
  aim(ray, centreOf(centre, kart), scale(normal, up, -1), BODY.centreHeightMetres + RIDING_METRES);
  if (!castOnBox(ray, now, mover.halfSize)) return;
  addScaled(shove, shove, strideAt(stride, position), 1);
  for (const direction of [forward, velocity]) {
    strideAt(nearest, addScaled(local, position, direction, 1));
    const metres = length(direction);
    flatten(local, addScaled(local, direction, subtract(nearest, nearest, stride), 1), up);
    if (length(local) > 0) copy(direction, scale(local, normalize(local, local), metres));
  }
}

/** The movers that the kart which is now moving could touch. Only the first `count` are current. */
const near = { count: 0, movers: [] as Mover[] };

/** Lets every mover that is near a kart act on it, before the kart's own move. */
export function meetMovers(race: Race, kart: Kart, track: Track): void {
  near.count = 0;
  for (const mover of track.world.movers) {
    if (mover.effect === 'none' || !mayReach(mover, kart.position, NEAR_METRES)) continue;
    boxAt(next, mover, (race.tick + 1) * TICK_SECONDS);
    if (metresFromBox(kart.position, next, mover.halfSize) > NEAR_METRES) continue;
    near.movers[near.count++] = mover;
    boxAt(now, mover, race.tick * TICK_SECONDS);
    if (mover.effect === 'carry' && kart.mode === 'ground') carry(kart, mover);
    if (race.phase !== 'countdown' && kart.rescue.ghostTicks === 0) push(race, kart, track, mover);
  }
}

/** Shortens a ground probe to the top of any mover that `meetMovers` has just found near the kart. */
export function probeMovers(probe: Ray, race: Race): boolean {
  let isHit = false;
  for (let index = 0; index < near.count; index++) {
    const mover = near.movers[index];
    boxAt(next, mover, (race.tick + 1) * TICK_SECONDS);
    if (castOnBox(probe, next, mover.halfSize)) isHit = true;
  }
  return isHit;
}
