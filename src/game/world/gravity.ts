import {
  addScaled,
  clamp,
  dot,
  type ReadonlyVector,
  scale,
  vector,
} from '../../base/math/index.ts';
import { createFrame } from './frame.ts';
import { frameAt, type Location } from './path.ts';
import { aim, castRay, createRay } from './ray.ts';
import type { World } from './world.ts';
import { zoneContains } from './zones.ts';

/**
 * Zones are tested at this height above the wheels. A zone's floor lies on the ground, so the
 * wheels themselves would flicker in and out of it.
 */
const SENSOR_HEIGHT_METRES = 0.5;

/** A body in the air over a mesh falls towards a face that is this near, and within 45° of level. */
const NEAR_FACE = { metres: 1.2, cosine: 0.7 } as const;

/** What the world needs to know of a kart, or of anything else that falls. */
export interface Body {
  readonly position: ReadonlyVector;
  readonly up: ReadonlyVector;
  readonly location: Location;
  /** The direction in which the body is falling now. */
  readonly gravity: ReadonlyVector;
}

const frame = createFrame();
const down = vector();
const sensor = vector();
const ray = createRay();

/**
 * Which way is down at a body's place, or nothing where gravity follows the surface. It depends
 * only on where the body is, so reversing or being rescued cannot leave it wrong. Of zones that
 * overlap, the last one counts.
 */
export function gravityAt(world: World, body: Body): ReadonlyVector | undefined {
  for (let index = world.gravityZones.length - 1; index >= 0; index--) {
    const zone = world.gravityZones[index];
    addScaled(sensor, body.position, body.up, SENSOR_HEIGHT_METRES);
    if (zoneContains(zone, sensor)) return zone.down;
  }
  if (world.roads.length === 0) return world.gravity;
  return world.roads[body.location.route].stations[body.location.station].gravity;
}

function airborneGravity({ collision }: World, body: Body): ReadonlyVector {
  addScaled(sensor, body.position, body.up, SENSOR_HEIGHT_METRES);
  aim(ray, sensor, body.gravity, SENSOR_HEIGHT_METRES + NEAR_FACE.metres);
  const isNear = castRay(ray, collision) && -dot(ray.normal, body.gravity) > NEAR_FACE.cosine;
  return isNear ? scale(down, ray.normal, -1) : body.gravity;
}

/** Which way is down where gravity follows the surface. The vector is reused by the next call. */
export function surfaceGravityAt(world: World, body: Body, isAirborne: boolean): ReadonlyVector {
  if (world.roads.length === 0)
    return isAirborne ? airborneGravity(world, body) : scale(down, body.up, -1);
  // A road's shape is used and not its triangles, so past an edge, down stays as it was at the edge.
  const { route, station, metres, leftMetres } = body.location;
  const road = world.roads[route];
  const { halfWidthMetres, bend } = road.stations[station];
  // Round a tube it goes on turning, or a kart that left an edge would swing about that edge.
  frameAt(
    frame,
    road,
    metres,
    bend > 0 ? leftMetres : clamp(leftMetres, -halfWidthMetres, halfWidthMetres),
  );
  return scale(down, frame.up, -1);
}
