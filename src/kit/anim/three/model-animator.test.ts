import { readFileSync } from 'node:fs';
import { Document, NodeIO } from '@gltf-transform/core';
import {
  AnimationClip,
  AnimationMixer,
  BoxGeometry,
  InterpolateDiscrete,
  Mesh,
  NumberKeyframeTrack,
  Object3D,
  Quaternion,
  QuaternionKeyframeTrack,
  Vector3,
  VectorKeyframeTrack,
} from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { expect, test } from 'vitest';
import { generateController, parseTemplate } from '../index.ts';
import { describeScene, ModelAnimator } from './index.ts';

const driver = parseTemplate(readFileSync('content/templates/driver.json'));
const turn = (x: number, y: number, z: number) =>
  new Quaternion().setFromAxisAngle(new Vector3(x, y, z).normalize(), Math.hypot(x, y, z));
const turning = (node: string, ...keys: Quaternion[]) =>
  new QuaternionKeyframeTrack(
    `${node}.quaternion`,
    keys.map((_, at) => at),
    keys.flatMap((key) => key.toArray()),
  );
const apart = (one: Quaternion, other: Quaternion) =>
  Math.hypot(
    ...one.toArray().map((part, at) => part - Math.sign(one.dot(other)) * other.toArray()[at]),
  );

const PARENTS = {
  hips: 'root',
  spine: 'hips',
  head: 'spine',
  armL: 'spine',
  armR: 'spine',
  handR: 'armR',
};
const REST = turn(0, 0.3, 0);

function skeleton() {
  const nodes: Record<string, Object3D> = { root: new Object3D() };
  for (const [name, parent] of Object.entries(PARENTS)) {
    nodes[name] = Object.assign(new Object3D(), { name });
    nodes[name].quaternion.copy(REST);
    nodes[parent].add(nodes[name]);
  }
  return nodes;
}

const everyBone = (key: Quaternion) =>
  Object.keys(PARENTS).map((name) => turning(name, turn(0.1, 0, 0), key));
const CLIPS = [
  new AnimationClip('idle', 1, everyBone(turn(0.8, 0, 0))),
  // It keys the whole body, as a library's clip would, but for the hand.
  new AnimationClip('throw', 1, everyBone(turn(0, 0, 2)).slice(0, -1)),
  new AnimationClip('hit', 1, [new VectorKeyframeTrack('hips.position', [0], [0, 1, 0])]),
  new AnimationClip('look_left', 0, [turning('head', REST.clone().multiply(turn(0, 0, 1)))]),
];

function animate(root: Object3D, clips: AnimationClip[], template = driver) {
  return new ModelAnimator(
    generateController(template, describeScene(root, clips)).controller,
    root,
    clips,
  );
}

function templateOf(...layers: object[]) {
  const slots = { one: {}, two: {} };
  return parseTemplate({ format: 'whirlkart-template', version: 1, id: 'test', slots, layers });
}

test('a throw moves the arm bones while all other bones match the base layer', () => {
  const [thrower, idler] = [skeleton(), skeleton()];
  const animator = animate(thrower.root, CLIPS);
  const mixer = new AnimationMixer(idler.root);
  mixer.clipAction(CLIPS[0]).play();
  const step = (seconds: number) => {
    const events = [...animator.update(seconds)];
    mixer.update(seconds);
    const differs = (name: string) =>
      apart(thrower[name].quaternion, idler[name].quaternion) > 1e-6;
    return { events, moved: Object.keys(PARENTS).filter(differs) };
  };
  expect(step(0.1).moved).toEqual([]);
  animator.trigger('throw');
  expect(step(0.03)).toEqual({ events: [], moved: ['armR', 'handR'] });
  expect(step(0.27)).toEqual({ events: ['release'], moved: ['armR', 'handR'] });
  // Replaced, with nothing of the base left in it.
  expect(apart(thrower.armR.quaternion, turn(0.1, 0, 0).slerp(turn(0, 0, 2), 0.6))).toBeLessThan(
    1e-6,
  );
  expect(apart(thrower.handR.quaternion, REST)).toBeLessThan(1e-6);
  expect(step(0.2).moved).toEqual(['armR', 'handR']);
  expect(step(0.2).moved).toEqual([]);
});

test('an additive pose turns a bone further by its share', () => {
  const { root, head } = skeleton();
  const animator = animate(root, CLIPS);
  animator.update(0.4);
  const expected = head.quaternion.clone().multiply(turn(0, 0, 0.25));
  animator.set('look', 0.25);
  animator.update(0);
  expect(apart(head.quaternion, expected)).toBeLessThan(1e-6);
  expect(animator.bone('head')).toBe(head);
});

test('what no playing clip touches goes back to rest', () => {
  const { root, hips, head } = skeleton();
  const animator = animate(root, CLIPS);
  animator.trigger('hit');
  animator.update(0.3);
  expect([hips.position.y, apart(head.quaternion, REST)]).toEqual([1, 0]);
  animator.update(1);
  expect(hips.position.y).toBe(0);
  animator.reset();
  expect(apart(head.quaternion, REST)).toBe(0);
});

test('positions and morphs add, scales multiply, and other tracks are listed', () => {
  const mesh = Object.assign(new Mesh(new BoxGeometry()), {
    name: 'face',
    morphTargetInfluences: [0],
  });
  const clipOf = (name: string, from: number, to: number) =>
    new AnimationClip(name, 1, [
      new VectorKeyframeTrack('face.position', [0, 1], [from, 0, 0, to, 0, 0]),
      new VectorKeyframeTrack('face.scale', [0, 1], [from, 1, 1, to, 1, 1]),
      new NumberKeyframeTrack('face.morphTargetInfluences', [0, 1], [from, to]),
      new NumberKeyframeTrack('face.material.opacity', [0], [1]),
    ]);
  const template = templateOf(
    { name: 'base', states: [{ name: 'one', clip: 'one' }] },
    {
      name: 'top',
      mode: 'additive',
      relativeTo: 'start',
      weight: 0.5,
      states: [{ name: 'two', clip: 'two' }],
    },
  );
  const animator = animate(
    new Object3D().add(mesh),
    [clipOf('one', 3, 3), clipOf('two', 2, 10)],
    template,
  );
  animator.update(0.5);
  expect([mesh.position.x, mesh.scale.x, mesh.morphTargetInfluences[0]]).toEqual([5, 6, 5]);
  expect(animator.ignoredTracks).toEqual(['face.material.opacity']);
});

test("a loaded file's rewritten names, twins and cubic splines play as in three's mixer", async () => {
  const document = new Document();
  const buffer = document.createBuffer();
  const numbers = (type: 'SCALAR' | 'VEC3', ...values: number[]) =>
    document.createAccessor().setBuffer(buffer).setType(type).setArray(new Float32Array(values));
  const [twin, arm] = ['upperarm.r', 'upperarm.r'].map((name) => document.createNode(name));
  document.createScene().addChild(twin).addChild(arm);
  document.createSkin().addJoint(arm);
  const sampler = document
    .createAnimationSampler()
    .setInterpolation('CUBICSPLINE')
    .setInput(numbers('SCALAR', 0, 1))
    .setOutput(numbers('VEC3', 0, 0, 0, 0, 0, 0, 9, 0, 0, 0, 5, 0, 1, 1, 1, 0, 0, 0));
  const channel = document.createAnimationChannel().setSampler(sampler);
  channel.setTargetNode(arm).setTargetPath('translation');
  document.createAnimation('Throw').addSampler(sampler).addChannel(channel);
  const bytes = await new NodeIO().writeBinary(document);
  const { scene, animations } = await new GLTFLoader().parseAsync(bytes.slice().buffer, '');

  const copy = scene.clone();
  const mixer = new AnimationMixer(copy);
  mixer.clipAction(animations[0]).play();
  mixer.update(0.4);
  const animator = animate(scene, animations);
  animator.trigger('throw');
  animator.update(0.2);
  expect(animator.controller.masks.right_arm).toEqual({ include: ['upperarm.r'] });
  expect(copy.children[1].position.x).toBeGreaterThan(1);
  for (const [at, { position }] of scene.children.entries())
    expect(position.distanceTo(copy.children[at].position)).toBeLessThan(1e-6);
});

test.each([1, -1])("uneven keys and steps play as in three's mixer, at speed %d", (speed) => {
  const times = [0.1, 0.15, 0.6, 0.9];
  const turns = [turn(1, 0, 0), turn(0, 3, 0), turn(0, -3, 0.2), turn(0.1, 0.1, 0)];
  const values = [0, 1, 2, 5, 4, 3, -6, 7, 8, 1, 1, 1];
  const clip = new AnimationClip('one', 1, [
    new QuaternionKeyframeTrack(
      'head.quaternion',
      times,
      turns.flatMap((key) => key.toArray()),
    ),
    new VectorKeyframeTrack('head.position', times, values),
    new VectorKeyframeTrack('head.scale', times, values, InterpolateDiscrete),
  ]);
  const [ours, theirs] = [skeleton(), skeleton()];
  const template = templateOf({ name: 'base', states: [{ name: 'one', clip: 'one', speed }] });
  const animator = animate(ours.root, [clip], template);
  const mixer = new AnimationMixer(theirs.root);
  mixer.clipAction(clip).play().timeScale = speed;
  for (let frame = 0; frame < 40; frame++) {
    animator.update(0.0617);
    mixer.update(0.0617);
    expect(apart(ours.head.quaternion, theirs.head.quaternion)).toBeLessThan(1e-5);
    expect(ours.head.position.distanceTo(theirs.head.position)).toBeLessThan(1e-5);
    expect(ours.head.scale).toEqual(theirs.head.scale);
  }
});

test('a controller for another model is refused by name', () => {
  const { controller } = animate(skeleton().root, CLIPS);
  expect(() => new ModelAnimator(controller, skeleton().root, CLIPS.slice(1))).toThrow(
    /no clip "idle"/,
  );
  expect(() => new ModelAnimator(controller, new Object3D(), CLIPS)).toThrow(/no node "spine"/);
});
