// `whirlkart/track`. Every name here is promised for good.
export { InputError } from '../base/text/index.ts';
export {
  buildMeshTrack,
  buildTrack,
  decodeMesh,
  type Mesh,
  type MeshTrackOptions,
  type MeshZone,
  meshHashesOf,
  mirrorTrack,
  parseTrack,
  type SplineTrack,
  type Track,
  type TrackFile,
  withCourse,
} from '../game/track/index.ts';
export { createRaycast } from '../game/world/index.ts';
