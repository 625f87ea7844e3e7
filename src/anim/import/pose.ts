// Posing a model: its nodes hold the pose, which can be saved and put back.
import type { Animation, AnimationSampler, mat4, Node, vec3, vec4 } from '@gltf-transform/core';
import type { TrackPath } from './clip-writer.ts';
import {
  cross,
  directionBy,
  dot,
  IDENTITY,
  isMirrored,
  minus,
  placeOf,
  turnAbout,
  turnAfter,
  undoing,
  unit,
  unitTurn,
} from './space.ts';

export interface Transform {
  readonly translation: vec3;
  readonly rotation: vec4;
  readonly scale: vec3;
}
export type Pose = ReadonlyMap<Node, Transform>;

export const PATHS: readonly TrackPath[] = ['translation', 'rotation', 'scale'];

export const worldPlace = (node: Node): vec3 => placeOf(node.getWorldMatrix());

export function savePose(nodes: Iterable<Node>): Pose {
  return new Map(
    [...nodes].map((node) => [
      node,
      { translation: node.getTranslation(), rotation: node.getRotation(), scale: node.getScale() },
    ]),
  );
}

export function strike(pose: Pose): void {
  for (const [node, { translation, rotation, scale }] of pose)
    node.setTranslation(translation).setRotation(rotation).setScale(scale);
}

/** Keys are close enough that straight lines will do for splines too. */
function sample(sampler: AnimationSampler, seconds: number, isTurn: boolean): number[] {
  const keyTimes = sampler.getInput()?.getArray() ?? [0];
  const isSpline = sampler.getInterpolation() === 'CUBICSPLINE';
  const keyAt = (key: number): number[] =>
    sampler.getOutput()?.getElement(isSpline ? key * 3 + 1 : key, [] as number[]) ?? [];
  const next = keyTimes.findIndex((time: number) => time > seconds);
  if (next <= 0) return keyAt(next === 0 ? 0 : keyTimes.length - 1);
  const [from, to] = [keyAt(next - 1), keyAt(next)];
  if (sampler.getInterpolation() === 'STEP') return from;
  const share = (seconds - keyTimes[next - 1]) / (keyTimes[next] - keyTimes[next - 1]);
  const isFarWay = isTurn && from.reduce((sum, part, index) => sum + part * to[index], 0) < 0;
  return from.map((part, index) => part + ((isFarWay ? -to[index] : to[index]) - part) * share);
}

export function playAt(clip: Animation, seconds: number): void {
  for (const channel of clip.listChannels()) {
    const [node, sampler, path] = [
      channel.getTargetNode(),
      channel.getSampler(),
      channel.getTargetPath(),
    ];
    if (!node || !sampler) continue;
    if (path === 'rotation') node.setRotation(unitTurn(sample(sampler, seconds, true)));
    if (path === 'translation') node.setTranslation(sample(sampler, seconds, false) as vec3);
    if (path === 'scale') node.setScale(sample(sampler, seconds, false) as vec3);
  }
}

const parentMatrix = (node: Node): mat4 => node.getParentNode()?.getWorldMatrix() ?? IDENTITY;

/** Turns a bone about an axis of the world, whatever its own axes are. */
export function turnBone(bone: Node | undefined, axis: vec3, radians: number): void {
  if (!bone) return;
  const parent = parentMatrix(bone);
  const turn = turnAbout(
    unit(directionBy(undoing(parent), axis)),
    isMirrored(parent) ? -radians : radians,
  );
  bone.setRotation(unitTurn(turnAfter(turn, bone.getRotation())));
}

/** Swings a bone the shortest way, so that its tip lies in this direction of the world. */
export function aimBone(bone: Node, tip: vec3, direction: vec3): void {
  const toLocal = undoing(parentMatrix(bone));
  const [from, to] = [minus(tip, worldPlace(bone)), direction].map((each) =>
    unit(directionBy(toLocal, each)),
  );
  const turn = unitTurn([...cross(from, to), 1 + dot(from, to)]);
  bone.setRotation(unitTurn(turnAfter(turn, bone.getRotation())));
}
