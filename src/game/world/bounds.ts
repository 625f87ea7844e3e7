import { along, set, vector } from '../../base/math/index.ts';
import type { Body } from './gravity.ts';
import { reachMetres } from './path.ts';
import type { World } from './world.ts';

const MAX_DEPTH_METRES = 7;
/** Inside a tube there is less room to fall, so the depth is at most this share of its radius. */
const MAX_DEPTH_SHARE_OF_TUBE = 0.3;
const MAX_METRES_FROM_ROAD = 40;

const lowest = vector();

function isBelowAllGround({ collision }: World, { position, gravity }: Body): boolean {
  const bounds = collision.bvh.nodeBounds;
  set(
    lowest,
    bounds[gravity.x > 0 ? 3 : 0],
    bounds[gravity.y > 0 ? 4 : 1],
    bounds[gravity.z > 0 ? 5 : 2],
  );
  return along(position, lowest, gravity) > MAX_DEPTH_METRES;
}

/** Whether a body is outside the box that the world's maker has set, if there is one. */
export function isOutside({ bounds }: World, { position: { x, y, z } }: Body): boolean {
  if (!bounds) return false;
  const { min, max } = bounds;
  // What goes up comes down again.
  return x < min.x || x > max.x || z < min.z || z > max.z || y < min.y;
}

/**
 * Whether a falling body has left the world. A high jump also takes a kart far from the road, so
 * that counts only once it has been in the air for long.
 */
export function isOutOfBounds(world: World, body: Body, isLongInAir: boolean): boolean {
  if (world.roads.length === 0) return isBelowAllGround(world, body);
  const { route, station, leftMetres, heightMetres } = body.location;
  // When the road is a wall or a ceiling, a fall from it goes sideways or upwards in the road's
  // terms.
  const here = world.roads[route].stations[station];
  const besideMetres = Math.abs(leftMetres) - reachMetres(here, leftMetres);
  const isFarOff = Math.max(besideMetres, heightMetres) > MAX_METRES_FROM_ROAD;
  const isInsideTube = here.bend > 0 && -heightMetres * here.bend > MAX_DEPTH_SHARE_OF_TUBE;
  return (isFarOff && isLongInAir) || isInsideTube || heightMetres < -MAX_DEPTH_METRES;
}
