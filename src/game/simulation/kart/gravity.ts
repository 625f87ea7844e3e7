import { copy, type ReadonlyVector, turnTowards } from '../../../base/math/index.ts';
import { gravityAt, surfaceGravityAt, type World } from '../../world/index.ts';
import type { Kart } from '../state.ts';
import { TICK_SECONDS } from '../units.ts';

/** A quarter turn to a fixed direction takes half a second. */
const FIXED_TURN_RADIANS = Math.PI * TICK_SECONDS;
/** Gravity that follows the surface turns faster, because it must keep up with any bend. */
const SURFACE_TURN_RADIANS = 6 * TICK_SECONDS;

/**
 * Returns the direction of gravity at the kart, and sets `allTerrain` if it follows the surface.
 */
function gravityHere(kart: Kart, world: World): ReadonlyVector {
  const fixed = gravityAt(world, kart);
  kart.allTerrain = fixed === undefined;
  return fixed ?? surfaceGravityAt(world, kart, kart.mode === 'air');
}

export function turnGravity(kart: Kart, world: World): void {
  const wanted = gravityHere(kart, world);
  const { gravity } = kart;
  if (wanted.x === gravity.x && wanted.y === gravity.y && wanted.z === gravity.z) return;
  turnTowards(
    gravity,
    gravity,
    wanted,
    kart.allTerrain ? SURFACE_TURN_RADIANS : FIXED_TURN_RADIANS,
  );
}

export function resetGravity(kart: Kart, world: World): void {
  copy(kart.gravity, gravityHere(kart, world));
}
