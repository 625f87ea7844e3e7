import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import type { AnimationClip, Object3D } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import type { Controller } from '../../../kit/anim/index.ts';
import { ModelAnimator } from '../../../kit/anim/three/index.ts';
import { type Joint, mergeMeshes, type Skin } from './merge-meshes.ts';

/** The most triangles of a model at each level of detail, the finest first. */
export const LEVEL_TRIANGLES = [9000, 2300, 1050, 420, 170] as const;
const NORMAL_WEIGHTS = [0.3, 0.3, 0.3];
/**
 * The most that simplifying may move a surface, as a share of the model's size. With more, whole
 * parts vanish.
 */
const MOST_ERROR = 0.06;

export interface LevelledSkin extends Skin {
  /** Where each level lies in `indices`. */
  readonly levels: readonly { readonly start: number; readonly count: number }[];
}

/** A model that is parsed and simplified once, and shared by any number of `ModelInstance`s. */
export interface PreparedModel {
  readonly controller: Controller;
  readonly scene: Object3D;
  readonly clips: readonly AnimationClip[];
  readonly joints: readonly Joint[];
  readonly skins: readonly LevelledSkin[];
}

function simplified(
  { resting, attributes }: Skin,
  indices: Uint32Array,
  most: number,
): Uint32Array {
  if (indices.length <= most) return indices;
  const [careful] = MeshoptSimplifier.simplifyWithAttributes(
    indices,
    resting,
    3,
    attributes.normal,
    3,
    NORMAL_WEIGHTS,
    null,
    most,
    MOST_ERROR,
    ['Permissive', 'Prune'],
  );
  if (careful.length <= most && careful.length > 0) return careful;
  return MeshoptSimplifier.simplifySloppy(indices, resting, 3, null, most, 1)[0];
}

/** All levels share the vertices, so a change of level only changes the range that is drawn. */
function withLevels(skin: Skin, share: number): LevelledSkin {
  let [level, start] = [skin.indices, 0];
  const lists = LEVEL_TRIANGLES.map((triangles) => {
    level = simplified(skin, level, Math.floor(triangles * share) * 3);
    return level;
  });
  const indices = new Uint32Array(lists.reduce((sum, { length }) => sum + length, 0));
  const levels = lists.map((list) => {
    indices.set(list, start);
    start += list.length;
    return { start: start - list.length, count: list.length };
  });
  return { ...skin, indices, levels };
}

/** Rejects if the model is damaged, or if the controller does not fit it. */
export async function prepareModel(
  glb: ArrayBuffer,
  controller: Controller,
): Promise<PreparedModel> {
  const [{ scene, animations: clips }] = await Promise.all([
    new GLTFLoader().parseAsync(glb, ''),
    MeshoptSimplifier.ready,
  ]);
  new ModelAnimator(controller, scene, clips).reset();
  const { skins, joints } = mergeMeshes(scene);
  const corners = skins.reduce((sum, { indices }) => sum + indices.length, 0);
  const levelled = skins.map((skin) => withLevels(skin, skin.indices.length / corners));
  return { controller, scene, clips, joints, skins: levelled };
}
