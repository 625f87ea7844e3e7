import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { generateController, type Overrides, parseTemplate } from '../index.ts';
import { parseMap } from './map.ts';

const [driver, kart] = ['driver', 'kart'].map((id) =>
  parseTemplate(readFileSync(`content/templates/${id}.json`)),
);

function withClips(names: string[], overrides: Partial<Overrides> = {}) {
  const clips = names.map((name) => ({ name, seconds: 1 }));
  return generateController(
    driver,
    { nodes: [{ name: 'ArmR', parent: -1 }], clips },
    { overrides },
  );
}

/** Branches are parted by commas, and in each a node is the child of the one before. */
function bonesOf(tree: string, template = driver) {
  const names = tree
    .split(', ')
    .flatMap((branch) => branch.split(' > ').map((name, depth) => ({ name, depth })));
  const nodes = names.map(({ name, depth }, at) => ({
    name,
    parent: depth ? at - 1 : -1,
    isJoint: true,
  }));
  return generateController(template, { nodes, clips: [] }).controller.bones;
}

describe('clips', () => {
  test.each([
    'IDLE',
    'Armature|Idle',
    'Armature|Armature|idle|BaseLayer',
    'Idle.001',
    'IdleAction',
    'Idle_Loop',
    'anim_idle_01',
    'Idle_B',
  ])('%s is an idle', (name) => expect(withClips([name, 'Walk']).clips.idle).toBe(name));

  test.each(['Death_Idle', 'Jump_Idle', 'IdleToRun', 'Sit_Chair_Down', 'Bridle', 'mixamo.com'])(
    '%s is not',
    (name) => expect(withClips([name]).clips.idle).toBeUndefined(),
  );

  test("a prefix is dropped when it is the character's name, but not when it is the action", () => {
    expect(withClips(['Bob_Idle', 'Bob_Run', 'Bob_Hit']).clips.hit).toBe('Bob_Hit');
    expect(withClips(['Death_Idle', 'Death_Run', 'Death_Hit']).clips).toEqual({});
  });

  test('a seated idle beats a standing one, and a plain name beats its takes', () => {
    expect(withClips(['Idle', 'Sitting_Idle_Loop']).clips.idle).toBe('Sitting_Idle_Loop');
    expect(withClips(['Hit_A', 'Hit', 'Hit.001']).clips.hit).toBe('Hit');
  });

  test.each([[['Throw_1', 'Throw_2']], [['Throw', 'throw']], [['A|Throw', 'B|Throw']]])(
    'a tie between %s is reported, and no stand-in hides it',
    (tied) => {
      const { ok, clips, findings } = withClips(['Idle', 'Hit', 'Cheer', 'Attack', ...tied]);
      expect([ok, clips.throw]).toEqual([false, undefined]);
      expect(findings.find(({ slot }) => slot === 'throw')).toMatchObject({
        kind: 'ambiguous',
        candidates: tied,
      });
    },
  );

  test('a stand-in is said to be one, and what is optional falls back or is silent', () => {
    const { ok, controller, findings } = withClips(['Idle', 'Hit', 'Cheer', 'Attack']);
    expect(ok).toBe(true);
    expect(controller.clips.throw).toEqual({ name: 'Attack', seconds: 1, standIn: true });
    expect(findings.filter(({ kind }) => kind === 'stand-in')).toMatchObject([{ slot: 'throw' }]);
    expect(controller.fallbacks).toMatchObject({ fly: 'idle', steer_left: null });
  });

  test('what is missing comes with the nearest names', () => {
    const { findings } = withClips(['Run', 'Swim', 'Trhow', 'Crawl']);
    expect(findings.find(({ slot }) => slot === 'throw')?.candidates[0]).toBe('Trhow');
  });

  test('an override wins, and a wrong one is not papered over by an alias', () => {
    const { clips, ok } = withClips(['Idle', 'Hit', 'Cheer', 'Throw', 'Turbo', 'Lob'], {
      clips: { throw: 'lob', boost: null, hit: 'Hti' },
    });
    expect([clips, ok]).toEqual([{ idle: 'Idle', cheer: 'Cheer', throw: 'Lob' }, false]);
  });
});

describe('bones', () => {
  test.each([
    ['Mixamo', 'mixamorig:RightShoulder > mixamorig:RightArm > mixamorig:RightForeArm'],
    ['Mixamo, loaded', 'mixamorigRightShoulder > mixamorigRightArm > mixamorigRightForeArm'],
    ['KayKit', 'chest > upperarm.r > lowerarm.r'],
    ['Quaternius', 'Shoulder.R > UpperArm.R > LowerArm.R'],
    ['VRM', 'J_Bip_R_Shoulder > J_Bip_R_UpperArm > J_Bip_R_LowerArm'],
    ['Rigify', 'upper_arm.R > DEF-upper_arm.R > DEF-forearm.R > DEF-forearm.R.001'],
    ['Unreal', 'upperarm_twist_01_r > upperarm_r > lowerarm_r'],
    ['Biped', 'Bip001 R Clavicle > Bip001 R UpperArm > Bip001 R Forearm'],
    ['numbered', 'b_Spine02_03 > b_RightUpperArm_06 > b_RightForeArm_07'],
  ])('%s', (_, branch) => {
    const [, upper_arm_right, forearm_right] = branch.split(' > ');
    const bones = bonesOf(branch);
    expect(bones).toMatchObject({ upper_arm_right, forearm_right });
    expect(bones.upper_arm_left).toBeUndefined();
  });

  test('"leg" is a shin below a thigh, and a thigh alone', () => {
    expect(bonesOf('LeftUpLeg > LeftLeg')).toEqual({
      thigh_left: 'LeftUpLeg',
      shin_left: 'LeftLeg',
    });
    expect(bonesOf('leg-left')).toEqual({ thigh_left: 'leg-left' });
  });

  test('a chain is taken by its top, but two branches are a tie', () => {
    expect(bonesOf('pelvis > spine_01 > spine_02').spine).toBe('spine_01');
    expect(bonesOf('Head.001, Head.002').head).toBeUndefined();
  });

  test('a role beats a name, and a shape is used only when a required bone has no name', () => {
    const armOf = (...nodes) =>
      generateController(driver, {
        nodes: nodes.map((node) => ({ parent: -1, ...node })),
        clips: [],
      }).controller.bones.upper_arm_right;
    const guess = { name: 'Bone.7', likelyRole: 'upper_arm_right' };
    expect(armOf({ name: 'Arm.R' }, { name: 'Bone.3', role: 'rightUpperArm' })).toBe('Bone.3');
    expect(armOf({ name: 'Arm.R' }, guess)).toBe('Arm.R');
    expect(armOf({ name: 'Tail' }, guess)).toBe('Bone.7');
    expect(armOf({ name: '', role: 'rightUpperArm' })).toBeUndefined();
  });

  test('wheels', () => {
    expect(
      bonesOf('Wheel_FL, FrontRightTire, wheel-back-left, wheel.rr, SteeringWheel', kart),
    ).toEqual({
      wheel_front_left: 'Wheel_FL',
      wheel_front_right: 'FrontRightTire',
      wheel_rear_left: 'wheel-back-left',
      wheel_rear_right: 'wheel.rr',
      steering_wheel: 'SteeringWheel',
    });
  });

  test('a mask that cannot spare what it should covers nothing', () => {
    expect(withClips([]).controller.masks.lower_body).toEqual({ include: [] });
  });
});

describe('maps', () => {
  test('the short form says the same as the long one', () => {
    expect(parseMap('{ "throw": "Lob", "head": "Skull" }', driver)).toEqual(
      parseMap('{ "clips": { "throw": "Lob" }, "bones": { "head": "Skull" } }', driver),
    );
  });

  test.each([
    ['{\n"clips": { "trow": "Lob" } }', /no slot "trow"; nearest: "throw"/],
    ['{ "models": { "a": {\n"haed": "Skull" } } }', /no slot or bone "haed"; nearest: "head"/],
    ['{\n"knight.glb": { "throw": "Lob" } }', /a map has "clips", "bones" and "models"/],
  ])('%s is refused', (text, message) => {
    expect(() => parseMap(text, driver)).toThrow(
      expect.objectContaining({ line: 2, message: expect.stringMatching(message) }),
    );
  });
});
