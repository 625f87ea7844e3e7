// Merges any glTF scene, rigid or skinned, into one skinned geometry for each texture that it has.
import {
  Color,
  DoubleSide,
  Matrix4,
  Mesh,
  type MeshStandardMaterial,
  type Object3D,
  SkinnedMesh,
  type Texture,
  Vector2,
  Vector3,
} from 'three';
import { GLOW_MARK } from '../render/model.ts';

/** Materials of these names take the roster's colour. */
const TINTED = ['paint', 'fur'];
const WHITE = new Color(1, 1, 1);

export const SIZES = {
  position: 3,
  normal: 3,
  color: 3,
  uv: 2,
  finish: 2,
  skinIndex: 4,
  skinWeight: 4,
  glow: 3,
  glowAt: 3,
} as const;
export type AttributeName = keyof typeof SIZES;

/** The part of a merged model that one draw call draws. */
export interface Skin {
  readonly map: Texture | undefined;
  readonly glowMap: Texture | undefined;
  /** Whether it gives out light of its own. If not, `glow` and `glowAt` are empty. */
  readonly glows: boolean;
  readonly isCutOut: boolean;
  readonly isTwoSided: boolean;
  readonly attributes: Readonly<Record<AttributeName, Float32Array>>;
  /** Where each vertex is in the model at rest. */
  readonly resting: Float32Array;
  /** It holds 1 for each vertex whose colour is still to be multiplied by the roster's colour. */
  readonly tinted: Uint8Array;
  readonly indices: Uint32Array;
}

export interface Joint {
  readonly node: Object3D;
  readonly inverse: Matrix4;
}

type Part = Mesh<Mesh['geometry'], MeshStandardMaterial>;

const [point, place, paint] = [new Vector3(), new Vector2(), new Color()];

/** A lamp shows its own colour in any light, so `GLOW_MARK` on that colour is all that it needs. */
function isLamp({
  material: { name, color, emissive, emissiveIntensity, emissiveMap },
}: Part): boolean {
  if (TINTED.includes(name)) return false;
  return (
    !emissive ||
    (!emissiveMap && emissiveIntensity === 1 && emissive.getHex() > 0 && emissive.equals(color))
  );
}

const hasGlow = (part: Part): boolean => part.material.emissive?.getHex() > 0 && !isLamp(part);
const glowMapOf = (part: Part): Texture | undefined =>
  (hasGlow(part) && part.material.emissiveMap) || undefined;

/** Hair, lashes and grilles are cards with holes. The game blends nothing, so they are cut out. */
const isCutOut = ({ material }: Part): boolean =>
  material.map !== null && (material.alphaTest > 0 || material.transparent);

/** Where a vertex is in a map, after the map's own transform. */
function placeIn(map: Texture, { geometry }: Part, index: number): Vector2 {
  const uv = geometry.attributes[map.channel ? `uv${map.channel}` : 'uv'];
  return place.set(uv?.getX(index) ?? 0, uv?.getY(index) ?? 0).applyMatrix3(map.matrix);
}

function copyGlow(part: Part, { attributes: out }: Skin, firstVertex: number): void {
  const { emissive, emissiveIntensity, emissiveMap } = part.material;
  paint.copy(emissive).multiplyScalar(emissiveIntensity);
  emissiveMap?.updateMatrix();
  for (let index = 0; index < verticesOf(part); index++) {
    const at = (firstVertex + index) * 3;
    paint.toArray(out.glow, at);
    if (emissiveMap) out.glowAt.set([...placeIn(emissiveMap, part, index), 1], at);
  }
}

/** A rigid part is skinned wholly to its own node. Gives the number of the part's first joint. */
function addJoints(part: Part, joints: Joint[], firstOf: Map<object, number>): number {
  const skeleton = part instanceof SkinnedMesh ? part.skeleton : undefined;
  const known = firstOf.get(skeleton ?? part);
  if (known !== undefined) return known;
  const first = joints.length;
  firstOf.set(skeleton ?? part, first);
  if (!skeleton) joints.push({ node: part, inverse: new Matrix4() });
  else
    joints.push(
      ...skeleton.bones.map((node, at) => ({ node, inverse: skeleton.boneInverses[at] })),
    );
  return first;
}

function copyVertices(part: Part, skin: Skin, firstVertex: number, firstJoint: number): void {
  const { geometry, material } = part;
  if (!geometry.attributes.normal) geometry.computeVertexNormals();
  const { position, normal, color, skinIndex, skinWeight } = geometry.attributes;
  const { attributes: out } = skin;
  const { roughness = 1, metalness = 0, metalnessMap } = material;
  const isTinted = TINTED.includes(material.name);
  const isMarked = isLamp(part);
  const base = isTinted ? WHITE : material.color;
  // Roughness and metalness say nothing of the surface if they come from a map or were left unset.
  const finish = metalnessMap || roughness === 1 ? [0, 0] : [1 - roughness, metalness];
  material.map?.updateMatrix();
  for (let index = 0; index < position.count; index++) {
    const at = firstVertex + index;
    point.fromBufferAttribute(position, index).toArray(out.position, at * 3);
    point.fromBufferAttribute(normal, index).toArray(out.normal, at * 3);
    part.getVertexPosition(index, point).applyMatrix4(part.matrixWorld);
    point.toArray(skin.resting, at * 3);
    (color ? paint.fromBufferAttribute(color, index) : paint.copy(WHITE)).multiply(base);
    if (isMarked) paint.r += GLOW_MARK;
    paint.toArray(out.color, at * 3);
    if (material.map) placeIn(material.map, part, index).toArray(out.uv, at * 2);
    out.finish.set(finish, at * 2);
    skin.tinted[at] = Number(isTinted);
    const isSkinned = part instanceof SkinnedMesh && skinIndex && skinWeight;
    for (let slot = 0; slot < 4; slot++) {
      out.skinIndex[at * 4 + slot] =
        firstJoint + (isSkinned ? skinIndex.getComponent(index, slot) : 0);
      out.skinWeight[at * 4 + slot] = isSkinned
        ? skinWeight.getComponent(index, slot)
        : +(slot === 0);
    }
  }
}

const verticesOf = ({ geometry }: Part): number => geometry.attributes.position.count;
const cornersOf = (part: Part): number => part.geometry.index?.count ?? verticesOf(part);

function foldParts(parts: readonly Part[], joints: Joint[], firstOf: Map<object, number>): Skin {
  const total = (count: (part: Part) => number): number =>
    parts.reduce((sum, part) => sum + count(part), 0);
  const vertices = total(verticesOf);
  const glows = parts.some(hasGlow);
  const arrays = Object.entries(SIZES).map(([name, size]) => [
    name,
    new Float32Array(glows || !name.startsWith('glow') ? vertices * size : 0),
  ]);
  const skin: Skin = {
    map: parts[0].material.map ?? undefined,
    glowMap: parts.map(glowMapOf).find(Boolean),
    glows,
    isCutOut: isCutOut(parts[0]),
    isTwoSided: parts.some(({ material }) => material.side === DoubleSide),
    attributes: Object.fromEntries(arrays),
    resting: new Float32Array(vertices * 3),
    tinted: new Uint8Array(vertices),
    indices: new Uint32Array(total(cornersOf)),
  };
  let [firstVertex, firstCorner] = [0, 0];
  for (const part of parts) {
    copyVertices(part, skin, firstVertex, addJoints(part, joints, firstOf));
    if (hasGlow(part)) copyGlow(part, skin, firstVertex);
    const isMirrored = !(part instanceof SkinnedMesh) && part.matrixWorld.determinant() < 0;
    const corners = cornersOf(part);
    for (let corner = 0; corner < corners; corner++) {
      const source = isMirrored ? corners - 1 - corner : corner;
      skin.indices[firstCorner++] = firstVertex + (part.geometry.index?.getX(source) ?? source);
    }
    firstVertex += verticesOf(part);
  }
  return skin;
}

/** Whether one draw call can draw both. A part with no glow map goes with any other's. */
function canShare(part: Part, other: Part): boolean {
  const [own, others] = [part, other].map((each) => glowMapOf(each)?.source);
  return (
    part.material.map?.source === other.material.map?.source &&
    isCutOut(part) === isCutOut(other) &&
    (own === undefined || own === others)
  );
}

export function mergeMeshes(scene: Object3D): { skins: Skin[]; joints: Joint[] } {
  scene.updateMatrixWorld(true);
  const parts: Part[] = [];
  scene.traverse((node) => {
    if (node instanceof Mesh && node.geometry.attributes.position) parts.push(node);
  });
  const groups: Part[][] = [];
  // Those with glow maps go first, so that each leads a group which plain parts can then join.
  for (const part of [...parts.filter(glowMapOf), ...parts.filter((each) => !glowMapOf(each))]) {
    const group = groups.find(([leader]) => canShare(part, leader));
    if (group) group.push(part);
    else groups.push([part]);
  }
  const [joints, firstOf] = [[], new Map<object, number>()];
  return { skins: groups.map((group) => foldParts(group, joints, firstOf)), joints };
}
