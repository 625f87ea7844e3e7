import { NodeIO } from '@gltf-transform/core';
import validator from 'gltf-validator';
import { describe, expect, test } from 'vitest';
import { addBox, humanoid } from '../../../test/support/humanoid.ts';
import { Animator, generateController } from '../index.ts';
import { parseModel } from '../node/gltf.ts';
import { dropUnusedVertices } from '../node/gltf-vrm.ts';
import { describeDocument, readTemplate, writeGlb } from '../node/index.ts';
import { ClipWriter } from './clip-writer.ts';
import { guessKind, importModel } from './index.ts';
import { bakeParts, pointsOf, sceneOf } from './parts.ts';
import { playAt, savePose, strike, turnBone, worldPlace } from './pose.ts';
import { cross, dot, IDENTITY, lengthOf, minus, turnAbout, unit, X, Y, Z } from './space.ts';

const template = readTemplate('driver');
const bring = (document, choices = {}) =>
  importModel(document, { id: 'test', kind: 'driver', template, ...choices });
const near = (point) => point.map((value) => expect.closeTo(value, 2));
const said = ({ notes }, topic) =>
  notes.flatMap((note) => (note.topic === topic ? note.message : [])).join('\n');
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
  strike(rest);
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

const TRUNK = 'root=Root > hips=Hips > spine=Spine > head=Head';
const ARM = 'spine > arm=UpperArm.# > forearm=LowerArm.#';
const LEG = 'hips > thigh=UpperLeg.# > shin=LowerLeg.#';
const PLAIN = [TRUNK, `${ARM} > hand=Hand.#`, `${LEG} > foot=Foot.#`];
const MIXAMO = [
  'hips=Hips > spine=Spine > chest=Spine1 > neck=Neck > head=Head',
  'chest > collar=#Shoulder > arm=#Arm > forearm=#ForeArm > hand=#Hand > finger=#HandIndex1 > fingertip=#HandIndex2',
  'hand > thumb=#HandThumb1',
  'hips > thigh=#UpLeg > shin=#Leg > foot=#Foot > toe=#ToeBase',
];
const FINGERLESS = [MIXAMO[0], MIXAMO[1].split(' > finger=')[0], MIXAMO[3]];
const RIGIFY = [
  'hips=DEF-spine > spine=DEF-spine.001 > chest=DEF-spine.003 > neck=DEF-spine.004 > head=DEF-spine.006',
  'jaw=DEF-jaw',
  'collar=DEF-shoulder.#',
  '(collar)=ORG-shoulder.# > (arm)=ORG-upper_arm.# > (forearm)=MCH-forearm_ik.#',
  '(collar) > arm=DEF-upper_arm.# > armTwist=DEF-upper_arm.#.001 > forearm=DEF-forearm.# > hand=DEF-hand.#',
  'thigh=DEF-thigh.# > shin=DEF-shin.# > foot=DEF-foot.#',
  '(head)=head',
];
const sides = ['Left', 'Right'];
const sketchfab = (name, index) => `${name}_0${index}`;
const CENTIMETRES_Z_UP = { scale: 0.01, rotation: turnAbout(X, Math.PI / 2) };

const RIGS = {
  'Ready Player Me': [MIXAMO, { sides, armDroop: 0.9 }],
  Mixamo: [MIXAMO, { sides, rename: (name) => `mixamorig7:${name}`, armature: CENTIMETRES_Z_UP }],
  'Mixamo from Sketchfab': [
    MIXAMO,
    { sides, rename: (name, at) => sketchfab(`mixamorig:${name}`, at) },
  ],
  'Mixamo, saved at an angle': [MIXAMO, { sides, armature: { rotation: turnAbout(Y, 2.6) } }],
  Rigify: [RIGIFY, { armDroop: 0.5 }],
  'Rigify from Sketchfab': [RIGIFY, { rename: sketchfab }],
  'Rigify, with no chains': [
    [
      'hips=DEF-hips > spine=DEF-spine.001 > chest=DEF-chest > head=DEF-head',
      ...['arm=DEF-upper_arm.01.#', 'armTwist=DEF-upper_arm.02.#', 'forearm=DEF-forearm.01.#'],
      ...['forearmTwist=DEF-forearm.02.#', 'hand=DEF-hand.#', 'thigh=DEF-thigh.01.#'],
      ...['shin=DEF-shin.01.#', 'foot=DEF-foot.#'],
    ],
  ],
  "Rigify's metarig": [
    [
      'hips=spine > spine=spine.001 > chest=spine.003 > neck=spine.004 > head=spine.006',
      'chest > collar=shoulder.# > arm=upper_arm.# > forearm=forearm.# > hand=hand.#',
      'hips > thigh=thigh.# > shin=shin.# > foot=foot.#',
    ],
  ],
  Unreal: [
    [
      'root=root > hips=pelvis > spine=spine_01 > chest=spine_02 > neck=neck_01 > head=head',
      'chest > collar=clavicle_# > arm=upperarm_# > armTwist=upperarm_twist_01_#',
      'arm > forearm=lowerarm_# > forearmTwist=lowerarm_twist_01_#',
      'forearm > hand=hand_#',
      'hips > thigh=thigh_# > shin=calf_# > foot=foot_# > toe=ball_#',
      'root > (foot)=ik_foot_#',
      'root > (hand)=ik_hand_#',
    ],
    { sides: ['l', 'r'], armDroop: 0.8 },
  ],
  Quaternius: [
    [
      'root=Bone > (hips)=Body > hips=Hips > spine=Abdomen > chest=Torso > neck=Neck > head=Head',
      'chest > collar=Shoulder.# > arm=UpperArm.# > forearm=LowerArm.# > hand=Fist.#',
      '(hips) > thigh=UpperLeg.# > shin=LowerLeg.#',
      'root > foot=Foot.#',
      'root > pole=PoleTarget.#',
    ],
    { armature: { scale: 100 } },
  ],
  Biped: [
    [
      'hips=Pelvis > (spine)=Spine > spine=Spine1 > neck=Neck > head=Head',
      'neck > collar=# Clavicle > arm=# UpperArm > (forearm)=# ForeTwist > forearmTwist=# ForeTwist1',
      'arm > forearm=# Forearm > hand=# Hand',
      '(spine) > thigh=# Thigh > shin=# Calf > foot=# Foot',
    ],
    { rename: (name) => `Bip001 ${name}` },
  ],
  'Character Creator': [
    [
      'root=BoneRoot > hips=Hip > (spine)=Waist > spine=Spine01 > chest=Spine02 > head=Head',
      'chest > collar=#_Clavicle > arm=#_Upperarm > forearm=#_Forearm > hand=#_Hand',
      'arm > armTwist=#_UpperarmTwist01',
      'hips > (hips)=Pelvis',
      '(hips) > thigh=#_Thigh > shin=#_Calf > foot=#_Foot',
    ],
    { rename: (name) => `CC_Base_${name}` },
  ],
  CesiumMan: [
    [
      'hips=Skeleton_torso_joint_1 > spine=Skeleton_torso_joint_2 > chest=torso_joint_3 > neck=Skeleton_neck_joint_1 > head=Skeleton_neck_joint_2',
      'chest > arm=Skeleton_arm_joint_#__4_ > forearm=Skeleton_arm_joint_#__3_ > hand=Skeleton_arm_joint_#__2_',
      'hips > thigh=leg_joint_#_1 > shin=leg_joint_#_2 > foot=leg_joint_#_3 > toe=leg_joint_#_5',
    ],
    { armDroop: 0.5, armature: { rotation: turnAbout(Y, Math.PI / 2) } },
  ],
  'bones with no names': [FINGERLESS, { rename: () => '', armature: CENTIMETRES_Z_UP }],
  'bones that all have one name': [
    FINGERLESS,
    { rename: () => 'Bone', armature: { rotation: turnAbout(Y, Math.PI) } },
  ],
  'bones with no names, and feet on the root': [
    [TRUNK, `${ARM} > hand=Hand.#`, LEG, 'root > foot=Foot.#'],
    { rename: () => '' },
  ],
  'limbs that are named for their lower halves': [
    [
      TRUNK,
      'spine > arm=Shoulder.# > forearm=Arm.# > hand=Hand.#',
      'hips > thigh=Hip.# > shin=Leg.# > foot=Foot.#',
    ],
  ],
  'rigid parts': [PLAIN, { isRigid: true }],
  'hands and feet on the root': [[TRUNK, ARM, LEG, 'root > hand=Hand.#', 'root > foot=Foot.#']],
};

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

describe('props', () => {
  test.each([false, true])('are hidden anywhere on an arm with no hand (rigid: %s)', (isRigid) => {
    const { document, joints } = humanoid([TRUNK, `${ARM} > finger=Index1.#`, LEG], { isRigid });
    const held = [
      addBox(document, joints['finger right'], 'Blunderbuss', [0.05, 0.05, 0.6]),
      addBox(document, joints['forearm left'], 'Buckler', [0.4, 0.4, 0.05]),
    ];
    const kept = [
      addBox(document, joints['finger left'], 'Mug', [0.2, 0.2, 0.2]),
      addBox(document, joints['arm left'], 'Pauldron'),
      addBox(document, joints['forearm right'], 'Glove.R'),
      addBox(document, joints.head, 'Hat'),
    ];
    const result = bring(document, { keep: ['Mug'] });
    expect(said(result, 'hidden')).toMatch(/^"Buckler", "Blunderbuss" \(/);
    expect([...held, ...kept].map((node) => node.getMesh() !== null)).toEqual([
      false,
      false,
      true,
      true,
      true,
      true,
    ]);
  });

  test.each([false, true])(
    'are told from what is worn by more than a word (rigid: %s)',
    (isRigid) => {
      const { document, joints } = humanoid(MIXAMO, { sides, isRigid });
      addBox(document, joints['collar right'], 'Banner', [0.05, 0.5, 0.3]);
      addBox(document, joints['forearm right'], 'Ring Buoy', [0.1, 0.8, 0.8]);
      addBox(document, joints['hand right'], 'Prop_Hand_R');
      addBox(document, joints['finger left'], 'Ring', [0.03, 0.03, 0.03]);
      for (const side of ['left', 'right']) addBox(document, joints[`collar ${side}`], 'Plate');
      const hidden = said(bring(document), 'hidden').match(/(?<=")\w[^"]*/g);
      expect(hidden.sort()).toEqual(['Banner', 'Prop_Hand_R', 'Ring Buoy']);
    },
  );

  test('are hidden on a socket that hangs from the root, but a plinth stays', () => {
    const { document, joints } = humanoid(...RIGS.Unreal);
    addBox(document, joints['(hand) right'], 'SM_Thing');
    const plinth = addBox(document, joints.root, 'Base', [1, 0.1, 1]);
    expect(said(bring(document), 'hidden')).toContain('"SM_Thing" (');
    expect(plinth.getParentNode()).toBe(joints.root);
  });

  test("are cut out of the body's mesh when they have a joint of their own", () => {
    const [cut, kept] = [[], ['Sword.L', 'Sword.R']].map((keep) => {
      const { document } = humanoid([...PLAIN, 'hand > finger=Sword.#']);
      const result = bring(document, { keep });
      return [said(result, 'hidden').split(' (')[0], bakeParts(sceneOf(document)).length];
    });
    expect([cut, kept]).toEqual([
      ['"Sword.L", "Sword.R"', 15],
      ['', 17],
    ]);
  });
});

test('a capsule that "has" a collider is hidden round a skinned body, and a hat is not', () => {
  const { document, joints } = humanoid(PLAIN);
  addBox(document, sceneOf(document), 'Capsule', [0.7, 1.9, 0.7], [0, 0.95, 0]).setExtras({
    collider: 'capsule',
  });
  addBox(document, joints.head, 'Hat', [0.4, 0.02, 0.4]).setExtras({ collider: 'box' });
  expect(said(bring(document), 'hidden')).toMatch(/^"Capsule" \(/);
});

describe('a VRM', () => {
  const TABLE = {
    hips: 'hips',
    spine: 'spine',
    head: 'head',
    UpperArm: 'arm',
    LowerArm: 'forearm',
    Hand: 'hand',
    UpperLeg: 'thigh',
    LowerLeg: 'shin',
    Foot: 'foot',
  };

  /** Its names say the wrong side, and it has a second body that only its wearer should see. */
  async function avatar(rotation, edit) {
    const { document, joints } = humanoid(PLAIN, { sides: ['R', 'L'], armature: { rotation } });
    addBox(document, joints.hips, 'Headless');
    await writeGlb(document);
    const { json, resources } = await new NodeIO().writeJSON(document);
    const indexOf = (name) => json.nodes.findIndex((node) => node.name === name);
    const bones = Object.entries(TABLE).flatMap(([bone, part]) =>
      (joints[part] ? [''] : ['left', 'right']).map((side) => ({
        bone: side + bone,
        node: indexOf(joints[`${part} ${side}`.trim()].getName()),
      })),
    );
    edit(json, bones, indexOf('Headless'));
    const read = await parseModel(Buffer.from(JSON.stringify(json)), (uri) => resources[uri]);
    const named = (name) => read.getRoot().listNodes()[indexOf(name)];
    const result = bring(read);
    expect(result.controller.bones).toMatchObject({
      upper_arm_right: 'UpperArm.L',
      shin_left: 'LowerLeg.R',
    });
    expect(worldPlace(named('Hand.L'))).toEqual(near([-0.15, 0.36, 0.4]));
    expect(named('Headless').getMesh()).toBeNull();
    return result;
  }

  test('0.x faces -Z, and may come from an exporter that writes -1', async () => {
    const result = await avatar(turnAbout(Y, Math.PI), (json, humanBones, copy) => {
      const meta = {
        title: 'Box',
        author: 'Tests',
        licenseName: 'CC_BY',
        commercialUssageName: 'Disallow',
      };
      const meshAnnotations = [{ mesh: json.nodes[copy].mesh, firstPersonFlag: 'FirstPersonOnly' }];
      json.extensions = {
        VRM: { meta, humanoid: { humanBones }, firstPerson: { meshAnnotations } },
      };
      json.extensionsUsed = ['VRM', 'KHR_materials_unlit'];
      json.nodes[0].skin = -1;
      json.meshes[0].primitives[0].targets = [{ POSITION: 0, TANGENT: -1 }];
    });
    expect(said(result, 'facing')).toContain('-z is forward');
    expect(said(result, 'licence')).toBe('Box by Tests; CC_BY; no commercial use');
  });

  test('1.0 may require its extensions', async () => {
    const result = await avatar([0, 0, 0, 1], (json, bones, node) => {
      const humanBones = Object.fromEntries(bones.map(({ bone, node }) => [bone, { node }]));
      const meta = {
        name: 'Box',
        authors: ['A', 'B'],
        avatarPermission: 'everyone',
        commercialUsage: 'corporation',
      };
      const firstPerson = { meshAnnotations: [{ node, type: 'firstPersonOnly' }] };
      json.extensions = { VRMC_vrm: { meta, humanoid: { humanBones }, firstPerson } };
      json.extensionsRequired = ['VRMC_vrm', 'VRMC_springBone', 'VRMC_materials_mtoon'];
    });
    expect(said(result, 'licence')).toBe(
      'Box by A, B; no redistribution; no modification; credit is required',
    );
  });

  test('gives each primitive only the shared vertices that it uses', () => {
    const { document } = humanoid(PLAIN);
    const [primitive] = document.getRoot().listMeshes()[0].listPrimitives();
    primitive.setIndices(
      document.createAccessor().setArray(new Uint16Array([80, 81, 82, 82, 81, 85])),
    );
    const drawn = () =>
      bakeParts(sceneOf(document)).map((part) => [part.owner.getName(), pointsOf(part)]);
    const before = drawn();
    dropUnusedVertices(document);
    expect([drawn(), primitive.getAttribute('JOINTS_0').getCount()]).toEqual([before, 4]);
  });
});
