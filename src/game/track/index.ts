export type { Area } from './areas.ts';
export { buildTrack } from './build.ts';
export { buildMeshTrack, type MeshTrackOptions } from './build-mesh.ts';
export { measureLap, TWO_FACED_THICKNESS_METRES } from './build-route.ts';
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
export type { MeshZone } from './mesh-zones.ts';
export { mirrorTrack } from './mirror.ts';
export { findProblems, type Problem } from './problems.ts';
export { rampBorders } from './road-patches.ts';
export type { Route } from './route.ts';
export { createStationGrid, nearestOf, type StationGrid } from './station-grid.ts';
export type { Course, SplineTrack, Track } from './track.ts';
export type { WallPost } from './walls.ts';
