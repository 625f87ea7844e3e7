import type { Document, Node, vec3, vec4 } from '@gltf-transform/core';
import type { InstancedMesh } from '@gltf-transform/extensions';
import { checkDecoded } from '../node/gltf-check.ts';
import { tooLarge } from '../node/gltf-schema.ts';
import { NO_TURN } from './space.ts';

const INSTANCING = 'EXT_mesh_gpu_instancing';

const MOST_NODES = 10_000;

const batchOf = (node: Node): InstancedMesh | null => node.getExtension<InstancedMesh>(INSTANCING);
const copiesOf = (node: Node): number => batchOf(node)?.listAttributes()[0]?.getCount() ?? 0;

/** Gives each copy of an instanced mesh a node, as gltfpack's four wheels in one node need. */
export function expandInstances(document: Document): void {
  const nodes = document.getRoot().listNodes();
  const instanced = nodes.filter((node) => node.getMesh() && copiesOf(node) > 0);
  const total = instanced.reduce((sum, node) => sum + copiesOf(node), nodes.length);
  if (total > MOST_NODES) throw tooLarge(`${total} nodes and copies`, MOST_NODES, 'join its parts');
  for (const node of instanced) {
    for (let copy = 0; copy < copiesOf(node); copy++) {
      const own = <Value extends number[]>(name: string, usual: Value): Value => {
        const values = batchOf(node)?.getAttribute(name);
        return values && copy < values.getCount() ? values.getElement(copy, usual) : usual;
      };
      node.addChild(
        document
          .createNode(`${node.getName()}_${copy + 1}`)
          .setMesh(node.getMesh())
          .setTranslation(own<vec3>('TRANSLATION', [0, 0, 0]))
          .setRotation(own<vec4>('ROTATION', [...NO_TURN]))
          .setScale(own<vec3>('SCALE', [1, 1, 1])),
      );
    }
    node.setMesh(null).setExtension(INSTANCING, null);
  }
  // The copies count towards the limit on triangles.
  checkDecoded(document);
}
