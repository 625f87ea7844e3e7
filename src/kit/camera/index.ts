// Cameras for a vehicle, which need no renderer. `ChaseCamera` follows it, and `CameraDirector`
// blends between that and other shots.
export { ChaseCamera, type ChaseHints, type ChaseOptions } from './chase.ts';
export { keepClear } from './clearance.ts';
export { CameraDirector, type DirectorOptions } from './director.ts';
export { copyPose, createPose, interpolatePose, type Pose, type ReadonlyPose } from './pose.ts';
export type { ShotName } from './shots.ts';
export { TickPoses } from './tick-poses.ts';
export { fieldOfViewFor, uprightShare } from './upright.ts';
export type { CameraView } from './view.ts';
