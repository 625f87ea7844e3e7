// @module-tag slow
import { join } from 'node:path';
import { Document } from '@gltf-transform/core';
import validator from 'gltf-validator';
import { BoxGeometry, CylinderGeometry } from 'three';
import { describe, expect, test } from 'vitest';
import { readModel, readTemplate, writeGlb } from '../node/index.ts';
import { ClipWriter } from './clip-writer.ts';
import { guessKind, importModel } from './index.ts';
import { bakeParts, boxOfParts, pointsOf, sceneOf } from './parts.ts';
import { applyPose, playAt, savePose, worldPlace } from './pose.ts';
import { cross, dot, minus, turnAbout, X, Y } from './space.ts';

const corpus = process.env.WHIRLKART_CORPUS;
const templates = { kart: readTemplate('kart'), driver: readTemplate('driver') };
const bring = (document, kind, choices = {}) =>
  importModel(document, { id: 'test', kind, template: templates[kind], ...choices });
const named = (document, name) =>
  document
    .getRoot()
    .listNodes()
    .find((node) => node.getName() === name);
const placeOf = (document, name) => worldPlace(named(document, name));
const near = (point) => point.map((value) => expect.closeTo(value, 2));

async function expectValid(document) {
  const { issues } = await validator.validateBytes(await writeGlb(document));
  expect(issues.messages.filter(({ severity }) => severity < 2)).toEqual([]);
}

function meshOf(document, shapes) {
  const values = shapes.flatMap((shape) => [...shape.toNonIndexed().attributes.position.array]);
  const positions = document.createAccessor().setType('VEC3').setArray(new Float32Array(values));
  return document
    .createMesh()
    .addPrimitive(document.createPrimitive().setAttribute('POSITION', positions));
}

const STANCES = {
  plain: {},
  'in centimetres, Z up': { scale: [100, 100, 100], rotation: turnAbout(X, Math.PI / 2) },
  'facing -Z': { rotation: turnAbout(Y, Math.PI) },
  'facing +X': { rotation: turnAbout(Y, Math.PI / 2), translation: [5, 6, 7] },
  mirrored: { scale: [-2, 2, 2] },
};

function stand({ scale = [1, 1, 1], rotation = [0, 0, 0, 1], translation = [0, 0, 0] } = {}) {
  const document = new Document();
  const top = document.createNode().setScale([0.1, 0.1, 0.1]);
  const outer = document.createNode().setScale(scale).setRotation(rotation);
  document.createScene().addChild(outer.setTranslation(translation).addChild(top));
  return { document, top };
}

const pair = (z, radius = 0.3) => [0.7, -0.7].map((x) => [x, radius, z]);
const FOUR = [...pair(0.9), ...pair(-0.8, 0.35)];

/** A closed box 2.7 long, with its roof at 0.9. No part has a name, or a pivot of its own. */
function car(wheels, stance = {}, layout = 'nodes') {
  const { document, top } = stand(stance);
  const shapes = [
    new BoxGeometry(1, 0.7, 2.7).translate(0, 0.55, 0),
    ...wheels.map(([x, y, z]) =>
      new CylinderGeometry(y, y, 0.2, 12).rotateZ(Math.PI / 2).translate(x, y, z),
    ),
  ];
  for (const group of layout === 'nodes' ? shapes.map((shape) => [shape]) : [shapes])
    top.addChild(document.createNode().setMesh(meshOf(document, group)));
  if (layout === 'skin') {
    const [node] = top.listChildren();
    const skin = document.createSkin();
    for (const _ of shapes) top.addChild(skin.addJoint(document.createNode()).listJoints().at(-1));
    const owners = shapes.flatMap((shape, joint) => Array(shape.index.count).fill(joint));
    const fours = (array) => document.createAccessor().setType('VEC4').setArray(array);
    const [primitive] = node.setSkin(skin).getMesh().listPrimitives();
    primitive.setAttribute(
      'JOINTS_0',
      fours(new Uint8Array(owners.flatMap((joint) => [joint, 0, 0, 0]))),
    );
    primitive.setAttribute(
      'WEIGHTS_0',
      fours(new Float32Array(owners.flatMap(() => [1, 0, 0, 0]))),
    );
  }
  return document;
}

describe('a kart', () => {
  test.each(Object.entries(STANCES))('%s ends up the same', async (_, stance) => {
    for (const layout of ['nodes', 'one mesh', 'skin']) {
      const document = car(FOUR, stance, layout);
      expect(guessKind(document, templates.driver)).toBe('kart');
      expect(bring(document, 'kart')).toMatchObject({ ok: true, missingClips: [] });
      expect(placeOf(document, 'wheel_front_left')).toEqual(near([0.7, 0.3, 0.9]));
      expect(placeOf(document, 'wheel_rear_right')).toEqual(near([-0.7, 0.35, -0.8]));
      expect(placeOf(document, 'seat')[1]).toBeCloseTo(0.67);
      const [body] = bakeParts(sceneOf(document));
      const [a, b, c] = pointsOf(body);
      expect(dot(cross(minus(b, a), minus(c, a)), minus(a, body.box.centre))).toBeGreaterThan(0);
    }
  });

  test.each([
    [0, 4, []],
    [3, 3, [[0, 0.3, 1], ...pair(-0.8)]],
    [6, 6, [...pair(1), ...pair(-0.2), ...pair(-1)]],
  ])('with %i wheels rolls on %i', async (_, count, wheels) => {
    const document = car(wheels);
    expect(bring(document, 'kart').ok).toBe(true);
    const roll = document
      .getRoot()
      .listAnimations()
      .find((clip) => clip.getName() === 'roll');
    expect(roll.listChannels().filter((each) => each.getTargetNode().getMesh())).toHaveLength(
      count,
    );
    expect(boxOfParts(bakeParts(sceneOf(document))).min[1]).toBeCloseTo(0);
    await expectValid(document);
  });

  test('takes the choices that it is given', () => {
    const document = car(FOUR);
    bring(document, 'kart', { facing: '-z', scale: 5, seat: [0, 1, 0.2] });
    expect(placeOf(document, 'wheel_front_left')).toEqual(near([0.35, 0.175, 0.4]));
    expect(placeOf(document, 'seat')).toEqual([0, 1, 0.2]);
  });
});

/** Rigid blocks in a T, with only standing clips, each of which leaps. */
function robot(stance) {
  const { document, top } = stand(stance);
  const add = (parent, name, at) => {
    const node = document.createNode(name).setTranslation(at);
    parent.addChild(node.setMesh(meshOf(document, [new BoxGeometry(0.1, 0.1, 0.1)])));
    return node;
  };
  const hips = add(top, 'Hips', [0, 1, 0]);
  const spine = add(hips, 'Spine', [0, 0.1, 0]);
  add(spine, 'Head', [0, 0.6, 0]);
  for (const [side, x] of Object.entries({ Left: 1, Right: -1 })) {
    const arm = add(spine, `${side}Arm`, [x * 0.2, 0.35, 0]);
    const hand = add(add(arm, `${side}ForeArm`, [x * 0.25, 0, 0]), `${side}Hand`, [x * 0.25, 0, 0]);
    add(hand, `${side}Sword`, [0, 0, 0.1]);
    const thigh = add(hips, `${side}UpLeg`, [x * 0.1, 0, 0]);
    add(add(thigh, `${side}Leg`, [0, -0.45, 0]), `${side}Foot`, [0, -0.45, 0]);
  }
  for (const name of ['Idle', 'Throw', 'Hit', 'Cheer', 'Walk']) {
    const clip = new ClipWriter(document, name, 1);
    clip.add(hips, 'translation', [
      [0, 1, 0],
      [0, 2, 1],
    ]);
    clip.add(spine, 'rotation', [turnAbout(X, 0), turnAbout(X, 0.3)]);
  }
  return document;
}

function expectStaysSeated(document, { controller }) {
  const seated = savePose(document.getRoot().listNodes());
  const legs = () =>
    ['thigh_left', 'shin_right', 'spine']
      .flatMap((role) => controller.bones[role] ?? [])
      .map((name) => placeOf(document, name));
  const before = legs();
  for (const clip of document.getRoot().listAnimations()) {
    playAt(clip, 0.4);
    if (clip.getName() !== 'fly') expect(legs()).toEqual(before.map(near));
    applyPose(seated);
  }
}

describe('a driver', () => {
  test.each(Object.entries(STANCES))('%s is seated, facing the wheel', async (label, stance) => {
    const document = robot(stance);
    expect(guessKind(document, templates.driver)).toBe('driver');
    const result = bring(document, 'driver', { keep: ['LeftSword'] });
    expect(result).toMatchObject({ ok: true, missingClips: ['seated'] });
    const side = label === 'mirrored' ? -1 : 1;
    expect(placeOf(document, 'RightHand')).toEqual(near([-0.15 * side, 0.36, 0.4]));
    expect(placeOf(document, 'Hips')).toEqual(near([0, 0.083, 0]));
    expect(placeOf(document, 'LeftFoot')[2]).toBeGreaterThan(1);
    expect(placeOf(document, 'rotor')).toEqual(near([0, 1.15, 0]));
    expect(named(document, 'RightSword').getMesh()).toBeNull();
    expect(named(document, 'LeftSword').getMesh()).not.toBeNull();
    expect(
      document
        .getRoot()
        .listAnimations()
        .map((clip) => clip.getName()),
    ).not.toContain('Walk');
    expectStaysSeated(document, result);
    await expectValid(document);
  });
});

describe.skipIf(!corpus)('real models', () => {
  const read = (name) => readModel(join(corpus, 'models', name));

  test.each([
    ['Knight.glb', 'driver'],
    ['soldier/character-soldier.glb', 'driver'],
    ['truck/vehicle-truck-red.glb', 'kart'],
    ['chassis-draco.glb', 'kart'],
  ])('%s becomes a %s', async (name, kind) => {
    const document = await read(name);
    expect(guessKind(document, templates.driver)).toBe(kind);
    const result = bring(document, kind);
    expect(result).toMatchObject({ ok: true, missingClips: [] });
    if (kind === 'driver') expectStaysSeated(document, result);
    expect((await writeGlb(document)).length).toBeLessThan(400_000);
    await expectValid(document);
  });

  test('the fox lacks what a driver needs', async () => {
    const { ok, findings } = bring(await read('Fox.glb'), 'driver');
    const lacking = findings.filter(({ severity }) => severity === 'error').map(({ slot }) => slot);
    expect([ok, lacking]).toEqual([false, ['idle', 'hit', 'cheer', 'throw']]);
  });
});
