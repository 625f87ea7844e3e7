export { isOutOfBounds, isOutside } from './bounds.ts';
export { castOnBox, metresFromBox } from './box.ts';
export {
  type Box,
  boxAround,
  boxOfPoints,
  type Candidates,
  createBox,
  createCandidates,
  gather,
} from './bvh.ts';
export {
  type Capsule,
  createCapsule,
  createContact,
  deepestContact,
  nearestOnSegments,
} from './capsule.ts';
export {
  boundsOfMesh,
  buildCollisionMesh,
  type CollisionMesh,
  TRIANGLE_STRIDE,
} from './collision-mesh.ts';
export {
  createFrame,
  type Frame,
  fromFrame,
  squareUp,
  toFrame,
  turnDegreesOf,
  turnedFrame,
  uprightFrame,
} from './frame.ts';
export { gravityAt, surfaceGravityAt } from './gravity.ts';
export { clearances, type Flood, flood, spotNear } from './grid-search.ts';
export { dropOnGround, SKY } from './ground.ts';
export { type GroundGrid, NEIGHBOURS, surveyGround } from './ground-grid.ts';
export {
  boxAt,
  KEY_STRIDE,
  MOVER_EFFECTS,
  type Mover,
  type MoverEffect,
  mayReach,
  poseAt,
} from './movers.ts';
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
export {
  type UnnumberedZone,
  type Zone,
  type ZoneEffect,
  type ZoneOf,
  zoneContains,
} from './zones.ts';
