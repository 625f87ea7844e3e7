// Sits a character down at the size of our drivers. It keeps its own skeleton.

import type { Document, Node, Scene, vec3 } from '@gltf-transform/core';
import type { Overrides } from '../format.ts';
import { applyBindPose } from './bind-pose.ts';
import { type Candidate, chooseClips } from './choose-clips.ts';
import { hipsOf, placesOf } from './driver-bones.ts';
import { recordClips } from './driver-clips.ts';
import { joinUp } from './driver-joints.ts';
import { type Bones, DriverPoser, sided } from './driver-poser.ts';
import { hideProps } from './driver-props.ts';
import { nodeBoundsOf, pullingJoints } from './node-bounds.ts';
import { bakeParts, boxOfParts, nodesUnder, type Part, sceneOf, withAncestors } from './parts.ts';
import { applyPose, playAt, savePose, turnBone, worldPlace } from './pose.ts';
import {
  AXES,
  type Choices,
  metres,
  type Note,
  type Orientation,
  orientationNote,
  scaleNote,
  uprighting,
  usualForward,
} from './report.ts';
import {
  compose,
  cross,
  dot,
  IDENTITY,
  isMirrored,
  lengthOf,
  mean,
  minus,
  nearestAxis,
  plus,
  product,
  times,
  undoing,
  Y,
} from './space.ts';

/** From the seat to the top of the head or hat. */
const SEATED_METRES = 1.18;
/** How much of that is below the hip joints. */
const HIP_SHARE = 0.07;

function findOrientation(bones: Bones, choices: Choices): Orientation {
  const facing = choices.facing && AXES[choices.facing];
  const hips = hipsOf(bones);
  const arms = placesOf(bones, 'upper_arm_left', 'upper_arm_right');
  const top = placesOf(bones, 'head').at(0) ?? mean(arms);
  const rise = hips && arms.length + placesOf(bones, 'head').length > 1 ? minus(top, hips) : Y;
  const flatten = (direction: vec3, axis: vec3): vec3 =>
    minus(direction, times(axis, dot(direction, axis)));
  const level = facing ? flatten(rise, facing) : rise;
  const guessedUp = lengthOf(level) > 0 ? nearestAxis(level) : AXES[facing?.[1] ? '+z' : '+y'];
  const up = choices.up ? AXES[choices.up] : guessedUp;
  if (facing) return { up, forward: facing, reason: '' };
  const leftward = flatten(
    minus(arms.length > 1 ? arms[0] : (hips ?? arms[0]), arms[arms.length - 1]),
    up,
  );
  if (lengthOf(leftward) === 0) return { up, forward: usualForward(up), reason: 'as is usual' };
  const trunk = bones.get('upper_arm_right')?.getParentNode();
  const handedness = trunk && isMirrored(trunk.getWorldMatrix()) ? -1 : 1;
  return {
    up,
    forward: times(cross(nearestAxis(leftward), up), handedness),
    reason: 'by its shoulders',
  };
}

/** Puts the whole model under one node, which can turn and scale it without touching its clips. */
function wrap(document: Document, scene: Scene): Node {
  const fit = document.createNode('fit');
  for (const child of scene.listChildren()) fit.addChild(child);
  scene.addChild(fit);
  return fit;
}

/** A skin follows its joints alone, and glTF wants its node at the top, unmoved. */
function liftSkins(scene: Scene): void {
  const nodes = nodesUnder(scene);
  const joints = new Set(nodes.flatMap((node) => node.getSkin()?.listJoints() ?? []));
  for (const node of nodes) {
    // A mirrored one stays, since its place tells a renderer which side of a triangle is out.
    if (isMirrored(node.getWorldMatrix())) continue;
    if (node.getSkin() && node.listChildren().length === 0 && !joints.has(node))
      scene.addChild(node.setMatrix(IDENTITY));
  }
}

/** Upright, and at the world's scale, whatever the head's own axes are. */
function addRotor(document: Document, head: Node, parts: readonly Part[]): void {
  const own = parts.filter(({ owner }) => withAncestors(owner).includes(head));
  const { centre, max } = boxOfParts(own.length > 0 ? own : parts);
  const offset = minus([centre[0], max[1] - 0.03, centre[2]], worldPlace(head));
  const rotor = document.createNode('rotor');
  head.addChild(rotor.setMatrix(product(undoing(head.getWorldMatrix()), compose(offset))));
}

/** A model may have been saved at an angle, which no choice of axes puts right. */
function squareShoulders(fit: Node, bones: Bones): void {
  const [one, other] = placesOf(bones, ...sided('upper_arm'));
  if (!other) return;
  const [x, , z] = minus(one, other);
  if (Math.abs(z) < Math.abs(x)) turnBone(fit, Y, Math.atan(z / x));
}

/**
 * Poses and scales a character to sit in a kart, and records its clips. The candidates are the
 * model's own clips whose names fit a slot, best first.
 */
export function importDriver(
  document: Document,
  candidates: readonly Candidate[],
  bones: Bones,
  choices: Choices & { readonly overrides: Overrides },
): Note[] {
  const scene = sceneOf(document);
  const fit = wrap(document, scene);
  const nodes = nodesUnder(fit);
  liftSkins(scene);
  const saved = savePose(nodesUnder(fit));
  applyBindPose(nodes);
  const parts = bakeParts(scene);
  const rig = { top: fit, bones, nodeBounds: nodeBoundsOf(parts), pulling: pullingJoints(nodes) };
  const lengths = new Map(candidates.map(({ clip, seconds }) => [clip, seconds]));
  const { rest, notes: joined } = joinUp(document, rig, saved, lengths);
  const hidden = hideProps(document, nodes, parts, bones, choices);
  const { chosenClips, notes } = chooseClips(
    candidates,
    rest,
    bones,
    new DriverPoser(bones, parts),
  );
  const idle = chosenClips.get('idle');
  if (idle) applyPose(rest);
  for (const each of [chosenClips.get('seated'), idle]) if (each) playAt(each.clip, 0);
  const orientation = findOrientation(bones, choices);
  fit.setMatrix(uprighting(orientation));
  if (!idle && !choices.facing) squareShoulders(fit, bones);

  // Even a seated clip is made for a chair, and its shins would hang through a kart's floor.
  const poser = new DriverPoser(bones, bakeParts(scene));
  for (const side of [1, -1]) poser.aim('leg', side, [0.12, 0.12, 1], [0, -0.35, 1]);

  const { min, max, centre } = boxOfParts(bakeParts(scene));
  // In a figure without legs, the trunk may hang from a joint at its shoulders.
  const joint = hipsOf(bones);
  const isLow =
    joint &&
    placesOf(bones, 'upper_arm_right').every(([, y]) => y - joint[1] > (joint[1] - min[1]) / 4);
  const hasLegs = sided('thigh').some((role) => bones.has(role));
  const hips: vec3 = joint && (hasLegs || isLow) ? joint : [centre[0], min[1], centre[2]];
  const height = Math.max(max[1] - hips[1], (max[1] - min[1]) / 4) / (1 - HIP_SHARE);
  const scale = choices.scale ?? SEATED_METRES / height;
  const origin = minus(hips, [0, height * HIP_SHARE, 0]);
  fit
    .setScale([scale, scale, scale])
    .setTranslation(plus(times(origin, -scale), choices.seat ?? [0, 0, 0]));
  const drives = /driv/i.test(idle?.name ?? '');
  if (!drives) poser.holdWheel(0);
  if (!idle) poser.closeHands();
  if (!bones.has('rotor'))
    addRotor(document, bones.get('head') ?? bones.get('spine') ?? fit, bakeParts(scene));

  const sitting = `${hasLegs ? 'with its legs put forward' : 'as it stands, since no legs were found'}`;
  return [
    orientationNote(orientation, choices),
    scaleNote(scale, `it sits ${(height * scale).toFixed(2)} m tall`, choices),
    {
      kind: choices.seat ? 'changed' : 'guessed',
      topic: 'seat',
      message: `its hips are at ${metres(plus([0, height * scale * HIP_SHARE, 0], choices.seat ?? [0, 0, 0]))}, ${sitting}`,
      flag: '--seat',
    },
    ...joined,
    ...hidden,
    ...notes,
    ...recordClips(document, {
      chosenClips,
      overrides: choices.overrides.clips,
      bones,
      poser,
      rest,
      drives,
    }),
  ];
}
