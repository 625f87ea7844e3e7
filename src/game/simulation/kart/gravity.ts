import {
  add,
  addScaled,
  along,
  copy,
  dot,
  length,
  type ReadonlyVector,
  turnTowards,
  type Vector,
  vector,
} from '../../../base/math/index.ts';
import { gravityAt, surfaceGravityAt, type World } from '../../world/index.ts';
import type { Kart } from '../state.ts';
import { TICK_SECONDS } from '../units.ts';

/** A quarter turn to a fixed direction takes half a second. */
const FIXED_TURN_RADIANS = Math.PI * TICK_SECONDS;
/** Gravity that follows the surface turns faster, so that it keeps up round a tube this thin. */
const SURFACE_TURN_RADIANS = 6 * TICK_SECONDS;
const THINNEST_RADIUS_METRES = 2;

const before = vector();
const halfway = vector();

/**
 * Returns the direction of gravity at the kart, and sets `allTerrain` if it follows the surface.
 */
function gravityHere(kart: Kart, world: World): ReadonlyVector {
  const fixed = gravityAt(world, kart);
  kart.allTerrain = fixed === undefined;
  return fixed ?? surfaceGravityAt(world, kart, kart.mode === 'air');
}

/** Turns a vector by the rotation that took gravity from `before` to `after`. */
function turnWithGravity(out: Vector, after: ReadonlyVector): void {
  const downward = dot(out, before);
  add(halfway, before, after);
  addScaled(out, out, halfway, -dot(out, halfway) / (1 + dot(before, after)));
  addScaled(out, out, after, 2 * downward);
}

/** A jump over a gap keeps its own arc, whatever line the missing road takes, unless that is a tube. */
function isOverSurface({ location }: Kart, { roads }: World): boolean {
  const station = roads[location.route]?.stations[location.station];
  return !station || station.solid || station.bend > 0;
}

/**
 * A surface that curves away drops faster than a kart can fall, which would put the kart in orbit.
 * So a kart in the air curves with it, and lands just as it would on level ground.
 */
function curveWithSurface(kart: Kart, world: World): void {
  const { gravity, velocity } = kart;
  if (along(gravity, before, velocity) >= 0 || !isOverSurface(kart, world)) return;
  turnWithGravity(velocity, gravity);
  turnWithGravity(kart.forward, gravity);
  turnWithGravity(kart.up, gravity);
}

export function turnGravity(kart: Kart, world: World): void {
  const wasAllTerrain = kart.allTerrain;
  const wanted = gravityHere(kart, world);
  const { gravity } = kart;
  if (wanted.x === gravity.x && wanted.y === gravity.y && wanted.z === gravity.z) return;
  if (!kart.allTerrain || !wasAllTerrain) {
    turnTowards(gravity, gravity, wanted, FIXED_TURN_RADIANS * kart.speedScale);
    return;
  }
  const roundTubeRadians = (length(kart.velocity) * TICK_SECONDS) / THINNEST_RADIUS_METRES;
  copy(before, gravity);
  turnTowards(gravity, gravity, wanted, Math.max(SURFACE_TURN_RADIANS, roundTubeRadians));
  if (kart.mode === 'air') curveWithSurface(kart, world);
}

export function resetGravity(kart: Kart, world: World): void {
  copy(kart.gravity, gravityHere(kart, world));
}
