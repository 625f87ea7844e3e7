// `whirlkart/camera`. Every name here is promised for good.
export {
  CameraDirector,
  type CameraView,
  ChaseCamera,
  type ChaseHints,
  type ChaseOptions,
  copyPose,
  createPose,
  type DirectorOptions,
  interpolatePose,
  type Pose,
  type ReadonlyPose,
  type ShotName,
} from '../kit/camera/index.ts';
