// Finds the meshes that are in a model only for a physics engine, and that nobody was meant to see.
import type { Document, Material, Mesh, Node } from '@gltf-transform/core';
import type { Visibility } from '@gltf-transform/extensions';
import { PhysicsExtension } from '../node/gltf-physics.ts';
import {
  bakeNode,
  boxOfParts,
  islandsOf,
  nodesUnder,
  type Part,
  pointsOf,
  sceneOf,
  withAncestors,
  wordsIn,
} from './parts.ts';
import { type Box, boxAround, cross, dot, longestOf, minus, unit, volumeOf } from './space.ts';

/** Godot's suffixes and Unreal's prefixes, for meshes that are replaced by a shape. */
const ENGINE_NAME = /[-_$](?:conv)?colonly(?:[._]?\d+)?$|^(?:UCX|UBX|UCP|USP|MCDCX)(?:_|$)/i;
/** Godot draws these, and gives them a shape too. Other engines' users mean a bare shape by them. */
const COLLIDING_NAME = /[-_$](?:conv)?col(?:[._]?\d+)?$|^col[-_]/i;
const COLLIDER_WORD = /\b(?:colliders?|collisions?|hit ?box(?:es)?)\b/;
/** Keys of `extras` whose value says what a node is, as in `"type": "collider"`. */
const KIND_KEY =
  /^(?:(?:node|object|mesh) )?(?:data|type|kind|role|node|tags?|usage|purpose|category|layer|class)$/;
const KIND_VALUE =
  /^(?:\w+ )?(?:col|collider|collision|hit ?box|physics|trigger)(?:e?s)?(?: (?:mesh|shape|only|proxy|box|hull|volume|geometry))?$/;
const IS_KEY = /^is (?:collider|collision|hit ?box|trigger)|(?:col|collider|collision) ?only$/;
const HAS_KEY = /\b(?:collid|collision|hit ?box|physics|rigid ?body)/;
const NO = /^(?:false|no|none|off|null|0|)$/i;
const MOST_PLAIN_TRIANGLES = 2000;

/** A mesh `is` a collider and nothing more, or it `has` one, which a car's own body may too. */
type Mark = 'is' | 'has' | 'not' | undefined;

interface Shown {
  readonly node: Node;
  readonly mark: Mark;
  readonly parts: readonly Part[];
  readonly box: Box;
}

const saysNo = (value: unknown): boolean =>
  typeof value === 'object' && value !== null
    ? Object(value).enabled === false
    : NO.test(String(value).trim());

const isKind = (value: unknown): boolean =>
  typeof value === 'string' && KIND_VALUE.test(wordsIn(value));

function marksIn(extras: unknown, depth = 0): Mark[] {
  if (typeof extras !== 'object' || extras === null || depth > 3) return [];
  return Object.entries(extras).flatMap(([name, value]): Mark[] => {
    const key = wordsIn(name);
    if (IS_KEY.test(key)) return [saysNo(value) ? 'not' : 'is'];
    if (HAS_KEY.test(key)) return saysNo(value) ? [] : ['has'];
    if ([value].flat().some(isKind)) return [KIND_KEY.test(key) ? 'is' : 'has'];
    // Some exporters put a node's own properties in an object, such as FBX2glTF's `fromFBX`.
    return marksIn(value, depth + 1);
  });
}

function markOf(node: Node, colliding: ReadonlySet<Node | Mesh>): Mark {
  const own = [node, node.getMesh() as Mesh];
  const marksOf = (source: Node | Mesh): Mark[] => {
    const name = source.getName();
    const isNamed = ENGINE_NAME.test(name) || COLLIDER_WORD.test(wordsIn(name));
    const collides = colliding.has(source) || COLLIDING_NAME.test(name);
    return [...marksIn(source.getExtras()), isNamed ? 'is' : collides ? 'has' : undefined];
  };
  // A group of colliders passes that down, but a car that has a collider passes down nothing.
  const groups = withAncestors(node).filter((each) => !each.getMesh());
  const marks = [
    ...own.flatMap(marksOf),
    ...groups.flatMap(marksOf).filter((mark) => mark === 'is'),
  ];
  if (marks.includes('not')) return undefined;
  return (['is', 'has'] as const).find((mark) => marks.includes(mark));
}

const materialsOf = ({ parts }: Shown): (Material | null)[] =>
  parts.map(({ surface }) => surface.primitive.getMaterial());

function isMadeInvisible(shown: Shown): boolean {
  const { visible, hidden, invisible } = shown.node.getExtras();
  const isClear = (material: Material | null): boolean =>
    material !== null &&
    ((material.getAlphaMode() !== 'OPAQUE' && material.getAlpha() < 0.02) ||
      COLLIDER_WORD.test(wordsIn(material.getName())));
  return (
    visible === false || hidden === true || invisible === true || materialsOf(shown).every(isClear)
  );
}

const overlapOn = (axis: number, a: Box, b: Box): number =>
  Math.min(a.max[axis], b.max[axis]) - Math.max(a.min[axis], b.min[axis]);

/** Whether `outer` is a rough fit round `inner`, as a ball round a car or a capsule round a trunk. */
function wraps(outer: Box, inner: Box): boolean {
  const overlaps = [0, 1, 2].map((axis) => overlapOn(axis, outer, inner));
  const isCovered = (overlap: number, axis: number): boolean =>
    overlap > outer.size[axis] * 0.12 &&
    overlap >= Math.min(outer.size[axis] * 0.95, inner.size[axis] * 0.6);
  return (
    overlaps.every(isCovered) &&
    Math.max(...overlaps) > Math.max(...outer.size) * 0.7 &&
    Math.max(...overlaps) > Math.max(...inner.size) * 0.6
  );
}

function isConvex({ parts, box }: Shown): boolean {
  const corners = parts.flatMap(pointsOf);
  const samples = corners.filter((_, at) => at % Math.ceil(corners.length / 100) === 0);
  const slack = Math.max(...box.size) * 0.01;
  return corners.every((a, at) => {
    if (at % 3 > 0) return true;
    const normal = unit(cross(minus(corners[at + 1], a), minus(corners[at + 2], a)));
    const isAllOn = (side: number): boolean =>
      samples.every((point) => dot(minus(point, a), normal) * side < slack);
    return isAllOn(1) || isAllOn(-1);
  });
}

/** Whether it is a plain shell that would hide, or roughly copy, one of these other pieces. */
function isShell(shown: Shown, pieces: readonly Part[]): boolean {
  const corners = shown.parts.reduce((sum, part) => sum + part.corners.length, 0);
  const isTextured = materialsOf(shown).some((material) => material?.getBaseColorTexture());
  if (isTextured || corners > MOST_PLAIN_TRIANGLES * 3) return false;
  if (/wheel|tyre|\btire/.test(wordsIn(shown.node.getName()))) return false;
  const surfaces = new Set(shown.parts.map(({ surface }) => surface));
  const wrapped = pieces.filter(
    ({ surface, box }) => !surfaces.has(surface) && wraps(shown.box, box),
  );
  const isCalledBody = (node: Node): boolean => /body|chassis/.test(wordsIn(node.getName()));
  const copies = wrapped.some(({ owner }) => isCalledBody(owner) || !isCalledBody(shown.node));
  return copies && isConvex(shown);
}

/** Whether any of these reaches the middle of the box, as a body does and its wheels do not. */
function fillsMiddle(box: Box, pieces: readonly Part[]): boolean {
  const [, ...longer] = [0, 1, 2].sort((a, b) => box.size[a] - box.size[b]);
  const isNear = (piece: Box, axis: number): boolean =>
    Math.abs(piece.centre[axis] - box.centre[axis]) < piece.size[axis] / 2 + box.size[axis] * 0.1;
  return pieces.some((piece) => longer.every((axis) => isNear(piece.box, axis)));
}

const isSwitchedOff = (node: Node): boolean =>
  withAncestors(node).some(
    (each) => each.getExtension<Visibility>('KHR_node_visibility')?.getVisible() === false,
  );

/** Also gives the nodes that KHR_node_visibility switches off. It never gives every mesh. */
export function findColliders(document: Document): Node[] {
  const extensions = document.getRoot().listExtensionsUsed();
  const colliding = new Set(
    extensions.flatMap((each) => (each instanceof PhysicsExtension ? [...each.colliding] : [])),
  );
  const marked = nodesUnder(sceneOf(document))
    .filter((node) => node.getMesh())
    .map((node) => ({ node, mark: isSwitchedOff(node) ? 'is' : markOf(node, colliding) }));
  if (!marked.some(({ mark }) => mark)) return [];
  const all = marked.flatMap(({ node, mark }): Shown[] => {
    const parts = bakeNode(node).flatMap(islandsOf);
    return parts.length > 0 ? [{ node, mark, parts, box: boxOfParts(parts) }] : [];
  });
  const usesMaterials = all.some((shown) => materialsOf(shown).some(Boolean));
  const isBare = (shown: Shown): boolean =>
    isMadeInvisible(shown) || (usesMaterials && !materialsOf(shown).some(Boolean));
  const sure = new Set(all.filter((each) => each.mark === 'is' || (each.mark && isBare(each))));
  const rest = all.filter((each) => !sure.has(each));
  if (rest.length === 0) return [];
  const pieces = rest.flatMap(({ parts }) => parts);
  const length = longestOf(boxAround(rest.map(({ box }) => box)));
  // Whatever its marks say, a mesh that is the only body there is has to be drawn.
  const isBody = ({ box }: Shown): boolean =>
    longestOf(box) > length / 2 && !fillsMiddle(box, pieces);
  const hasBody = fillsMiddle(boxOfParts(pieces), pieces);
  const hidden = [...sure].filter((each) => hasBody || !isBody(each));

  // Two like meshes wrap each other, so the larger goes first, and the other stays.
  let large = pieces.filter(({ box }) => longestOf(box) > length * 0.1);
  const doubtful = rest
    .filter(({ mark }) => mark)
    .sort((a, b) => volumeOf(b.box) - volumeOf(a.box));
  // A capsule goes round the whole of a skinned body, and a hit box round what one joint moves.
  const skin = rest.flatMap(({ node, parts, box }) =>
    node.getSkin() ? [{ ...parts[0], box }, ...parts] : [],
  );
  for (const shown of doubtful) {
    const isOnSkin = !shown.node.getSkin() && isShell(shown, skin);
    if (!isOnSkin && (longestOf(shown.box) < length * 0.4 || !isShell(shown, large))) continue;
    hidden.push(shown);
    large = large.filter((piece) => !shown.parts.includes(piece));
  }
  return hidden.map(({ node }) => node);
}
