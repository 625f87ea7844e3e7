export { isOutOfBounds } from './bounds.ts';
export { boxAround, type Candidates, createBox, createCandidates, gather } from './bvh.ts';
export {
  type Capsule,
  createCapsule,
  createContact,
  deepestContact,
  nearestOnSegments,
} from './capsule.ts';
export type { CollisionMesh } from './collision-mesh.ts';
export { createFrame, type Frame, squareUp, uprightFrame } from './frame.ts';
export { gravityAt, surfaceGravityAt } from './gravity.ts';
export { gatherNear, Neighbourhood } from './nearby.ts';
export { addStrip, addVertices, createPatch, type Patch, type PatchVertex } from './patch.ts';
export {
  copyLocation,
  createLocation,
  type Edge,
  FLIGHT_HEIGHT_METRES,
  frameAcross,
  frameAt,
  frameOf,
  isGap,
  isOnRoad,
  type Location,
  lapMetresAt,
  locate,
  onRoute,
  type Path,
  reachMetres,
  type Side,
  type Station,
  sideOf,
  stationAt,
  widestReach,
} from './path.ts';
export { aim, castAmong, castRay, createRay, createRaycast, type Ray } from './ray.ts';
export { GROUND_SURFACES, type GroundSurface, type Surface } from './surfaces.ts';
export {
  buildWorld,
  MOST_FINDS,
  SPAWN_COUNT,
  type Spawn,
  type World,
  zonesOfKind,
} from './world.ts';
export type { UnnumberedZone, Zone, ZoneEffect, ZoneOf } from './zones.ts';
