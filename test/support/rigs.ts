// The skeletons of common rigs, in the notation that `humanoid` takes.
import { turnAbout, X, Y } from '../../src/kit/anim/import/space.ts';

export const TRUNK = 'root=Root > hips=Hips > spine=Spine > head=Head';
export const ARM = 'spine > arm=UpperArm.# > forearm=LowerArm.#';
export const LEG = 'hips > thigh=UpperLeg.# > shin=LowerLeg.#';
export const PLAIN = [TRUNK, `${ARM} > hand=Hand.#`, `${LEG} > foot=Foot.#`];
export const MIXAMO = [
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
export const sides = ['Left', 'Right'];
const sketchfab = (name, index) => `${name}_0${index}`;
const CENTIMETRES_Z_UP = { scale: 0.01, rotation: turnAbout(X, Math.PI / 2) };

export const RIGS = {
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
