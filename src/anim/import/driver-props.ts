// Tells what a driver carries on its arms from the arms themselves, and from what they wear.
import { type Document, type Node, Primitive } from '@gltf-transform/core';
import { addTo, lineOf, type Part, pointsOf, trianglesOf, wordsOf } from './parts.ts';
import { type Bones, LIMBS, sided } from './puppet.ts';
import { type Choices, listed, type Note } from './report.ts';
import { cross, lengthOf, minus } from './space.ts';
import { leaveOut } from './tidy.ts';

const WHY = 'held, and the hands are on the wheel';
const PROP_NAME =
  /\b(?:\w*sword|shield|\w*axe|dagger|knife|(?:cross|long)?bow|staff|wand|spear|mace|hammer|\w*gun|rifle|pistol|weapon|torch|lantern)s?\b/;
const SOCKET_NAME = /slot|socket|\b(?:attach\w*|holder|item|prop)\b/;
const BLANK_NAME = /^(?:object|mesh|node)?[ \d]*$/;
const BODY_NAME =
  /\b(?:(?:upper|lower|fore)?arm|armou?r|shoulder|pauldron|elbow|sleeve|cuff|\w*brace\w*|wrist\w*|watch|hand|fist|palm|claw|finger|thumb|index|middle|ring|pinky|little|glove|gauntlet|mitten)s?\b/;

/** A mesh that hangs, whole, on one arm. */
interface Piece {
  readonly node: Node;
  /** The nearest of the arm's own bones. */
  readonly role: string;
  /** The mesh's node, and all between it and that bone. */
  readonly line: readonly Node[];
  readonly area: number;
}

const isNamed = (nodes: readonly Node[], name: RegExp): boolean =>
  nodes.some((node) => name.test(wordsOf(node)));

/** Where a node hangs on an arm, if it does. */
function placeOnArm(node: Node, bones: Bones): Pick<Piece, 'role' | 'line'> | undefined {
  const roles = LIMBS.arm.flatMap(sided);
  const line = lineOf(node);
  for (const [index, each] of line.entries()) {
    const role = roles.find((name) => bones.get(name) === each);
    if (role) return { role, line: line.slice(0, index) };
  }
  return undefined;
}

function areaOf(parts: readonly Part[]): number {
  const points = parts.flatMap(pointsOf);
  let area = 0;
  for (let at = 0; at < points.length; at += 3)
    area +=
      lengthOf(cross(minus(points[at + 1], points[at]), minus(points[at + 2], points[at]))) / 2;
  return area;
}

/** With no name to go by, a piece of a rigid arm is a prop if the other arm has none like it. */
function isOdd({ role, area }: Piece, pieces: readonly Piece[]): boolean {
  const bone = role.slice(0, role.lastIndexOf('_'));
  const opposite = pieces.filter((other) => other.role !== role && other.role.startsWith(bone));
  // The only piece on a bone is that part of the arm, be it a hook.
  const isAlone = pieces.filter((other) => other.role === role).length === 1;
  if (isAlone && (bone !== 'hand' || opposite.length > 0)) return false;
  return !opposite.some((other) => Math.abs(other.area - area) <= area * 0.1);
}

function heldMeshes(nodes: readonly Node[], parts: readonly Part[], bones: Bones): Node[] {
  const [byPrimitive, byOwner] = [new Map<Primitive, Part[]>(), new Map<Node, Part[]>()];
  for (const part of parts) {
    addTo(byPrimitive, part.surface.primitive, part);
    addTo(byOwner, part.owner, part);
  }
  const meshes = nodes.filter((node) => node.getMesh());
  const pieces: Piece[] = [];
  let isArmSkinned = false;
  for (const node of meshes) {
    const own = node.getSkin()
      ? (node.getMesh()?.listPrimitives() ?? []).flatMap((each) => byPrimitive.get(each) ?? [])
      : (byOwner.get(node) ?? []);
    const owners = [...new Set(own.map(({ owner }) => owner))];
    const places = owners.map((owner) => placeOnArm(owner, bones));
    // A mesh that is skinned to one joint is as rigid as one that hangs from it.
    const [place] = places;
    if (place && owners.length === 1) {
      const line = node.getSkin() ? [node, ...place.line] : place.line;
      pieces.push({ node, role: place.role, line, area: areaOf(own) });
    } else isArmSkinned ||= places.some((each) => each?.role.startsWith('upper_arm'));
  }
  const joints = new Set(nodes.flatMap((node) => node.getSkin()?.listJoints() ?? []));
  const props = pieces.filter((piece) => {
    const { node, line } = piece;
    if (line.length === 0) return false;
    if (isNamed(line, PROP_NAME)) return true;
    if (isNamed([node], BODY_NAME)) return false;
    if (isNamed(line, SOCKET_NAME)) return true;
    // An exporter may put a mesh called `Object_7` under the node that has the name.
    const holder = line.at(1);
    const isWrapped = holder && !joints.has(holder) && !holder.getMesh();
    if (isWrapped && isNamed([node], BLANK_NAME) && isNamed([holder], BODY_NAME)) return false;
    return isArmSkinned || isOdd(piece, pieces);
  });
  return props.length < meshes.length ? props.map(({ node }) => node) : [];
}

/** Takes these parts' triangles out of the meshes that they share with the body. */
function cutOut(document: Document, parts: readonly Part[]): void {
  const byPrimitive = new Map<Primitive, Part[]>();
  for (const part of parts) addTo(byPrimitive, part.surface.primitive, part);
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
  const merged = parts.filter(({ owner, surface: { primitive } }) => {
    const isJoint = !owner.getMesh()?.listPrimitives().includes(primitive);
    if (!isJoint || whole.has(primitive) || keptWhole.has(primitive)) return false;
    const line = placeOnArm(owner, bones)?.line ?? [];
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
