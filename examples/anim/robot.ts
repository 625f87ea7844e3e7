// A model and its clips, as a loader would give them. Their names are not the template's.
import {
  AnimationClip,
  Euler,
  Group,
  Mesh,
  MeshStandardMaterial,
  type Object3D,
  Quaternion,
  QuaternionKeyframeTrack,
  VectorKeyframeTrack,
} from 'three';
import { RoundedBoxGeometry } from 'three/addons/geometries/RoundedBoxGeometry.js';

type Triple = [number, number, number];

const PAINT = '#ff7a3c';
const STEEL = '#39406b';
const TIMES = Array.from({ length: 17 }, (_, key) => key / 16);

function part(
  parent: Object3D,
  name: string,
  joint: Triple,
  size: Triple,
  riseMetres: number,
  color: string,
): Mesh {
  const geometry = new RoundedBoxGeometry(...size, 3, 0.07).translate(0, riseMetres, 0);
  const mesh = new Mesh(geometry, new MeshStandardMaterial({ color, roughness: 0.45 }));
  mesh.name = name;
  mesh.position.set(...joint);
  mesh.castShadow = true;
  parent.add(mesh);
  return mesh;
}

export function createRobot(): Group {
  const robot = new Group();
  const body = part(robot, 'Body', [0, 0.7, 0], [0.56, 0.6, 0.38], 0.28, PAINT);
  const head = part(body, 'Head', [0, 0.6, 0], [0.62, 0.46, 0.5], 0.24, '#fff6e8');
  for (const [side, x] of Object.entries({ L: 1, R: -1 })) {
    part(head, `Eye_${side}`, [0.13 * x, 0.26, 0.24], [0.09, 0.16, 0.06], 0, STEEL);
    const arm = part(body, `Arm_${side}`, [0.38 * x, 0.48, 0], [0.16, 0.34, 0.16], -0.12, STEEL);
    part(arm, `Forearm_${side}`, [0, -0.26, 0], [0.2, 0.32, 0.2], -0.14, PAINT);
    const leg = part(body, `Thigh_${side}`, [0.15 * x, 0, 0], [0.18, 0.38, 0.18], -0.16, STEEL);
    part(leg, `Shin_${side}`, [0, -0.34, 0], [0.23, 0.38, 0.27], -0.17, PAINT);
  }
  return robot;
}

/** `pose` gives each part's angles, from a swing between -1 and 1 and the rate of that swing. */
function clip(
  name: string,
  seconds: number,
  pose: (swing: number, rate: number) => Record<string, Triple>,
  bounceMetres = 0,
): AnimationClip {
  const times = TIMES.map((share) => share * seconds);
  const angles = TIMES.map((share) => share * 2 * Math.PI);
  const poses = angles.map((angle) => pose(Math.sin(angle), Math.cos(angle)));
  const turns = Object.keys(poses[0]).map((node) => {
    const keys = poses.map((at) => new Quaternion().setFromEuler(new Euler(...at[node])).toArray());
    return new QuaternionKeyframeTrack(`${node}.quaternion`, times, keys.flat());
  });
  const heights = angles.flatMap((angle) => [0, 0.7 - bounceMetres * Math.sin(angle) ** 2, 0]);
  const bounce = bounceMetres ? [new VectorKeyframeTrack('Body.position', times, heights)] : [];
  return new AnimationClip(name, seconds, [...turns, ...bounce]);
}

const gait =
  (reach: number) =>
  (swing: number, rate: number): Record<string, Triple> => ({
    Body: [0.25 * reach ** 2, 0.15 * reach * swing, 0],
    Arm_L: [reach * swing, 0, 0.1],
    Arm_R: [-reach * swing, 0, -0.1],
    Forearm_L: [-1.3 * reach, 0, 0],
    Forearm_R: [-1.3 * reach, 0, 0],
    Thigh_L: [-reach * (swing + 0.3), 0, 0],
    Thigh_R: [reach * (swing - 0.3), 0, 0],
    Shin_L: [0.8 * reach * (1 + rate), 0, 0],
    Shin_R: [0.8 * reach * (1 - rate), 0, 0],
  });

export const CLIPS = [
  clip('Armature|Idle', 3, gait(0.05), 0.01),
  clip('Armature|Walking', 1, gait(0.45), 0.05),
  clip('Armature|Sprint', 0.55, gait(1), 0.12),
  clip('Armature|Waving', 0.5, (swing) => ({
    Arm_R: [0, 0, -2],
    Forearm_R: [0, 0, 0.5 * swing - 0.5],
  })),
  clip('Armature|Look.L', 1, () => ({ Head: [0, 0.9, 0] })),
  clip('Armature|Look.R', 1, () => ({ Head: [0, -0.9, 0] })),
];
