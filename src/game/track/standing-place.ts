import { type CollisionMesh, dropOnGround, type Frame, frameAt } from '../world/index.ts';
import type { Route } from './route.ts';

const LEVEL_REACH = { aboveMetres: 1.5, belowMetres: 2 } as const;

/**
 * Finds where a kart is set down on a route. A level's ground may lie over or under its course, or be
 * missing at one side. Only the middle is known to be on it.
 */
export function standingPlace(
  out: Frame,
  route: Route,
  metres: number,
  leftMetres: number,
  ground: CollisionMesh,
): Frame {
  const { position, up } = frameAt(out, route, metres, leftMetres);
  if (!route.isOverLevel || dropOnGround(position, ground, LEVEL_REACH, up)) return out;
  return frameAt(out, route, metres, 0);
}
