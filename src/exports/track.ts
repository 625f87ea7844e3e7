// `whirlkart/track`. Every name here is promised for good.
export { InputError } from '../text/index.ts';
export {
  buildMeshTrack,
  buildTrack,
  createRaycast,
  type MeshTrackOptions,
  parseTrack,
  type Track,
  type TrackFile,
} from '../track/index.ts';
