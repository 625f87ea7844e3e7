// Three usual first tries at a chase camera, and the one that the game uses.
import { Vector3 } from 'three';
import { type CameraView, ChaseCamera, type ReadonlyPose } from 'whirlkart/camera';

export interface Rig {
  readonly name: string;
  readonly verdict: string;
  /** Whether the kart is drawn between ticks, or where the latest tick left it. */
  readonly interpolates: boolean;
  update(pose: ReadonlyPose, seconds: number, ticks: number): CameraView;
}

function viewFrom(position: Vector3, pose: ReadonlyPose): CameraView {
  const target = new Vector3()
    .copy(pose.position)
    .addScaledVector(new Vector3().copy(pose.up), 1.6);
  return { position, target, up: new Vector3().copy(pose.up), fieldOfViewDegrees: 66 };
}

function behind(pose: ReadonlyPose, metres: number): Vector3 {
  return new Vector3()
    .copy(pose.position)
    .addScaledVector(new Vector3().copy(pose.forward), -metres)
    .addScaledVector(new Vector3().copy(pose.up), 2.8);
}

/** `shareOf` says how much of the way to its place the camera goes in a frame. */
function easingRig(shareOf: (seconds: number, ticks: number) => number): Rig['update'] {
  let position: Vector3 | undefined;
  return (pose, seconds, ticks) => {
    const wanted = behind(pose, 3.5);
    position = position?.lerp(wanted, shareOf(seconds, ticks)) ?? wanted;
    return viewFrom(position, pose);
  };
}

export function createRigs(): Rig[] {
  const chase = new ChaseCamera();
  return [
    {
      name: 'Tick follow',
      verdict:
        'The camera moves once a tick. The kart is steady, but the world stutters, since some frames get two ticks and some none.',
      interpolates: false,
      update: easingRig((_, ticks) => 1 - 0.85 ** ticks),
    },
    {
      name: 'Delayed point',
      verdict:
        'The camera eases once a frame. The world is smoother, and now the kart shakes against it.',
      interpolates: false,
      update: easingRig((seconds) => 1 - Math.exp(-10 * seconds)),
    },
    {
      name: 'Rigid attachment',
      verdict:
        'The camera is bolted to the kart. The kart cannot shake, so every tick and bump goes into the world.',
      interpolates: false,
      update: (pose) => viewFrom(behind(pose, 6), pose),
    },
    {
      name: 'Final rig',
      verdict:
        'Kart and camera share one pose between two ticks, and the springs are exact for any frame length.',
      interpolates: true,
      update: (pose, seconds) => chase.update(pose, seconds),
    },
  ];
}
