// `whirlkart/track`. Every name here is promised for good.
export { InputError } from '../base/text/index.ts';
export {
  buildMeshTrack,
  buildTrack,
  type MeshTrackOptions,
  type MeshZone,
  mirrorTrack,
  parseTrack,
  type SplineTrack,
  type Track,
  type TrackFile,
} from '../game/track/index.ts';
export { createRaycast } from '../game/world/index.ts';
