import {
  add,
  addScaled,
  along,
  cross,
  distanceSquared,
  dot,
  flatten,
  length,
  mix,
  normalize,
  type ReadonlyVector,
  scale,
  set,
  subtract,
  turnTowards,
  vector,
} from '../../../base/math/index.ts';
import {
  type Candidates,
  type CollisionMesh,
  castAmong,
  createPatch,
  createRay,
  type Patch,
  type World,
} from '../../world/index.ts';
import { emit } from '../events.ts';
import type { Kart, Race } from '../state.ts';
import { BODY, SURFACES } from '../tuning.ts';
import { TICK_SECONDS, ticksIn } from '../units.ts';
import { probeOrigin, tiltTo } from './body.ts';
import { probeMovers } from './movers.ts';

/** How far below the wheels the ground still holds a kart. A ramp lets go almost at once. */
export const ADHESION_METRES = 0.4;
const RAMP_ADHESION_METRES = 0.15;
/** The sharpest change of direction that adhesion makes. Over a sharper crest the kart flies. */
const ADHESION_METRES_PER_SECOND_SQUARED = 48;
const ALL_TERRAIN_ADHESION_METRES_PER_SECOND_SQUARED = 260;
const MAX_PULL_METRES = 0.05;
/**
 * These shares of an error in tilt and in height are removed each tick, which acts as suspension.
 */
const TILT_EASING = 0.3;
const ALL_TERRAIN_TILT_EASING = 0.6;
const HEIGHT_EASING = 0.25;
const MAX_SQUAT_METRES = 0.12;
/**
 * A face is ground if it is within 53° of the kart's up and 70° of level. These are the cosines.
 */
export const MIN_GROUND_COSINE = 0.6;
const MIN_LEVEL_COSINE = 0.34;
const MAX_HOP_TICKS = ticksIn(0.4);

const ray = createRay();
const hits = [vector(), vector(), vector(), vector()];
const ground = { point: vector(), normal: vector(), triangle: -1 };
const diagonal = vector();
const otherDiagonal = vector();
const easedUp = vector();

/** The top of a mover has no triangle, and drives as a road does. */
const DECK = createPatch('mesh', 'road', -1);
const patchOf = (mesh: CollisionMesh, triangle: number): Patch =>
  triangle < 0 ? DECK : mesh.patches[triangle];

export function canStandOn(kart: Kart, normal: ReadonlyVector): boolean {
  return dot(normal, kart.up) > MIN_GROUND_COSINE && dot(normal, kart.gravity) < -MIN_LEVEL_COSINE;
}

/**
 * Ranks a surface. A kart with wheels on two surfaces gets the better: a ramp, or else the faster.
 */
function surfaceRank({ surface }: Patch): number {
  return surface === 'ramp' ? 2 : SURFACES[surface].topSpeedShare;
}

/** Fits `ground` to what the four probes find, which averages out a seam or a bump under one. */
function probe(
  race: Race,
  kart: Kart,
  world: World,
  nearby: Candidates,
  belowMetres: number,
): boolean {
  const { collision: mesh } = world;
  let count = 0;
  set(ground.point, 0, 0, 0);
  set(ground.normal, 0, 0, 0);
  scale(ray.direction, kart.up, -1);
  for (let index = 0; index < hits.length; index++) {
    probeOrigin(ray.origin, kart, index);
    ray.metres = BODY.centreHeightMetres + belowMetres;
    const isOnMesh = castAmong(ray, mesh, nearby);
    const isOnMover = world.movers.length > 0 && probeMovers(ray, race);
    if (!isOnMesh && !isOnMover) continue;
    const patch = patchOf(mesh, ray.triangle);
    if (patch.surface === 'wall' || !canStandOn(kart, ray.normal)) continue;
    add(ground.point, ground.point, addScaled(hits[index], ray.origin, ray.direction, ray.metres));
    add(ground.normal, ground.normal, ray.normal);
    const best = count === 0 ? undefined : patchOf(mesh, ground.triangle);
    if (!best || (patch !== best && surfaceRank(patch) > surfaceRank(best)))
      ground.triangle = ray.triangle;
    count++;
  }
  if (count === 0) return false;
  scale(ground.point, ground.point, 1 / count);
  if (count === hits.length) {
    subtract(diagonal, hits[1], hits[2]);
    cross(ground.normal, diagonal, subtract(otherDiagonal, hits[0], hits[3]));
  }
  normalize(ground.normal, ground.normal);
  return true;
}

function standOn(kart: Kart, mesh: CollisionMesh, triangle: number): void {
  kart.groundTriangle = triangle;
  kart.surface = patchOf(mesh, triangle).surface;
}

export function land(
  race: Race,
  kart: Kart,
  mesh: CollisionMesh,
  triangle: number,
  normal: ReadonlyVector,
): void {
  if (!kart.drift.hopping) {
    emit(race, kart, { type: 'land', metresPerSecond: -dot(kart.velocity, normal) });
  }
  kart.mode = 'ground';
  kart.airTicks = 0;
  kart.drift.hopping = false;
  standOn(kart, mesh, triangle);
  tiltTo(kart, normal);
  flatten(kart.velocity, kart.velocity, normal);
}

/** Sets `easedUp` a step nearer to the ground's normal, as far as adhesion can turn the kart. */
function easeTilt(kart: Kart): void {
  const { up, allTerrain, speedScale } = kart;
  normalize(
    easedUp,
    mix(easedUp, up, ground.normal, allTerrain ? ALL_TERRAIN_TILT_EASING : TILT_EASING),
  );
  const adhesion = allTerrain
    ? ALL_TERRAIN_ADHESION_METRES_PER_SECOND_SQUARED
    : ADHESION_METRES_PER_SECOND_SQUARED;
  const maxRadians =
    (adhesion * speedScale * speedScale * TICK_SECONDS) / Math.max(length(kart.velocity), 4);
  if (distanceSquared(up, easedUp) <= maxRadians * maxRadians) return;
  const isPressedIn = along(kart.position, ground.point, ground.normal) < -MAX_SQUAT_METRES * 0.75;
  if (!isPressedIn) turnTowards(easedUp, up, easedUp, maxRadians);
}

/** Turns the velocity with the kart at no loss of speed, so a climb never stalls it. */
function levelVelocity({ velocity, up }: Kart): void {
  const speed = length(velocity);
  scale(velocity, normalize(velocity, flatten(velocity, velocity, up)), speed);
}

function easeHeight({ position, up }: Kart): void {
  const height = along(position, ground.point, ground.normal);
  addScaled(
    position,
    position,
    up,
    -Math.min(height * HEIGHT_EASING, MAX_PULL_METRES, height + MAX_SQUAT_METRES),
  );
}

/** Holds a kart on the ground, lets it go, or lands it. */
export function followGround(race: Race, kart: Kart, world: World, nearby: Candidates): void {
  const { collision: mesh } = world;
  if (kart.mode === 'air') {
    if (++kart.airTicks > MAX_HOP_TICKS) kart.drift.hopping = false;
    if (!probe(race, kart, world, nearby, 0) || dot(kart.velocity, ground.normal) > 0) return;
    land(race, kart, mesh, ground.triangle, ground.normal);
  }
  const belowMetres = kart.surface === 'ramp' ? RAMP_ADHESION_METRES : ADHESION_METRES;
  if (!probe(race, kart, world, nearby, belowMetres)) {
    kart.mode = 'air';
    return;
  }
  standOn(kart, mesh, ground.triangle);
  easeTilt(kart);
  tiltTo(kart, easedUp);
  levelVelocity(kart);
  easeHeight(kart);
}
