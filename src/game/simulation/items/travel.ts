// Hazards have no gravity. They take their up direction from whatever they are over, so they cross
// a wall, a ceiling and a flight path as they cross a road.
import {
  addScaled,
  clamp,
  copy,
  distance,
  dot,
  flatten,
  length,
  moveTowards,
  normalize,
  type ReadonlyVector,
  scale,
  set,
  subtract,
  vector,
  wrapSigned,
} from '../../../base/math/index.ts';
import type { Course, Route, Track } from '../../track/index.ts';
import type { CollisionMesh } from '../../world/index.ts';
import {
  aim,
  castRay,
  copyLocation,
  createFrame,
  createRay,
  FLIGHT_HEIGHT_METRES,
  frameOf,
  isOnRoad,
  lapMetresAt,
  locate,
  onRoute,
  reachMetres,
  stationAt,
} from '../../world/index.ts';
import { centreOf } from '../kart/body.ts';
import { MIN_GROUND_COSINE } from '../kart/ground.ts';
import type { Hazard, Kart } from '../state.ts';
import { TICK_SECONDS, ticksIn } from '../units.ts';
import { SEEKER_WARNING_TICKS } from './threat.ts';

/** How far a hazard's centre is above the ground. */
export const HAZARD_HOVER_METRES = 0.6;
const SHOT_DROP_METRES = 2;
/** Where there is no ground, a hazard moves this far each tick towards the height of its path. */
const HEIGHT_STEP_METRES = 14 * TICK_SECONDS;
/** A seeker leaves the road and flies straight at a target that is this near along the lap. */
const HOMING_METRES = 16;
const SEEKER_SIDEWAYS_METRES = 10 * TICK_SECONDS;
/** Until it may strike, a seeker stays this far from its target for each tick that is left. */
const SEEKER_WAITING_METRES = 6 * TICK_SECONDS;
export const THROW_TICKS = ticksIn(0.8);
/** A thrown trap stays below the top of a wall, so it cannot be thrown off the track. */
const THROW_HEIGHT_METRES = 1.7;

const ray = createRay();
const frame = createFrame();
const down = vector();
const goal = vector();

function levelWith(hazard: Hazard, up: ReadonlyVector): void {
  copy(hazard.up, up);
  normalize(hazard.forward, flatten(hazard.forward, hazard.forward, up));
  scale(hazard.velocity, hazard.forward, length(hazard.velocity));
}

/** Puts a hazard at its location on the route, one step nearer to the height of the karts there. */
function hover(hazard: Hazard, route: Route, stepMetres: number): void {
  const { location } = hazard;
  const heightMetres =
    HAZARD_HOVER_METRES + (route.stations[location.station].flight ? FLIGHT_HEIGHT_METRES : 0);
  location.heightMetres = moveTowards(location.heightMetres, heightMetres, stepMetres);
  frameOf(frame, route, location);
  addScaled(hazard.position, frame.position, frame.up, location.heightMetres);
}

function takeRouteOfGround(
  hazard: Hazard,
  { routes }: Course,
  collision: CollisionMesh,
  triangle: number,
): void {
  const { location } = hazard;
  const station = collision.stations[triangle];
  if (station < 0 || isOnRoad(routes[location.route], location, SHOT_DROP_METRES)) return;
  location.station = station;
  locate(location, routes[collision.patches[triangle].owner], hazard.position);
}

/**
 * Rests a hazard on the ground below, or on the path over a gap. Returns false if there is neither.
 */
export function settle(hazard: Hazard, track: Track, maxDropMetres: number): boolean {
  const { position, location } = hazard;
  const route = track.course?.routes[location.route];
  if (route) locate(location, route, position);
  const station = route?.stations[location.station];
  const isOverPath =
    station?.solid === false &&
    Math.abs(location.leftMetres) < reachMetres(station, location.leftMetres);
  if (route && isOverPath) {
    hover(hazard, route, maxDropMetres > SHOT_DROP_METRES ? maxDropMetres : HEIGHT_STEP_METRES);
    levelWith(hazard, frame.up);
    return true;
  }
  // The ray reaches twice the drop, so that a shot off a ramp sinks to the road and does not
  // vanish.
  aim(ray, position, scale(down, hazard.up, -1), HAZARD_HOVER_METRES + 2 * maxDropMetres);
  if (!castRay(ray, track.world.collision) || dot(ray.normal, hazard.up) < MIN_GROUND_COSINE)
    return false;
  addScaled(position, position, down, ray.metres - HAZARD_HOVER_METRES);
  levelWith(hazard, ray.normal);
  if (track.course) takeRouteOfGround(hazard, track.course, track.world.collision, ray.triangle);
  return true;
}

/**
 * Moves a shot straight ahead over the ground, and bounces it off walls. Returns false once the
 * shot is spent.
 */
export function moveShot(hazard: Hazard, track: Track): boolean {
  const { position, forward, up } = hazard;
  const strideMetres = length(hazard.velocity) * TICK_SECONDS;
  aim(ray, position, forward, strideMetres + hazard.radiusMetres);
  if (castRay(ray, track.world.collision) && dot(ray.normal, up) < MIN_GROUND_COSINE) {
    if (hazard.bouncesLeft-- === 0) return false;
    addScaled(forward, forward, ray.normal, -2 * dot(forward, ray.normal));
  } else {
    addScaled(position, position, forward, strideMetres);
  }
  return settle(hazard, track, SHOT_DROP_METRES);
}

function throwHeightMetres({ airTicks }: Hazard): number {
  const share = airTicks / THROW_TICKS;
  return 4 * THROW_HEIGHT_METRES * share * (1 - share);
}

/**
 * Moves a thrown trap as a shot, lifted into an arc. It drops at a wall or at the edge of the road.
 * Returns false if it has no ground to drop on.
 */
export function moveThrownTrap(hazard: Hazard, track: Track): boolean {
  const { position, velocity, up } = hazard;
  copy(goal, addScaled(position, position, up, -throwHeightMetres(hazard)));
  hazard.airTicks--;
  if (!moveShot(hazard, track) || hazard.airTicks === 0) {
    hazard.bouncesLeft = 0;
    set(velocity, 0, 0, 0);
    copy(position, goal);
    if (!settle(hazard, track, SHOT_DROP_METRES)) return false;
  }
  addScaled(position, position, up, throwHeightMetres(hazard));
  return true;
}

/**
 * Moves a seeker's location along the road, and returns the route that it is then on. At a fork it
 * follows its target, and at the end of a branch it rejoins the main road.
 */
function advanceAlongRoad(
  hazard: Hazard,
  target: Kart | undefined,
  course: Course,
  strideMetres: number,
): Route {
  const { location } = hazard;
  let route = course.routes[location.route];
  let metres = location.metres + strideMetres;
  const wanted = course.routes[target?.location.route ?? 0];
  const pastForkMetres = wrapSigned(metres - wanted.lapFromMetres, course.lengthMetres);
  if (route.index > 0 && metres >= route.lengthMetres) {
    metres += route.lapToMetres - route.lengthMetres;
    route = course.routes[0];
  } else if (
    route.index === 0 &&
    wanted.index > 0 &&
    pastForkMetres >= 0 &&
    pastForkMetres <= strideMetres
  ) {
    metres = pastForkMetres;
    route = wanted;
  }
  location.route = route.index;
  location.metres = onRoute(route, metres);
  location.station = stationAt(route, metres).index;
  return route;
}

function homeIn(hazard: Hazard, target: Kart, strideMetres: number): void {
  const { position, forward } = hazard;
  const metres = distance(centreOf(goal, target), position);
  if (metres > 0) normalize(forward, subtract(forward, goal, position));
  const waitingMetres = Math.max(0, SEEKER_WARNING_TICKS - hazard.ageTicks) * SEEKER_WAITING_METRES;
  addScaled(position, position, forward, clamp(metres - waitingMetres, 0, strideMetres));
  copy(hazard.up, target.up);
  copyLocation(hazard.location, target.location);
}

/**
 * Moves a seeker along the road until its target is near, and then straight at the target. With
 * neither a course nor a target, it moves as a shot. Returns false once it is spent.
 */
export function moveSeeker(hazard: Hazard, target: Kart | undefined, track: Track): boolean {
  const { course } = track;
  if (!course && !target) return moveShot(hazard, track);
  const { location } = hazard;
  const speed = length(hazard.velocity);
  const lapMetres = course ? lapMetresAt(course.routes[location.route], location.metres) : 0;
  const gapMetres =
    target && course ? wrapSigned(target.progress.metres - lapMetres, course.lengthMetres) : 0;
  if (target && Math.abs(gapMetres) < HOMING_METRES) {
    if (target.mode === 'rescue') return false;
    homeIn(hazard, target, speed * TICK_SECONDS);
  } else if (course) {
    const route = advanceAlongRoad(hazard, target, course, speed * TICK_SECONDS);
    const { halfWidthMetres } = route.stations[location.station];
    const wantedMetres = clamp(
      (target?.location ?? location).leftMetres,
      -halfWidthMetres,
      halfWidthMetres,
    );
    location.leftMetres = moveTowards(location.leftMetres, wantedMetres, SEEKER_SIDEWAYS_METRES);
    hover(hazard, route, HEIGHT_STEP_METRES);
    copy(hazard.forward, frame.forward);
    copy(hazard.up, frame.up);
  }
  scale(hazard.velocity, hazard.forward, speed);
  return true;
}
