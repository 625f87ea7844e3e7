import {
  addScaled,
  dot,
  flatten,
  length,
  normalize,
  type ReadonlyVector,
  scale,
  set,
  vector,
} from '../../../base/math/index.ts';
import type { Track } from '../../track/index.ts';
import {
  type CollisionMesh,
  castAmong,
  createCandidates,
  createCapsule,
  createContact,
  createRay,
  deepestContact,
  Neighbourhood,
} from '../../world/index.ts';
import type { Kart, Race } from '../state.ts';
import { BODY } from '../tuning.ts';
import { TICK_SECONDS } from '../units.ts';
import { capsuleOf, centreOf } from './body.ts';
import { ADHESION_METRES, canStandOn, followGround, land, MIN_GROUND_COSINE } from './ground.ts';
import { meetMovers } from './movers.ts';
import { hitWall } from './wall.ts';

/** A stride is shorter than the capsule's radius, so the capsule touches everything on its way. */
const MAX_STRIDE_METRES = 0.65;
const MAX_CONTACTS = 3;
/** The kart's centre stops this far short of any surface. */
const SKIN_METRES = 0.05;
/** The distance from the kart's centre to the tip of a ground probe. */
const REACH_METRES = Math.sqrt(
  BODY.probeAheadMetres * BODY.probeAheadMetres +
    BODY.probeAsideMetres * BODY.probeAsideMetres +
    (BODY.centreHeightMetres + ADHESION_METRES) * (BODY.centreHeightMetres + ADHESION_METRES),
);

const neighbourhoods = new WeakMap<Kart, Neighbourhood>();
const nearby = createCandidates();
const capsule = createCapsule(BODY.radiusMetres);
const contact = createContact();
const ray = createRay();
const stride = vector();
const destination = vector();
const wallNormal = vector();

/**
 * Moves a kart, but stops its centre short of any surface on the way. Strides and push-outs both
 * use this, so neither speed nor a squeeze can take a kart through a surface.
 */
function advance(kart: Kart, mesh: CollisionMesh, displacement: ReadonlyVector): void {
  centreOf(ray.origin, kart);
  normalize(ray.direction, displacement);
  ray.metres = length(displacement) + SKIN_METRES;
  castAmong(ray, mesh, nearby);
  addScaled(kart.position, kart.position, ray.direction, Math.max(0, ray.metres - SKIN_METRES));
}

function resolveContact(race: Race, kart: Kart, track: Track): void {
  const { collision: mesh } = track.world;
  const { normal, triangle } = contact;
  const isWall = mesh.patches[triangle].surface === 'wall';
  const isUpright = Math.abs(dot(normal, kart.up)) < MIN_GROUND_COSINE;
  if (isWall || (kart.mode === 'ground' && isUpright)) {
    // Walls push only sideways, so a kart can neither climb one nor perch on its top.
    normalize(wallNormal, flatten(wallNormal, normal, kart.up));
    if (length(wallNormal) === 0) scale(wallNormal, kart.forward, -1);
    advance(kart, mesh, scale(stride, wallNormal, contact.depthMetres));
    hitWall(race, kart, track, wallNormal);
    return;
  }
  advance(kart, mesh, scale(stride, normal, contact.depthMetres));
  if (dot(kart.velocity, normal) >= 0) return;
  if (!canStandOn(kart, normal)) flatten(kart.velocity, kart.velocity, normal);
  else if (kart.mode === 'air') land(race, kart, mesh, triangle, normal);
}

function neighbourhoodOf(kart: Kart): Neighbourhood {
  const known = neighbourhoods.get(kart);
  if (known) return known;
  const made = new Neighbourhood(REACH_METRES);
  neighbourhoods.set(kart, made);
  return made;
}

function countStrides({ velocity, shove }: Kart): number {
  addScaled(stride, shove, velocity, TICK_SECONDS);
  return Math.max(1, Math.ceil(Math.sqrt(dot(stride, stride)) / MAX_STRIDE_METRES));
}

/**
 * Moves a kart along its velocity for one tick, bounces it off walls, and rests it on the ground.
 */
export function moveKart(race: Race, kart: Kart, track: Track): void {
  const { collision: mesh } = track.world;
  if (track.world.movers.length > 0) meetMovers(race, kart, track);
  const neighbourhood = neighbourhoodOf(kart);
  const strides = countStrides(kart);
  for (let taken = 0; taken < strides; taken++) {
    scale(stride, addScaled(stride, kart.shove, kart.velocity, TICK_SECONDS), 1 / strides);
    addScaled(destination, centreOf(destination, kart), stride, 1);
    neighbourhood.gather(nearby, mesh, destination, stride);
    advance(kart, mesh, stride);
    for (let resolved = 0; resolved < MAX_CONTACTS; resolved++) {
      if (!deepestContact(contact, capsuleOf(capsule, kart), mesh, nearby)) break;
      resolveContact(race, kart, track);
    }
  }
  set(kart.shove, 0, 0, 0);
  followGround(race, kart, track.world, nearby);
}
