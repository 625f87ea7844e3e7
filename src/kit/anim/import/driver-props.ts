// Tells what a driver carries on its arms from the arms themselves, and from what they wear.

import { type Document, type Node, Primitive } from '@gltf-transform/core';
import { groupBy } from '../../../base/math/index.ts';
import { placesOf } from './driver-bones.ts';
import { type Bones, LIMBS, SIDES, sided } from './driver-poser.ts';
import { isUnder } from './node-bounds.ts';
import { areaOf, boxOfParts, type Part, trianglesOf, withAncestors, wordsOf } from './parts.ts';
import { type Choices, listed, type Note } from './report.ts';
import { lengthOf, longestOf, minus } from './space.ts';
import { leaveOut } from './tidy.ts';

const WHY = 'held, and the hands are on the wheel';
const PROP_NAME =
  /\b(?:\w*sword|shield|\w*axe|dagger|knife|(?:cross|long)?bow|staff|wand|spear|mace|hammer|\w*gun|rifle|pistol|weapon|torch|lantern|cannon|blaster|club|prop|item)s?\b/;
const SOCKET_NAME = /slot|socket|\b(?:attach\w*|holder)\b/;
const BLANK_NAME = /^(?:object|mesh|node)?[ \d]*$/;
const BODY_NAME =
  /\b(?:(?:upper|lower|fore)?arm|armou?r|shoulder|pauldron|elbow|sleeve|cuff|\w*brace\w*|wrist\w*|watch|hand|fist|palm|claw|finger|thumb|index|middle|ring|pinky|little|glove|gauntlet|mitten)s?\b/;

/** A mesh that hangs, whole, on one arm. */
interface Piece {
  readonly node: Node;
  /** The nearest of the arm's own bones, such as `forearm_left` or `collar_right`. */
  readonly role: string;
  /** The mesh's node, and all between it and that bone. */
  readonly line: readonly Node[];
  readonly area: number;
  readonly length: number;
}

type ArmBones = ReadonlyMap<Node, string>;

const isNamed = (nodes: readonly Node[], name: RegExp): boolean =>
  nodes.some((node) => name.test(wordsOf(node)));

/** The role of each bone of the arms. A collar bone is one that carries an arm, and no other limb. */
function armBonesOf(bones: Bones): ArmBones {
  const arms = new Map<Node, string>();
  for (const [role, bone] of bones)
    if (LIMBS.arm.flatMap(sided).includes(role)) arms.set(bone, role);
  const ends = ['head', ...sided('upper_arm')].map((role) => bones.get(role));
  for (const side of ends.every(Boolean) ? SIDES : []) {
    const collar = bones.get(`upper_arm_${side}`)?.getParentNode();
    if (collar && ends.filter((end) => isUnder(end, collar)).length === 1)
      arms.set(collar, `collar_${side}`);
  }
  return arms;
}

/** Where a node hangs on an arm, if it does. */
function placeOnArm(node: Node, arms: ArmBones): Pick<Piece, 'role' | 'line'> | undefined {
  const line = withAncestors(node);
  for (const [index, each] of line.entries()) {
    const role = arms.get(each);
    if (role) return { role, line: line.slice(0, index) };
  }
  return undefined;
}

/** The pieces on the same bone of the other arm. */
function oppositeOf({ role }: Piece, pieces: readonly Piece[]): Piece[] {
  const bone = role.slice(0, role.lastIndexOf('_'));
  return pieces.filter((other) => other.role !== role && other.role.startsWith(bone));
}

const hasTwin = (piece: Piece, pieces: readonly Piece[]): boolean =>
  oppositeOf(piece, pieces).some(({ area }) => Math.abs(area - piece.area) <= piece.area * 0.1);

/** With no name to go by, a piece of a rigid arm is a prop if the other arm has none like it. */
function isOdd(piece: Piece, pieces: readonly Piece[]): boolean {
  // The only piece on a bone is that part of the arm, be it a hook.
  const isAlone = pieces.filter(({ role }) => role === piece.role).length === 1;
  if (isAlone && (!piece.role.startsWith('hand') || oppositeOf(piece, pieces).length > 0))
    return false;
  return !hasTwin(piece, pieces);
}

function heldMeshes(nodes: readonly Node[], parts: readonly Part[], bones: Bones): Node[] {
  const byPrimitive = groupBy(parts, (part) => part.surface.primitive);
  const byOwner = groupBy(parts, (part) => part.owner);
  const arms = armBonesOf(bones);
  const meshes = nodes.filter((node) => node.getMesh());
  const pieces: Piece[] = [];
  let isArmSkinned = false;
  for (const node of meshes) {
    const own = node.getSkin()
      ? (node.getMesh()?.listPrimitives() ?? []).flatMap((each) => byPrimitive.get(each) ?? [])
      : (byOwner.get(node) ?? []);
    const owners = [...new Set(own.map(({ owner }) => owner))];
    const places = owners.map((owner) => placeOnArm(owner, arms));
    // A mesh that is skinned to one joint is as rigid as one that hangs from it.
    const [place] = places;
    if (place && owners.length === 1) {
      const line = node.getSkin() ? [node, ...place.line] : place.line;
      pieces.push({
        node,
        role: place.role,
        line,
        area: areaOf(own),
        length: longestOf(boxOfParts(own)),
      });
    } else isArmSkinned ||= places.some((each) => each?.role.startsWith('upper_arm'));
  }
  const joints = new Set(nodes.flatMap((node) => node.getSkin()?.listJoints() ?? []));
  const [shoulder, elbow] = placesOf(bones, 'upper_arm_right', 'forearm_right');
  const armLength = elbow ? lengthOf(minus(elbow, shoulder)) * 2 : Infinity;
  const isExtra = (piece: Piece): boolean => isArmSkinned || isOdd(piece, pieces);
  const props = pieces.filter((piece) => {
    const { node, line } = piece;
    if (line.length === 0) return false;
    if (isNamed(line, PROP_NAME)) return true;
    // An exporter may put a mesh called `Object_7` under the node that has the name.
    const holder = line.at(1);
    const isWrapped =
      holder && !joints.has(holder) && !holder.getMesh() && isNamed([node], BLANK_NAME);
    const isCalledBody = isNamed(isWrapped ? [holder] : [node], BODY_NAME);
    // Whatever its name, as with `Ring Buoy`, nothing that is worn is longer than the arm.
    if (isCalledBody) return piece.length > armLength && !hasTwin(piece, pieces) && isExtra(piece);
    if (isNamed(line, SOCKET_NAME)) return true;
    // Shoulder plates come in pairs.
    if (piece.role.startsWith('collar') && hasTwin(piece, pieces)) return false;
    return isExtra(piece);
  });
  return props.length < meshes.length ? props.map(({ node }) => node) : [];
}

/** Takes these parts' triangles out of the meshes that they share with the body. */
function cutOut(document: Document, parts: readonly Part[]): void {
  const byPrimitive = groupBy(parts, (part) => part.surface.primitive);
  for (const [primitive, own] of byPrimitive) {
    const cut = new Set(own.flatMap(({ corners }) => corners));
    const kept = trianglesOf(primitive).filter((triangle) => !triangle.every((at) => cut.has(at)));
    if (kept.length === 0) primitive.dispose();
    else
      primitive
        .setMode(Primitive.Mode.TRIANGLES)
        .setIndices(document.createAccessor().setArray(new Uint32Array(kept.flat())));
  }
}

/** A prop is a mesh of its own, or a piece of the body's mesh that has a joint of its own. */
export function hideProps(
  document: Document,
  nodes: readonly Node[],
  parts: readonly Part[],
  bones: Bones,
  choices: Choices,
): Note[] {
  const held = heldMeshes(nodes, parts, bones);
  const whole = new Set(held.flatMap((node) => node.getMesh()?.listPrimitives() ?? []));
  const kept = nodes.filter((node) => choices.keep?.includes(node.getName()));
  const keptWhole = new Set(kept.flatMap((node) => node.getMesh()?.listPrimitives() ?? []));
  const arms = armBonesOf(bones);
  const merged = parts.filter(({ owner, surface: { primitive } }) => {
    const isJoint = !owner.getMesh()?.listPrimitives().includes(primitive);
    if (!isJoint || whole.has(primitive) || keptWhole.has(primitive)) return false;
    const line = placeOnArm(owner, arms)?.line ?? [];
    return isNamed(line, PROP_NAME) && !kept.some((node) => line.includes(node));
  });
  const notes = leaveOut(held, WHY, choices);
  if (merged.length === 0) return notes;
  cutOut(document, merged);
  for (const node of nodes)
    if (node.getMesh()?.listPrimitives().length === 0) node.setMesh(null).setSkin(null);
  const message = `${listed(merged.map(({ owner }) => owner.getName()))} (${WHY})`;
  return [...notes, { kind: 'changed', topic: 'hidden', message, flag: '--keep' }];
}
