export { type Area, areaContains, buildArea } from './areas.ts';
export { buildTrack } from './build.ts';
export { buildRoutes } from './build-course.ts';
export { buildMeshTrack, type MeshTrackOptions } from './build-mesh.ts';
export { measureLap, TWO_FACED_THICKNESS_METRES } from './build-route.ts';
export { stationsBetween } from './features.ts';
export {
  DEFAULT_THEME,
  type Feature,
  formatTrack,
  meshHashesOf,
  NOT_A_TRACK,
  parseTrack,
  TRACK,
  TRACK_KINDS,
  type TrackDefinition,
  type TrackFile,
  type TrackKind,
  validateTrack,
} from './format.ts';
export { TRACK_LIMITS, type Triple } from './format-parts.ts';
export { GRID_METRES, STAGE_END_METRES } from './grid.ts';
export { GUESSED, type Level, levelPatches, openLevel, type PartUse, useOf } from './level.ts';
export * from './mesh/mesh.ts';
export { checkMeshFile, decodeMesh, digestOf, encodeMesh } from './mesh/mesh-file.ts';
export type { MeshZone } from './mesh-zones.ts';
export { mirrorTrack } from './mirror.ts';
export type { Navigation } from './navigation.ts';
export { findProblems, type Problem } from './problems.ts';
export {
  contactOf,
  isPropName,
  PROP_LIBRARY,
  PROP_NAMES,
  type PropContact,
  type PropName,
} from './prop-library.ts';
export type { Prop } from './props.ts';
export { rampBorders } from './road-patches.ts';
export type { Obstacle, Route } from './route.ts';
export { boundsOf, isReflected, type MeshModel, type Model, type Shape } from './shape.ts';
export { standingPlace } from './standing-place.ts';
export { createStationGrid, nearestOf, type StationGrid } from './station-grid.ts';
export { type Course, hasCourse, type SplineTrack, type Track, withCourse } from './track.ts';
export type { WallPost } from './walls.ts';
export {
  type LevelDefinition,
  MOST_NAME_LENGTH,
  type MoverDefinition,
  PART_ROLES,
  type PartRole,
  type PropDefinition,
  type PropRowDefinition,
  type SpawnDefinition,
  type ZoneDefinition,
} from './world-format.ts';
