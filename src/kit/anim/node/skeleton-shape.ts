// Tells a humanoid's bones from the shape of its skeleton, for rigs whose names say nothing.

import type { mat4, Node, vec3 } from '@gltf-transform/core';
import { addTo } from '../../../base/math/index.ts';
import { bindPoseOf } from '../import/bind-pose.ts';
import { withAncestors, wordsOf } from '../import/parts.ts';
import { usualForward } from '../import/report.ts';
import {
  boxOf,
  cross,
  dot,
  IDENTITY,
  isMirrored,
  lengthOf,
  mean,
  minus,
  nearestAxis,
  placeOf,
  plus,
  product,
  unit,
} from '../import/space.ts';

/** Two legs, two arms, and room for wings, ears and skirts. */
const MOST_PAIRS = 12;
const MOST_BRANCHES = 16;
/** A limb's fewest joints, and its least length from first to last as a share of the skeleton's size. */
const WHOLE_LIMB = { joints: 3, share: 0.15 };
/** A rig with no hands, or with its feet on the root, has limbs that end at the elbow or the knee. */
const HALF_LIMB = { joints: 2, share: 0.07 };
/** The cosine beyond which a bone counts as pointing down, or up. */
const STEEP = 0.6;

interface Joint {
  readonly node: Node;
  readonly place: vec3;
  /** The one that reaches furthest comes first. */
  readonly children: Joint[];
  /** The length of the longest way down from here. */
  reach: number;
}
/** From the trunk outwards. */
type Limb = readonly Joint[];
type Pair = readonly Limb[];

interface Limbs {
  readonly legs: Pair;
  readonly arms: Pair;
  readonly up: vec3;
}

const between = (from: Joint, to: Joint): vec3 => minus(to.place, from.place);
const gap = (from: Joint, to: Joint): number => lengthOf(between(from, to));
/** The first joints may all lie together on the spine, so this goes by the second. */
const middleOf = (pair: Pair): vec3 => mean(pair.map(([, second]) => second.place));
const wayOf = (limb: Limb): vec3 => unit(between(limb[0], limb[limb.length - 1]));
const says = (limb: Limb, words: RegExp): boolean =>
  limb.some(({ node }) => words.test(wordsOf(node)));

/** The world matrix of each joint in the bind pose. In a model with no skin, any node is a joint. */
function jointsOf(shown: readonly Node[]): Map<Node, mat4> {
  const skins = new Set(shown.flatMap((node) => node.getSkin() ?? []));
  const skinned = new Set([...skins].flatMap((skin) => skin.listJoints()));
  const bound = bindPoseOf(shown);
  const worlds = new Map<Node, mat4>();
  for (const node of shown) {
    const above = worlds.get(node.getParentNode() as Node) ?? IDENTITY;
    worlds.set(node, bound.get(node) ?? product(above, node.getMatrix()));
  }
  return new Map([...worlds].filter(([node]) => skinned.size === 0 || skinned.has(node)));
}

/** The joints, grouped by the nearest joint above them. Parents must come before children. */
function familiesOf(matrices: ReadonlyMap<Node, mat4>): Joint[][] {
  const joints = new Map<Node, Joint>(
    [...matrices].map(([node, matrix]) => [
      node,
      { node, place: placeOf(matrix), children: [], reach: 0 },
    ]),
  );
  const families = new Map<Joint | undefined, Joint[]>();
  for (const joint of [...joints.values()].reverse()) {
    const reachBy = (child: Joint): number => gap(joint, child) + child.reach;
    joint.children.push(...(families.get(joint) ?? []).sort((a, b) => reachBy(b) - reachBy(a)));
    joint.reach = joint.children.length > 0 ? reachBy(joint.children[0]) : 0;
    let above = joint.node.getParentNode();
    while (above && !joints.has(above)) above = above.getParentNode();
    addTo(families, above ? joints.get(above) : undefined, joint);
  }
  return [...families.values()];
}

/** A joint in the very place of the one before it is a helper, and is passed over. */
function limbFrom(first: Joint): Limb {
  const limb = [first];
  for (let next = first.children.at(0); next; next = next.children.at(0))
    if (gap(limb[limb.length - 1], next) > first.reach / 100) limb.push(next);
  return limb;
}

/** Goes by the lengths of the first two bones, which are the same in any pose. */
function areTwins(one: Limb, other: Limb): boolean {
  const bones = Math.min(one.length, other.length) > 2 ? [0, 1] : [0];
  return bones.every((at) => {
    const [first, second] = [one, other].map((limb) => gap(limb[at], limb[at + 1]));
    return Math.abs(first - second) < 0.15 * Math.max(first, second);
  });
}

function pairsOf(families: readonly Joint[][], least: typeof WHOLE_LIMB): Pair[] {
  const size = Math.max(...boxOf(families.flat().map(({ place }) => place)).size);
  const pairs = families.flatMap((family) => {
    const long = family.filter(({ reach }) => reach > size * least.share).slice(0, MOST_BRANCHES);
    const limbs = long.map(limbFrom).filter((limb) => limb.length >= least.joints);
    return limbs.flatMap((one, index) =>
      limbs.slice(index + 1).flatMap((other) => (areTwins(one, other) ? [[one, other]] : [])),
    );
  });
  const reachOf = (pair: Pair): number => Math.min(...pair.map(([first]) => first.reach));
  return pairs.sort((a, b) => reachOf(b) - reachOf(a)).slice(0, MOST_PAIRS);
}

/** Legs point away from the shoulders, and arms hang or are held out. A fox's legs do neither. */
function findLimbs(pairs: readonly Pair[]): Limbs | undefined {
  // Wings may well be longer than arms.
  const isNamedArm = ([limb]: Pair): number => Number(says(limb, /arm\b|hand/));
  for (const legs of pairs) {
    for (const arms of pairs.toSorted((a, b) => isNamedArm(b) - isNamedArm(a))) {
      const trunk = minus(middleOf(arms), middleOf(legs));
      const up = unit(trunk);
      const isUpright =
        lengthOf(trunk) > legs[0][0].reach * 0.2 &&
        legs.every((leg) => dot(wayOf(leg), up) < -STEEP) &&
        arms.every((arm) => dot(wayOf(arm), up) < STEEP);
      if (isUpright) return { legs, arms, up };
    }
  }
  return undefined;
}

/** The branch beside the arms that reaches highest. */
function neckOf(families: readonly Joint[][], { arms, up }: Limbs): Limb | undefined {
  const shoulders = arms.map(([first]) => first);
  const heightOf = (limb: Limb): number =>
    dot(minus(limb[limb.length - 1].place, middleOf(arms)), up);
  return (families.find((family) => family.includes(shoulders[0])) ?? [])
    .filter((joint) => !shoulders.includes(joint))
    .map(limbFrom)
    .filter((limb) => heightOf(limb) > -shoulders[0].reach / 10)
    .sort((a, b) => heightOf(b) - heightOf(a))
    .at(0);
}

/** Two like bones are common in any machine, so these must be mirror images, and have a head. */
function findStubbyLimbs(families: readonly Joint[][]): Limbs | undefined {
  const isMirrorImage = ([one, other]: Pair): boolean =>
    dot(unit(between(one[0], other[0])), unit(between(one[1], other[1]))) > 0.9 &&
    Math.abs(gap(one[0], other[1]) / gap(other[0], one[1]) - 1) < 0.15;
  const found = findLimbs(pairsOf(families, HALF_LIMB).filter(isMirrorImage));
  return found && neckOf(families, found) ? found : undefined;
}

/** The limb's first joint, its knee or elbow, and its last. Twist bones may lie between them. */
function hingesOf(limb: Limb): Limb {
  if (limb.length <= 3) return limb;
  const [first, last] = [limb[0], limb[limb.length - 1]];
  const unevenness = (joint: Joint): number => Math.abs(gap(first, joint) - gap(joint, last));
  return [first, limb.slice(1, -1).sort((a, b) => unevenness(a) - unevenness(b))[0], last];
}

/** Leaves out a bone that goes sideways to the hip, and the foot. */
function legHinges(leg: Limb, up: vec3): Limb {
  const goesDown = (joint: Joint, at: number): boolean =>
    at + 1 < leg.length && dot(unit(between(joint, leg[at + 1])), up) < -STEEP;
  const hip = Math.max(0, leg.findIndex(goesDown));
  const ankle = leg.findIndex((joint, at) => at > hip + 1 && !goesDown(joint, at));
  return hingesOf(leg.slice(hip, ankle < 0 ? undefined : ankle + 1));
}

/** Leaves out the collar bone, which is short or starts by the spine, and the fingers. */
function armHinges(arm: Limb, arms: Pair): Limb {
  if (arms.some(({ length }) => length === 2)) return arm.slice(0, 2);
  const [[one], [other]] = arms;
  const hasCollar =
    gap(one, other) < Math.min(one.reach, other.reach) * 0.2 ||
    gap(arm[0], arm[1]) < gap(arm[1], arm[2]) * 0.6;
  const rest = arm.slice(Number(hasCollar));
  const palm = rest.findIndex(({ children }, at) => at >= 2 && children.length >= 3);
  const lengths = rest.map((joint, at) => gap(rest[Math.max(0, at - 1)], joint));
  const lastLong = lengths.findLastIndex((length) => length > Math.max(...lengths) * 0.65);
  return hingesOf(rest.slice(0, Math.max(2, palm < 0 ? lastLong : palm) + 1));
}

/** By names if they give a side, or else by the way that the toes point. */
function leftwardOf(legs: Pair, arms: Pair, up: vec3): vec3 {
  for (const [one, other] of [arms, legs]) {
    const [isFirst, isSecond] = [one, other].map((limb) => says(limb, /\b(?:l|left)\b/));
    if (isFirst !== isSecond)
      return isFirst ? between(other[1], one[1]) : between(one[1], other[1]);
  }
  const toes = legs.map((leg) => between(leg[leg.length - 2], leg[leg.length - 1])).reduce(plus);
  const forward =
    legs[0].length > 2 && dot(unit(toes), up) > -0.9 ? toes : usualForward(nearestAxis(up));
  return isMirrored(legs[0][0].node.getWorldMatrix()) ? cross(forward, up) : cross(up, forward);
}

/** The role of each bone that has one, or nothing if this is no humanoid. Parents come first. */
export function readShape(shown: readonly Node[]): Map<Node, string> {
  const roles = new Map<Node, string>();
  const joints = jointsOf(shown);
  const families = familiesOf(joints);
  if (joints.size === 0) return roles;
  const found = findLimbs(pairsOf(families, WHOLE_LIMB)) ?? findStubbyLimbs(families);
  if (!found) return roles;
  const { legs, arms, up } = found;
  const leftward = leftwardOf(legs, arms, up);
  const name = (pair: Pair, bones: readonly string[]): void => {
    const [one, other] = pair.map((limb) => dot(limb[0].place, leftward));
    for (const [index, side] of (one > other ? ['left', 'right'] : ['right', 'left']).entries())
      for (const [at, { node }] of pair[index].slice(0, bones.length).entries())
        roles.set(node, `${bones[at]}_${side}`);
  };
  name(
    legs.map((leg) => legHinges(leg, up)),
    ['thigh', 'shin'],
  );
  name(
    arms.map((arm) => armHinges(arm, arms)),
    ['upper_arm', 'forearm', 'hand'],
  );

  const [overLegs, overArms] = [legs, arms].map(([[{ node }]]) =>
    withAncestors(node.getParentNode()).filter((each) => joints.has(each)),
  );
  const spine = overArms.findLast((node) => !overLegs.includes(node));
  if (spine) roles.set(spine, 'spine');
  if (overLegs.length > 0 && spine) roles.set(overLegs[0], 'hips');
  const neck = neckOf(families, found);
  const head = neck?.find((joint) => says([joint], /head/)) ?? neck?.at(1) ?? neck?.at(0);
  if (head) roles.set(head.node, 'head');
  return roles;
}
