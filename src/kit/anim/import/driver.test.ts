// @module-tag slow
import validator from 'gltf-validator';
import { describe, expect, test } from 'vitest';
import { bring, near, said, template } from '../../../../test/support/drivers.ts';
import { addBox, humanoid } from '../../../../test/support/humanoid.ts';
import { ARM, LEG, MIXAMO, PLAIN, RIGS, sides, TRUNK } from '../../../../test/support/rigs.ts';
import { Animator, generateController } from '../index.ts';
import { parseModel } from '../node/gltf.ts';
import { describeDocument, writeGlb } from '../node/index.ts';
import { ClipWriter } from './clip-writer.ts';
import { guessKind } from './index.ts';
import { sceneOf } from './parts.ts';
import { applyPose, playAt, savePose, turnBone, worldPlace } from './pose.ts';
import { cross, dot, IDENTITY, lengthOf, minus, unit, X, Y, Z } from './space.ts';

const clipsOf = (document) => document.getRoot().listAnimations();
const gap = (one, other) => lengthOf(minus(worldPlace(one), worldPlace(other)));

/** What `measure` gives at this time in a clip. */
function during(document, name, seconds, measure) {
  const rest = savePose(document.getRoot().listNodes());
  playAt(
    clipsOf(document).find((clip) => clip.getName() === name),
    seconds,
  );
  const result = measure();
  applyPose(rest);
  return result;
}

/** A clip of a second, in which one joint turns about an axis of the world. */
function addTurn(document, name, joint, axis, ...angles) {
  const rest = joint.getRotation();
  const keys = angles.map((radians) => {
    turnBone(joint.setRotation(rest), axis, radians);
    return joint.getRotation();
  });
  new ClipWriter(document, name, 1).add(joint.setRotation(rest), 'rotation', keys);
}

const ROLES = {
  spine: 'spine',
  head: 'head',
  upper_arm_right: 'arm right',
  forearm_left: 'forearm left',
  hand_right: 'hand right',
  thigh_left: 'thigh left',
  shin_right: 'shin right',
};
/** Parts that touch, and so must stay the same distance apart. */
const NEIGHBOURS = [
  ['shin left', 'foot left'],
  ['forearm right', 'hand right'],
  ['arm left', 'forearm left'],
  ['arm left', 'armTwist left'],
  ['hand right', 'forearmTwist right'],
  ['chest', 'arm right'],
  ['chest', 'collar left'],
  ['head', 'jaw'],
];

describe('with no clips and no map', () => {
  test.each(Object.entries(RIGS))(
    '%s sits at the wheel, in one piece',
    (_, [branches, options]) => {
      const { document, joints } = humanoid(branches, options);
      expect(guessKind(document, template)).toBe('driver');
      const pairs = NEIGHBOURS.map((pair) => pair.map((part) => joints[part])).filter((pair) =>
        pair.every(Boolean),
      );
      const gaps = () =>
        pairs.map((pair) => gap(...pair) / gap(joints['thigh left'], joints['shin left']));
      const before = gaps();
      const result = bring(document);
      expect(result).toMatchObject({ ok: true, missingClips: ['seated'] });
      expect(said(result, 'hidden')).toBe('');
      for (const [role, part] of Object.entries(ROLES))
        expect(result.controller.bones[role]).toBe(joints[part].getName());
      const gripOf = (side) => worldPlace(joints[`finger ${side}`] ?? joints[`hand ${side}`]);
      expect(gripOf('left')).toEqual(near([0.15, 0.36, 0.4]));
      expect(gripOf('right')).toEqual(near([-0.15, 0.36, 0.4]));
      expect(worldPlace(joints['foot left'])).toEqual(near([0.21, -0.05, 1.19]));
      expect(during(document, 'look_left', 0, () => worldPlace(joints.head))).toEqual(
        near([0, 0.906, 0]),
      );
      for (const name of Object.values(result.clips))
        expect(during(document, name, 0.2, gaps)).toEqual(near(before));
    },
  );

  test('nameless arms are found when one ends at the elbow, and the other in a finger', () => {
    const { document, joints } = humanoid([TRUNK, ARM, `${LEG} > foot=Foot.#`], {
      rename: () => '',
    });
    const finger = document.createNode().setTranslation([0, 0.6, 0]);
    joints['forearm left'].addChild(finger);
    const [skin] = document.getRoot().listSkins();
    const bindings = skin.addJoint(finger).getInverseBindMatrices();
    bindings.setArray(new Float32Array([...bindings.getArray(), ...IDENTITY]));
    expect(bring(document).controller.bones).toMatchObject({
      upper_arm_left: joints['arm left'].getName(),
      upper_arm_right: joints['arm right'].getName(),
      forearm_right: joints['forearm right'].getName(),
    });
  });

  test('the report names the made clips, and the file is valid and binds again', async () => {
    const { document } = humanoid(...RIGS['bones with no names']);
    const result = bring(document);
    expect(said(result, 'clips')).toMatch(/^made from its bones: "idle", "throw", "hit", "cheer"/);
    expect(said(result, 'bones')).toContain("by the skeleton's shape");
    const glb = await writeGlb(document);
    const { issues } = await validator.validateBytes(glb);
    expect(issues.messages.filter(({ severity }) => severity < 2)).toEqual([]);
    const again = generateController(template, describeDocument(await parseModel(glb)));
    expect(again.controller.bones).toEqual(result.controller.bones);
  });

  test.each([1, -1])('the throw lets go ahead of the shoulder and above it (scale %i)', (scale) => {
    const { document, joints } = humanoid(PLAIN);
    sceneOf(document).listChildren()[0].setScale([scale, 1, 1]);
    const animator = new Animator(bring(document).controller);
    const handAt = (seconds) =>
      during(document, 'throw', seconds, () =>
        minus(worldPlace(joints['hand right']), worldPlace(joints['arm right'])),
      );
    animator.trigger('throw');
    for (let step = 0; step < 100 && !animator.update(0.01).includes('release'); step++);
    const { seconds } = animator.layers.at(-1).samples.find(({ clip }) => clip === 'throw');
    const [, up, ahead] = handAt(seconds);
    expect(Math.min(up, ahead)).toBeGreaterThan(0.25);
    expect(handAt(seconds - 0.1)[2]).toBeLessThan(-0.2);
    expect(handAt(0.5)).toEqual(near(handAt(0)));
  });

  test('it cheers with both hands over its head, and a hit throws it back', () => {
    const { document, joints } = humanoid(PLAIN);
    bring(document);
    const at = (clip, seconds, part) =>
      during(document, clip, seconds, () => worldPlace(joints[part]));
    for (const hand of ['hand left', 'hand right'])
      expect(at('cheer', 0.3, hand)[1]).toBeGreaterThan(1.18);
    expect(at('hit', 0.12, 'head')[2]).toBeLessThan(-0.15);
    expect(at('hit', 0.7, 'head')).toEqual(near(worldPlace(joints.head)));
    expect(at('idle', 1.5, 'hand left')).toEqual(near([0.15, 0.36, 0.4]));
  });

  test('straight fingers close towards the palm', () => {
    const { document, joints } = humanoid(MIXAMO, { sides });
    const dropOf = (side) => {
      const [hand, knuckle, tip, thumb] = ['hand', 'finger', 'fingertip', 'thumb'].map((part) =>
        worldPlace(joints[`${part} ${side}`]),
      );
      return dot(unit(cross(minus(knuckle, hand), minus(thumb, hand))), unit(minus(tip, knuckle)));
    };
    bring(document);
    expect([dropOf('left'), dropOf('right')]).toEqual(near([0.75, -0.75]));
  });

  test('a rig that was saved in mid-stride is seated from its bind pose', () => {
    const { document, joints } = humanoid(...RIGS.Quaternius);
    turnBone(joints['thigh left'], X, -1);
    turnBone(joints.chest, X, 0.7);
    // Sketchfab gives such a matrix to a joint that moves no skin.
    const [skin] = document.getRoot().listSkins();
    skin.getInverseBindMatrices().setElement(skin.listJoints().indexOf(joints['(hips)']), IDENTITY);
    bring(document);
    expect(worldPlace(joints['foot left'])).toEqual(near([0.21, -0.05, 1.19]));
    expect(worldPlace(joints.head)).toEqual(near([0, 0.906, 0]));
  });

  test('an animal on four legs is refused, with the reason', () => {
    const { document, joints } = humanoid(PLAIN, { isRigid: true, armDroop: Math.PI / 2 });
    turnBone(joints.spine, X, Math.PI / 2);
    for (const side of ['left', 'right']) turnBone(joints[`arm ${side}`], X, -Math.PI / 2);
    const { ok, findings } = bring(document);
    expect(ok).toBe(false);
    expect(findings.find(({ severity }) => severity === 'error').message).toContain('four legs');
  });

  test('parts whose origins all lie together are refused, with the remedy', () => {
    const { document, joints } = humanoid([TRUNK], { isRigid: true });
    for (const name of ['Arm.L', 'Arm.R']) addBox(document, joints.root, name);
    const { message } = bring(document).findings.find(({ severity }) => severity === 'error');
    expect(message).toContain('origin is at its joint');
  });

  test('a model with no arm is refused for that alone, and a required slot cannot be null', () => {
    const errorsOf = ({ findings }) =>
      findings.flatMap(({ severity, slot, bone }) => (severity === 'error' ? (slot ?? bone) : []));
    expect(errorsOf(bring(humanoid([TRUNK]).document))).toEqual(['upper_arm_right']);
    const overrides = { clips: { hit: null }, bones: {} };
    expect(errorsOf(bring(humanoid(PLAIN).document, { overrides }))).toEqual(['hit']);
  });
});

describe("a model's own clips", () => {
  test('play with loose feet and hands at the ends of their limbs', () => {
    const { document, joints } = humanoid(...RIGS['hands and feet on the root']);
    for (const name of ['Idle', 'Hit', 'Cheer', 'Throw'])
      addTurn(document, name, joints['arm right'], Z, 0, -1);
    addTurn(document, 'Cheer', joints['hand right'], Z, 0, -1);
    const result = bring(document);
    expect(result.clips).toMatchObject({
      idle: 'Idle',
      hit: 'Hit',
      cheer: 'Cheer',
      throw: 'Throw',
    });
    for (const name of Object.values(result.clips)) {
      const gaps = () => [
        gap(joints['shin left'], joints['foot left']),
        gap(joints['forearm right'], joints['hand right']),
      ];
      expect(during(document, name, 1, gaps)).toEqual(near([0.617, 0.357]));
    }
    // The clip turned the hand as it turned the arm, so the wrist stays straight.
    const wrist = () => joints['hand right'].getRotation().map(Math.abs);
    expect(during(document, 'Cheer', 1, wrist)).toEqual(near(wrist()));
  });

  test.each([
    ['Death', 'hit', 'hips', X, [0, -1.5], 'falls over'],
    ['Attack', 'throw', 'arm left', Y, [0, -1.5], 'hardly swings the right arm'],
    ['Yes', 'cheer', 'head', X, [0, 0.4], 'raises no hand'],
    ['Sitting', 'idle', 'thigh right', X, [0, -1.5], 'sits down, and cannot loop'],
    ['Idle', 'idle', 'spine', X, [0.7, 0.7], 'stoops'],
    ['Idle', 'idle', 'hips', Y, [0.6, 0.6], 'stands side on'],
  ])('"%s" gives way to a made %s, unless it is mapped', (name, slot, part, axis, angles, why) => {
    const [result, mapped] = [{}, { [slot]: name }].map((clips) => {
      const { document, joints } = humanoid(PLAIN);
      addTurn(document, name, joints[part], axis, ...angles);
      return bring(document, { overrides: { clips, bones: {} } });
    });
    expect([result.clips[slot], mapped.clips[slot]]).toEqual([slot, name]);
    expect(said(result, slot)).toBe(`"${name}" is passed over, since it ${why}`);
  });

  test('stand in where they look the part, and the first of a tie is taken', () => {
    const { document, joints } = humanoid(PLAIN);
    for (const name of ['Punch', 'Wave', 'mixamo.com'])
      addTurn(document, name, joints['arm right'], Z, 0, -1.2);
    for (const name of ['Hit_1', 'Hit_2']) addTurn(document, name, joints.spine, X, 0, -0.3);
    expect(bring(document).clips).toMatchObject({
      idle: 'idle',
      throw: 'Punch',
      cheer: 'Wave',
      hit: 'Hit_1',
    });
  });
});

test('a map may ask for the made clip, or for an own one in another case', () => {
  const { document, joints } = humanoid(PLAIN);
  for (const name of ['Punch', 'Sit', 'Idle'])
    addTurn(document, name, joints['arm right'], Z, 0, -1.2);
  const { ok, clips } = bring(document, {
    overrides: { clips: { throw: 'throw', idle: 'idle' }, bones: {} },
  });
  expect([ok, clips.throw, clips.idle]).toEqual([true, 'throw', 'Idle']);
});
