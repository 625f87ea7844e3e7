// The pose that a skin was modelled in. Blender saves a rig's nodes in whatever pose is on screen,
// which may be the middle of a stride, but the skin's bind matrices still hold the plain one.
import type { mat4, Node, Skin, vec3 } from '@gltf-transform/core';
import { pullingJoints } from './node-bounds.ts';
import { matrixWithin, turnOf } from './pose.ts';
import {
  boxOf,
  columnsOf,
  compose,
  dot,
  IDENTITY,
  lengthOf,
  minus,
  NO_TURN,
  nearestAxis,
  placeOf,
  product,
  times,
} from './space.ts';

const isAbout = (one: number, other: number): boolean => Math.abs(one - other) <= 0.25 * other;

/** The nearest that turns only by right angles, since a mesh is modelled square to its own axes. */
function squared(matrix: mat4): mat4 {
  const [x, y, z] = columnsOf(matrix).map((axis) => times(nearestAxis(axis), lengthOf(axis)));
  const isSquare = dot(x, y) === 0 && dot(y, z) === 0 && dot(z, x) === 0;
  return isSquare ? ([...x, 0, ...y, 0, ...z, 0, ...placeOf(matrix), 1] as mat4) : matrix;
}

function unbind(skin: Skin, nodes: readonly Node[]): Map<Node, mat4> {
  const bindings = new Map(
    skin
      .listJoints()
      .map((joint, index) => [
        joint,
        skin.getInverseBindMatrices()?.getElement(index, [] as number[]) as mat4 | undefined,
      ]),
  );
  // Some exporters give any matrix at all to a joint that moves no vertex.
  const pulling = pullingJoints(nodes);
  const joints = nodes.filter((node) => bindings.get(node) && pulling.has(node));
  const bindingOf = (joint: Node): mat4 => bindings.get(joint) as mat4;
  if (joints.length === 0) return new Map();
  const mesh = product(joints[0].getWorldMatrix(), bindingOf(joints[0]));
  const matrixIn = (space: mat4, joint: Node): mat4 =>
    product(space, matrixWithin(bindingOf(joint), IDENTITY));
  const places = joints.map((joint) => placeOf(joint.getWorldMatrix()));
  const slack = lengthOf(boxOf(places).size) / 100;
  const isPosed = joints.some(
    (joint, index) => lengthOf(minus(placeOf(matrixIn(mesh, joint)), places[index])) > slack,
  );
  return new Map(isPosed ? joints.map((joint) => [joint, matrixIn(squared(mesh), joint)]) : []);
}

/**
 * The world matrix of each joint that moves the largest skin, parents first as in `nodes`. It is
 * empty if they are in that pose already, or if it is no pose of the same body, since some
 * exporters bind each part at the origin.
 */
export function bindPoseOf(nodes: readonly Node[]): Map<Node, mat4> {
  const skins = [...new Set(nodes.flatMap((node) => node.getSkin() ?? []))];
  const [largest] = skins.sort((a, b) => b.listJoints().length - a.listJoints().length);
  const pose = largest ? unbind(largest, nodes) : new Map<Node, mat4>();
  let changedCount = 0;
  for (const [joint, matrix] of pose) {
    const parent = pose.get(joint.getParentNode() as Node);
    const length = parent && lengthOf(placeOf(matrixWithin(parent, matrix)));
    const lengthNow = lengthOf(joint.getTranslation());
    if (length !== undefined && lengthNow > 0 && !isAbout(length, lengthNow)) changedCount++;
  }
  return changedCount > pose.size / 2 ? new Map() : pose;
}

/** Each joint keeps its scale, since an artist may have resized a bone for good. */
export function applyBindPose(nodes: readonly Node[]): void {
  const pose = bindPoseOf(nodes);
  for (const [joint, matrix] of pose) {
    const parent = joint.getParentNode();
    const scale = joint.getScale();
    const above = parent ? (pose.get(parent) ?? parent.getWorldMatrix()) : IDENTITY;
    const local = matrixWithin(above, matrix);
    const unsigned = product(
      local,
      compose([0, 0, 0], NO_TURN, scale.map((by) => Math.sign(by) || 1) as vec3),
    );
    joint.setTranslation(placeOf(local)).setRotation(turnOf(unsigned));
  }
}
