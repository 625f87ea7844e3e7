// Makes humanoids of boxes, rigged as various programs rig them.
import { Document, type Node } from '@gltf-transform/core';
import { BoxGeometry, Euler, Matrix4, Quaternion, Vector3 } from 'three';

/** The left side of a T-pose that faces +Z, in metres: where each bone starts, and ends. */
const BODY = {
  root: [0, 0, 0],
  hips: [0, 1, 0, 0, 1.1, 0],
  spine: [0, 1.1, 0, 0, 1.3, 0],
  chest: [0, 1.3, 0, 0, 1.5, 0],
  neck: [0, 1.5, 0, 0, 1.6, 0],
  head: [0, 1.6, 0, 0, 1.8, 0],
  jaw: [0, 1.58, 0.06, 0, 1.58, 0.1],
  collar: [0.05, 1.45, 0, 0.2, 1.45, 0],
  arm: [0.2, 1.45, 0, 0.48, 1.45, 0],
  armTwist: [0.34, 1.45, 0, 0.48, 1.45, 0],
  forearm: [0.48, 1.45, 0, 0.74, 1.45, 0],
  forearmTwist: [0.61, 1.45, 0, 0.74, 1.45, 0],
  hand: [0.74, 1.45, 0, 0.82, 1.45, 0],
  thumb: [0.77, 1.45, 0.05, 0.8, 1.45, 0.08],
  finger: [0.82, 1.45, 0, 0.86, 1.45, 0],
  fingertip: [0.86, 1.45, 0, 0.9, 1.45, 0],
  thigh: [0.1, 1, 0, 0.1, 0.55, 0],
  shin: [0.1, 0.55, 0, 0.1, 0.1, 0],
  foot: [0.1, 0.1, 0, 0.1, 0.03, 0.12],
  toe: [0.1, 0.03, 0.12, 0.1, 0.03, 0.18],
  pole: [0.1, 0.55, 0.6],
};

/** Puts a box on a new node. */
export function addBox(document, parent, name, size = [0.1, 0.1, 0.1], at = [0, 0, 0]) {
  const mesh = document
    .createMesh()
    .addPrimitive(primitiveOf(document, [new BoxGeometry(...size)]));
  const node = document.createNode(name).setMesh(mesh).setTranslation(at);
  parent.addChild(node);
  return node;
}

function primitiveOf(document, shapes) {
  const values = shapes.flatMap((shape) => [...shape.toNonIndexed().attributes.position.array]);
  const positions = document.createAccessor().setType('VEC3').setArray(new Float32Array(values));
  return document.createPrimitive().setAttribute('POSITION', positions);
}

/**
 * Each branch is `part=Name > part=Name`, and may start at a part that an earlier one has made.
 * One that has a `#` is made on both sides, which `sides` spell. A part in brackets is a control,
 * which moves no skin. Every bone has skewed axes of its own. `joints` is by part: `hand left`.
 */
export function humanoid(
  branches,
  {
    sides = ['L', 'R'],
    armDroop = 0,
    isRigid = false,
    rename = (name, _) => name,
    armature = {},
  } = {},
) {
  const document = new Document();
  const { rotation = [0, 0, 0, 1], scale = 1 } = armature;
  const top = document.createNode('Armature').setRotation(rotation).setScale([scale, scale, scale]);
  const scene = document.createScene().addChild(top);
  const joints: Record<string, Node> = {};
  const worlds = new Map([[top, new Matrix4()]]);
  const shapes = new Map();
  for (const branch of branches) {
    for (const [index, side] of (branch.includes('#') ? ['left', 'right'] : ['']).entries()) {
      let parent = top;
      for (const step of branch.split(' > ')) {
        const [label, name] = step.split('=');
        const part = label.replace(/[()]/g, '');
        const key = [`${label} ${side}`, label].find((each) => joints[each]);
        if (name === undefined) {
          parent = joints[key];
          continue;
        }
        const [start, end] = [0, 3].map((from) => {
          const point = new Vector3().fromArray(BODY[part], from % BODY[part].length);
          const shoulder = new Vector3(0.2, 1.45, 0);
          if (point.x > shoulder.x)
            point
              .sub(shoulder)
              .applyEuler(new Euler(0, 0, -armDroop))
              .add(shoulder);
          return point.multiply(new Vector3(index ? -1 : 1, 1, 1));
        });
        const skew = new Quaternion().setFromEuler(new Euler(worlds.size, worlds.size * 2, 1));
        const world = new Matrix4().compose(start, skew, new Vector3(1, 1, 1));
        const node = document.createNode(rename(name.replace('#', sides[index]), worlds.size));
        parent.addChild(
          node.setMatrix(worlds.get(parent).clone().invert().multiply(world).toArray()),
        );
        worlds.set(node, world);
        joints[name.includes('#') ? `${label} ${side}` : label] = parent = node;
        if (label !== part || start.equals(end)) continue;
        const size = end
          .clone()
          .sub(start)
          .toArray()
          .map((length) => Math.max(0.06, Math.abs(length)));
        shapes.set(node, new BoxGeometry(...size).translate(...start.lerp(end, 0.5).toArray()));
      }
    }
  }
  if (isRigid) {
    for (const [node, shape] of shapes) {
      shape.applyMatrix4(worlds.get(node).clone().invert());
      const mesh = document.createMesh().addPrimitive(primitiveOf(document, [shape]));
      node.addChild(document.createNode(`Cube.${node.getName().length}`).setMesh(mesh));
    }
    return { document, joints };
  }
  const all = [...worlds.keys()].slice(1);
  const accessor = (type, array) => document.createAccessor().setType(type).setArray(array);
  const bindings = all.flatMap((joint) => worlds.get(joint).clone().invert().toArray());
  const skin = document
    .createSkin()
    .setInverseBindMatrices(accessor('MAT4', new Float32Array(bindings)));
  for (const joint of all) skin.addJoint(joint);
  const owners = [...shapes.keys()].flatMap((joint) => Array(36).fill(all.indexOf(joint)));
  const primitive = primitiveOf(document, [...shapes.values()])
    .setAttribute(
      'JOINTS_0',
      accessor('VEC4', new Uint8Array(owners.flatMap((at) => [at, 0, 0, 0]))),
    )
    .setAttribute(
      'WEIGHTS_0',
      accessor('VEC4', new Float32Array(owners.flatMap(() => [1, 0, 0, 0]))),
    );
  scene.addChild(
    document
      .createNode('Skin')
      .setSkin(skin)
      .setMesh(document.createMesh().addPrimitive(primitive)),
  );
  return { document, joints };
}
