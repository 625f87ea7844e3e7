export type { Area } from './areas.ts';
export { buildMeshTrack, buildTrack, type MeshTrackOptions, type Track } from './build.ts';
export { measureLap, TWO_FACED_THICKNESS_METRES } from './build-route.ts';
export { boxAround, type Candidates, createBox, createCandidates, gather } from './bvh.ts';
export {
  type Capsule,
  createCapsule,
  createContact,
  deepestContact,
  nearestOnSegments,
} from './capsule.ts';
export type { CollisionMesh } from './collision-mesh.ts';
export { stationsBetween } from './features.ts';
export {
  type Feature,
  formatTrack,
  NOT_A_TRACK,
  parseTrack,
  THEME_NAMES,
  TRACK,
  TRACK_LIMITS,
  type TrackDefinition,
  type TrackFile,
  validateTrack,
} from './format.ts';
export { gatherNear, Neighbourhood } from './nearby.ts';
export type { Patch } from './patch.ts';
export { findProblems, type Problem } from './problems.ts';
export { aim, castAmong, castRay, createRay, createRaycast, type Ray } from './ray.ts';
export { rampBorders } from './road-patches.ts';
export {
  copyLocation,
  createFrame,
  createLocation,
  FLIGHT_HEIGHT_METRES,
  type Frame,
  frameAcross,
  frameAt,
  frameOf,
  isGap,
  isOnRoad,
  type Location,
  lapMetresAt,
  locate,
  onRoute,
  type Route,
  reachMetres,
  type Station,
  sideOf,
  stationAt,
  widestReach,
} from './route.ts';
export { createStationGrid, nearestOf, type StationGrid } from './station-grid.ts';
export type { GroundSurface, Surface } from './surfaces.ts';
export type { WallPost } from './walls.ts';
export type { Zone } from './zones.ts';
