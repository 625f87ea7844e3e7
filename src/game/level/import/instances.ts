// A node may draw its mesh many times, with EXT_mesh_gpu_instancing.
import { MathUtils, type mat4, type Node } from '@gltf-transform/core';
import type { InstancedMesh } from '@gltf-transform/extensions';
import { IDENTITY, multiply } from './matrix.ts';

const instancesOf = (node: Node): InstancedMesh | null =>
  node.getExtension<InstancedMesh>('EXT_mesh_gpu_instancing');

export const countCopies = (node: Node): number =>
  instancesOf(node)?.listAttributes()[0]?.getCount() ?? 1;

/** Where each copy of a node's mesh stands in the whole scene. */
export function matricesOf(node: Node): mat4[] {
  const [world, instances] = [node.getWorldMatrix(), instancesOf(node)];
  if (!instances) return [world];
  const read = <Value extends number[]>(name: string, index: number, usual: Value): Value =>
    instances.getAttribute(name)?.getElement(index, usual) ?? usual;
  return Array.from({ length: countCopies(node) }, (_, index) =>
    multiply(
      world,
      MathUtils.compose(
        read('TRANSLATION', index, [0, 0, 0]),
        read('ROTATION', index, [0, 0, 0, 1]),
        read('SCALE', index, [1, 1, 1]),
        [...IDENTITY],
      ),
    ),
  );
}
