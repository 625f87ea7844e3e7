import {
  type Bone,
  BufferAttribute,
  BufferGeometry,
  Color,
  Matrix4,
  NoColorSpace,
  Object3D,
  type ShaderMaterial,
  Skeleton,
  SkinnedMesh,
  Sphere,
  Vector3,
} from 'three';
import { ModelAnimator } from '../../../kit/anim/three/index.ts';
import type { MaterialOptions } from '../render/materials.ts';
import { type AttributeName, SIZES } from './merge-meshes.ts';
import type { LevelledSkin, PreparedModel } from './prepare-model.ts';

/** The bounds for culling lie round the kart's own origin, and are large enough for any pose. */
const BOUNDS = new Sphere(new Vector3(0, 1, 0), 2.6);

export type MakeMaterial = (options: MaterialOptions) => ShaderMaterial;

/** Copies nodes without their meshes. Each keeps its uuid, by which clips find a nameless node. */
function copyNodes(source: Object3D, copies: Map<Object3D, Object3D>): Object3D {
  const { isBone, isSkinnedMesh } = source as Bone & SkinnedMesh;
  const node = new Object3D().copy(source, false);
  Object.assign(node, { uuid: source.uuid, isBone });
  // A skinned mesh may share a bone's name, and moving it has no effect, so it must not be found by
  // name.
  if (isSkinnedMesh) node.userData = {};
  copies.set(source, node);
  for (const child of source.children) node.add(copyNodes(child, copies));
  return node;
}

function geometryOf(skin: LevelledSkin, tint: Color): BufferGeometry {
  const geometry = new BufferGeometry().setIndex(new BufferAttribute(skin.indices, 1));
  const color = skin.attributes.color.slice();
  const factors = tint.toArray();
  for (let at = 0; at < color.length; at++)
    if (skin.tinted[Math.floor(at / 3)]) color[at] *= factors[at % 3];
  for (const [name, array] of Object.entries({ ...skin.attributes, color }))
    if (array.length > 0)
      geometry.setAttribute(name, new BufferAttribute(array, SIZES[name as AttributeName]));
  return geometry;
}

/** One copy of a model: its nodes, the meshes that follow them, and its animator. */
export class ModelInstance {
  readonly root: Object3D;
  /** The meshes follow the nodes, so their own parent only decides when they are culled. */
  readonly meshes: readonly SkinnedMesh[];
  readonly animator: ModelAnimator<Object3D>;
  readonly #prepared: PreparedModel;
  readonly #sockets = new Map<string, Object3D | undefined>();
  readonly #originals = new Map<Object3D, Object3D>();

  constructor(prepared: PreparedModel, colour: string, makeMaterial: MakeMaterial) {
    const copies = new Map<Object3D, Object3D>();
    this.#prepared = prepared;
    this.root = copyNodes(prepared.scene, copies);
    for (const [original, copy] of copies) this.#originals.set(copy, original);
    this.animator = new ModelAnimator(prepared.controller, this.root, prepared.clips);
    const skeleton = new Skeleton(
      prepared.joints.map(({ node }) => copies.get(node) as Bone),
      prepared.joints.map(({ inverse }) => inverse),
    );
    this.meshes = prepared.skins.map((skin) => {
      // Our shader takes its maps in display colours, so these must not be made linear.
      const [map, glowMap] = [skin.map, skin.glowMap].map(
        (each) => each && Object.assign(each.clone(), { colorSpace: NoColorSpace }),
      );
      const { glows, isCutOut, isTwoSided } = skin;
      const material = makeMaterial({
        map,
        glowMap,
        glows,
        cutOut: isCutOut,
        twoSided: isTwoSided,
      });
      const mesh = new SkinnedMesh(geometryOf(skin, new Color(colour)), material);
      mesh.bind(skeleton, new Matrix4());
      return Object.assign(mesh, { boundingSphere: BOUNDS, castShadow: true, receiveShadow: true });
    });
    this.showLevel(0);
  }

  trianglesAt(level: number): number {
    let corners = 0;
    for (const { levels } of this.#prepared.skins) corners += levels[level].count;
    return corners / 3;
  }

  showLevel(level: number): void {
    for (let index = 0; index < this.meshes.length; index++) {
      const { start, count } = this.#prepared.skins[index].levels[level];
      this.meshes[index].geometry.setDrawRange(start, count);
    }
  }

  /** A mod's controller may come from a template that lacks some of our parameters. */
  set(parameter: string, value: number | boolean): void {
    const declared = this.#prepared.controller.parameters[parameter]?.type;
    if (declared === (typeof value === 'number' ? 'number' : 'flag'))
      this.animator.set(parameter, value);
  }

  trigger(parameter: string): void {
    if (this.#prepared.controller.parameters[parameter]?.type === 'trigger')
      this.animator.trigger(parameter);
  }

  /** Where a bone is in the model at rest. */
  restPosition(name: string): Vector3 | undefined {
    const original = this.#originalOf(this.animator.bone(name));
    return original && new Vector3().setFromMatrixPosition(original.matrixWorld);
  }

  /** Returns a node that follows a bone or any named node, and whose units are always metres. */
  socket(name: string): Object3D | undefined {
    if (this.#sockets.has(name)) return this.#sockets.get(name);
    const node = this.animator.bone(name) ?? this.root.getObjectByName(name);
    const socket = node && new Object3D();
    if (socket) {
      socket.scale.setScalar(1 / (this.#originalOf(node)?.matrixWorld.getMaxScaleOnAxis() || 1));
      node.add(socket);
      socket.updateMatrixWorld();
    }
    this.#sockets.set(name, socket);
    return socket;
  }

  #originalOf(node: Object3D | undefined): Object3D | undefined {
    return node && this.#originals.get(node);
  }
}
