// Settles which node is which of a driver's bones, where their names leave gaps or mislead.
import type { Document, Node, vec3 } from '@gltf-transform/core';
import type { Overrides, Template } from '../format.ts';
import { matchBones } from '../generate/bones.ts';
import { ROLE_KEY } from '../generate/model.ts';
import { describeDocument } from '../node/describe.ts';
import { type Bones, LIMBS, SIDES, sided } from './driver-poser.ts';
import { isUnder } from './node-bounds.ts';
import { withAncestors, wordsOf } from './parts.ts';
import { worldPlace } from './pose.ts';
import type { Note } from './report.ts';
import { lengthOf, mean, minus, unit } from './space.ts';

/** The import needs the feet, though no controller does. */
const FEET = Object.fromEntries(
  SIDES.map((side) => [`foot_${side}`, { required: false, aliases: [`ankle ${side}`] }]),
);

const FINGER_NAME = /finger|index|middle|thumb/;

export const placesOf = (bones: Bones, ...roles: string[]): vec3[] =>
  roles.flatMap((role) => bones.get(role) ?? []).map(worldPlace);

export function hipsOf(bones: Bones): vec3 | undefined {
  const thighs = placesOf(bones, ...sided('thigh'));
  return thighs.length === 2 ? mean(thighs) : placesOf(bones, 'hips', 'spine').at(0);
}

/** In `Shoulder > Arm > Hand` or `Hip > Leg > Foot`, the bone with the limb's name is its lower half. */
function misnamedRoles(likely: Bones, bones: Bones): string[] {
  return Object.values(LIMBS).flatMap(([upper, lower]) => {
    const lowerHalves = sided(lower).map((role) => likely.get(role));
    if (sided(lower).some((role) => bones.has(role))) return [];
    return sided(upper).filter((role) => {
      const node = bones.get(role);
      return node && lowerHalves.includes(node) && !/\bup|thigh/.test(wordsOf(node));
    });
  });
}

/** What the shape suggests, with the sides that the arms' names give. */
function fillFromShape(
  likely: Bones,
  bones: Bones,
  offer: (role: string, node: Node) => void,
): void {
  const isSwapped = isUnder(likely.get('forearm_left'), bones.get('upper_arm_right'));
  const [left, right] = isSwapped ? SIDES.toReversed() : SIDES;
  for (const [side, shapeSide] of Object.entries({ left, right })) {
    for (const limb of Object.values(LIMBS)) {
      for (const [index, bone] of limb.entries()) {
        const node = likely.get(`${bone}_${shapeSide}`);
        const isInLine = index === 0 || isUnder(node, bones.get(`${limb[index - 1]}_${side}`));
        if (node && isInLine && !FINGER_NAME.test(wordsOf(node))) offer(`${bone}_${side}`, node);
      }
    }
  }
  for (const [role, node] of likely) if (!role.includes('_')) offer(role, node);
}

/**
 * The lowest bone that carries the arms and not the legs. What Rigify's metarig and 3ds Max's Biped
 * call the spine carries both. A figure whose trunk is one bone has only that to bend.
 */
function waistOf(bones: Bones): Node | undefined {
  const spine = bones.get('spine');
  const carries = (node: Node | undefined, limb: string): boolean =>
    sided(limb).some((role) => isUnder(bones.get(role), node));
  if (spine && !carries(spine, 'thigh')) return spine;
  const trunk = withAncestors(bones.get('upper_arm_right')?.getParentNode() ?? null).filter(
    (node) => isUnder(bones.get('upper_arm_left'), node),
  );
  const isPosable = (node: Node): boolean =>
    node.getMesh() !== null ||
    node.listParents().some(({ propertyType }) => propertyType === 'Skin');
  const free = trunk.filter((node) => isPosable(node) && ![...bones.values()].includes(node));
  const waist = free.findLast((node) => !carries(node, 'thigh'));
  const bone = waist ?? free.at(0);
  if (!bone || (spine && !waist)) return spine;
  // A bone at the neck, or a handle behind the back, is nothing to bend at.
  const gapTo = (limb: string): number =>
    Math.min(...placesOf(bones, ...sided(limb)).map((at) => lengthOf(minus(at, worldPlace(bone)))));
  return waist || gapTo('thigh') < gapTo('upper_arm') ? bone : undefined;
}

export function findBones(
  document: Document,
  template: Template,
  overrides: Overrides['bones'],
): { bones: Bones; notes: Note[] } {
  const nodes = document.getRoot().listNodes();
  const described = describeDocument(document).nodes;
  const withFeet = { ...template, bones: { ...template.bones, ...FEET } };
  const match = (from: typeof described): Map<string, Node> =>
    new Map(
      [...matchBones(withFeet, from, overrides).found].map(([role, at]) => [role, nodes[at]]),
    );
  const named = match(described.map((node) => ({ ...node, likelyRole: undefined })));
  const bones = match(described);
  const isOpen = (role: string): boolean => !Object.hasOwn(overrides, role);
  const likely = new Map(
    described.flatMap(({ likelyRole }, at) => (likelyRole ? [[likelyRole, nodes[at]]] : [])),
  );
  for (const role of misnamedRoles(likely, bones).filter(isOpen)) bones.delete(role);
  fillFromShape(likely, bones, (role, node) => {
    if (isOpen(role) && !bones.has(role) && ![...bones.values()].includes(node))
      bones.set(role, node);
  });
  const [spine, waist] = [bones.get('spine'), waistOf(bones)];
  if (waist && waist !== spine && isOpen('spine')) {
    bones.set('spine', waist);
    if (spine && !bones.has('hips') && isOpen('hips')) bones.set('hips', spine);
  }
  const guessed = [...bones].filter(([role, node]) => named.get(role) !== node);
  const list = guessed.map(([role, node]) => `${role} is "${node.getName()}"`).join(', ');
  const message = `by the skeleton's shape, ${list}`;
  return {
    bones,
    notes: list ? [{ kind: 'guessed', topic: 'bones', message, flag: '--map' }] : [],
  };
}

/** Whether its back is level, and its arms reach down as far as its legs do. */
function isOnAllFours(bones: Bones): boolean {
  const [shoulders, thighs] = ['upper_arm', 'thigh'].map((bone) => placesOf(bones, ...sided(bone)));
  if (shoulders.length === 0 || thighs.length === 0) return false;
  const back = minus(mean(shoulders), mean(thighs));
  const pointsDown = (limb: readonly string[]): boolean => {
    const joints = placesOf(bones, ...limb.map((bone) => `${bone}_right`));
    return joints.length > 1 && unit(minus(joints[joints.length - 1], joints[0]))[1] < -0.6;
  };
  return Math.abs(back[1]) < lengthOf(back) / 2 && Object.values(LIMBS).every(pointsDown);
}

/** Why clips cannot be made from these bones, if they cannot. */
export function obstacleToClips(bones: Bones): string | undefined {
  if (isOnAllFours(bones)) return 'it stands on four legs, and clips are made only for a humanoid';
  const [one, other] = placesOf(bones, ...sided('upper_arm'));
  if (other && lengthOf(minus(one, other)) === 0)
    return "both arms turn about one point, so no clip can be made until each part's origin is at its joint";
  return undefined;
}

/**
 * Writes the roles into the model, so that any later binding finds the same bones. A controller
 * refers to a bone by name, so each gets a name that no other node has.
 */
export function markBones(document: Document, bones: Bones): void {
  const roles = new Map([...bones].map(([role, node]) => [node, role]));
  for (const [node, role] of roles) node.setName(node.getName() || role);
  const owners = new Map([...roles.keys()].map((node) => [node.getName(), node]));
  for (const [index, node] of document.getRoot().listNodes().entries()) {
    const { [ROLE_KEY]: _, ...extras } = node.getExtras();
    node.setExtras(roles.has(node) ? { ...extras, [ROLE_KEY]: roles.get(node) } : extras);
    if ((owners.get(node.getName()) ?? node) !== node) node.setName(`${node.getName()} (${index})`);
  }
}
