// `whirlkart/track`. Every name here is promised for good.
export { InputError } from '../base/text/index.ts';
export {
  buildMeshTrack,
  buildTrack,
  createRaycast,
  type MeshTrackOptions,
  parseTrack,
  type Track,
  type TrackFile,
} from '../game/track/index.ts';
