// Folds any glTF scene, rigid or skinned, into one skinned geometry for each texture that it has.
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
const LEAST_GLOW = 0.05;
const WHITE = new Color(1, 1, 1);

export const SIZES = {
  position: 3,
  normal: 3,
  color: 3,
  uv: 2,
  finish: 2,
  skinIndex: 4,
  skinWeight: 4,
} as const;
export type AttributeName = keyof typeof SIZES;

/** What one draw call draws. */
export interface Skin {
  readonly map: Texture | undefined;
  readonly isTwoSided: boolean;
  readonly attributes: Readonly<Record<AttributeName, Float32Array>>;
  /** Where each vertex is in the model at rest. */
  readonly resting: Float32Array;
  /** 1 for each vertex whose colour is still to be multiplied by the roster's. */
  readonly tinted: Uint8Array;
  readonly indices: Uint32Array;
}

export interface Joint {
  readonly node: Object3D;
  readonly inverse: Matrix4;
}

type Part = Mesh<Mesh['geometry'], MeshStandardMaterial>;

const [point, place, paint] = [new Vector3(), new Vector2(), new Color()];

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
  const uv = geometry.attributes[skin.map?.channel ? `uv${skin.map.channel}` : 'uv'];
  const { attributes: out } = skin;
  const { emissive, emissiveMap, roughness = 1, metalness = 0, metalnessMap } = material;
  const isTinted = TINTED.includes(material.name);
  const isUnlit = !emissive;
  const glows = isUnlit || (!emissiveMap && Math.max(...emissive) > LEAST_GLOW);
  const base = isTinted ? WHITE : material.color;
  // With a map of their own, or none given, these two say nothing of the surface.
  const finish = metalnessMap || roughness === 1 ? [0, 0] : [1 - roughness, metalness];
  material.map?.updateMatrix();
  for (let index = 0; index < position.count; index++) {
    const at = firstVertex + index;
    point.fromBufferAttribute(position, index).toArray(out.position, at * 3);
    point.fromBufferAttribute(normal, index).toArray(out.normal, at * 3);
    part.getVertexPosition(index, point).applyMatrix4(part.matrixWorld);
    point.toArray(skin.resting, at * 3);
    (color ? paint.fromBufferAttribute(color, index) : paint.copy(WHITE)).multiply(base);
    if (glows && !isTinted) paint.r += GLOW_MARK;
    paint.toArray(out.color, at * 3);
    if (uv && material.map) {
      place.set(uv.getX(index), uv.getY(index)).applyMatrix3(material.map.matrix);
      place.toArray(out.uv, at * 2);
    }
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
  const arrays = Object.entries(SIZES).map(([name, size]) => [
    name,
    new Float32Array(vertices * size),
  ]);
  const skin: Skin = {
    map: parts[0].material.map ?? undefined,
    isTwoSided: parts.some(({ material }) => material.side === DoubleSide),
    attributes: Object.fromEntries(arrays),
    resting: new Float32Array(vertices * 3),
    tinted: new Uint8Array(vertices),
    indices: new Uint32Array(total(cornersOf)),
  };
  let [firstVertex, firstCorner] = [0, 0];
  for (const part of parts) {
    copyVertices(part, skin, firstVertex, addJoints(part, joints, firstOf));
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

export function fold(scene: Object3D): { skins: Skin[]; joints: Joint[] } {
  scene.updateMatrixWorld(true);
  const byPicture = new Map<unknown, Part[]>();
  scene.traverse((node) => {
    if (!(node instanceof Mesh) || !node.geometry.attributes.position) return;
    const picture = node.material.map?.source;
    byPicture.set(picture, byPicture.get(picture) ?? []);
    byPicture.get(picture)?.push(node);
  });
  const [joints, firstOf] = [[], new Map<object, number>()];
  return {
    skins: [...byPicture.values()].map((parts) => foldParts(parts, joints, firstOf)),
    joints,
  };
}
