// Posing a model: its nodes hold the pose, which can be saved and put back.
import {
  type Animation,
  type AnimationSampler,
  MathUtils,
  type mat4,
  type Node,
  type vec3,
  type vec4,
} from '@gltf-transform/core';
import { phases, type TrackPath } from './clip-writer.ts';
import {
  compose,
  cross,
  directionBy,
  dot,
  IDENTITY,
  isMirrored,
  minus,
  placeOf,
  product,
  times,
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

const KEYS_PER_SECOND = 24;
const MOST_STEPS = 120;

/** Where to sample a clip of this length, from 0 to 1. */
export const phasesOver = (seconds: number): number[] =>
  phases(Math.max(1, Math.min(MOST_STEPS, Math.round(seconds * KEYS_PER_SECOND))));

/** The local matrix that gives `world` under a parent whose world matrix is `parent`. */
export const matrixWithin = (parent: mat4, world: mat4): mat4 =>
  product(undoing(parent), product(compose(times(placeOf(parent), -1)), world));

export function turnOf(matrix: mat4): vec4 {
  const turn: vec4 = [0, 0, 0, 1];
  MathUtils.decompose(matrix, [0, 0, 0], turn, [1, 1, 1]);
  return unitTurn(turn);
}

export const worldPlace = (node: Node): vec3 => placeOf(node.getWorldMatrix());

export function savePose(nodes: Iterable<Node>): Pose {
  return new Map(
    [...nodes].map((node) => [
      node,
      { translation: node.getTranslation(), rotation: node.getRotation(), scale: node.getScale() },
    ]),
  );
}

export function applyPose(pose: Pose): void {
  for (const [node, { translation, rotation, scale }] of pose)
    node.setTranslation(translation).setRotation(rotation).setScale(scale);
}

/** A turn goes the short way round, and is left for the caller to normalise. */
export function mix(from: number[], to: number[], share: number, isTurn: boolean): number[] {
  const isFarWay = isTurn && from.reduce((sum, part, index) => sum + part * to[index], 0) < 0;
  return from.map((part, index) => part + ((isFarWay ? -to[index] : to[index]) - part) * share);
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
  return mix(from, to, share, isTurn);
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
