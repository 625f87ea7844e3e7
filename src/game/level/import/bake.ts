// Turns a glTF document into a mesh, which holds all that the game uses of it and nothing else.
import {
  type Document,
  MathUtils,
  type mat4,
  type Node,
  type Primitive,
} from '@gltf-transform/core';
import type { InstancedMesh } from '@gltf-transform/extensions';
import { InputError } from '../../../base/text/index.ts';
import {
  digestOf,
  encodeMesh,
  type Mesh,
  type MeshNode,
  MOST_NAME_LENGTH,
} from '../../track/index.ts';
import { tagsOf } from '../tags.ts';
import { bakeAnimations } from './bake-animations.ts';
import { bakeMaterials } from './bake-materials.ts';
import { bakePart, countTrianglesIn } from './bake-part.ts';
import { IDENTITY, keyOfMatrix, multiply } from './matrix.ts';

export interface BakedMesh {
  readonly mesh: Mesh;
  /** The mesh's file, and its hash. */
  readonly bytes: Uint8Array;
  readonly hash: string;
}

/** One use of a primitive in the scene. */
export interface Drawing {
  readonly node: number;
  readonly primitive: Primitive;
  readonly matrix: mat4;
}

/** Lists the nodes of the scene that is shown, each after its parent. */
function nodesOf(document: Document): Node[] {
  const root = document.getRoot();
  const scene = root.getDefaultScene() ?? root.listScenes()[0];
  const nodes = scene?.listChildren() ?? root.listNodes().filter((node) => !node.getParentNode());
  for (const node of nodes) for (const child of node.listChildren()) nodes.push(child);
  return nodes;
}

/** Rules and movers find a node by its name, so one that has none or shares it gets its own. */
function describeNodes(nodes: readonly Node[], moving: ReadonlySet<number>): MeshNode[] {
  const indices = new Map<Node | null, number>(nodes.map((node, index) => [node, index]));
  const given = nodes.map((node) =>
    (node.getName() || node.getMesh()?.getName() || 'node').slice(0, MOST_NAME_LENGTH - 8),
  );
  const uses = new Map<string, number>();
  for (const name of given) uses.set(name, (uses.get(name) ?? 0) + 1);
  return nodes.map((node, index) => {
    const name = given[index];
    const extras = { ...node.getMesh()?.getExtras(), ...node.getExtras() };
    return {
      name: moving.has(index) && uses.get(name) !== 1 ? `${name} #${index}` : name,
      parent: indices.get(node.getParentNode()) ?? -1,
      pose: keyOfMatrix(node.getWorldMatrix()),
      tags: tagsOf(name, extras),
    };
  });
}

function matricesOf(node: Node): mat4[] {
  const world = node.getWorldMatrix();
  const instances = node.getExtension<InstancedMesh>('EXT_mesh_gpu_instancing');
  const count = instances?.listAttributes()[0]?.getCount();
  if (!instances || count === undefined) return [world];
  const read = <Value extends number[]>(name: string, index: number, usual: Value): Value =>
    instances.getAttribute(name)?.getElement(index, usual) ?? usual;
  return Array.from({ length: count }, (_, index) =>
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

const drawingsOf = (nodes: readonly Node[]): Drawing[] =>
  nodes.flatMap((node, index) =>
    (node.getMesh()?.listPrimitives() ?? [])
      .filter((primitive) => countTrianglesIn(primitive) > 0)
      .flatMap((primitive) =>
        matricesOf(node).map((matrix) => ({ node: index, primitive, matrix })),
      ),
  );

/** Throws an `InputError` if the model has nothing to draw, or is over a limit. */
export async function bakeMesh(document: Document): Promise<BakedMesh> {
  const nodes = nodesOf(document);
  const drawings = drawingsOf(nodes);
  if (drawings.length === 0)
    throw new InputError('the model has no triangles; export it with its meshes');
  const used = [...new Set(drawings.map(({ primitive }) => primitive.getMaterial()))];
  const animations = bakeAnimations(document, nodes);
  const parts = drawings.map(({ node, primitive, matrix }) => ({
    node,
    material: used.indexOf(primitive.getMaterial()),
    ...bakePart(primitive, matrix),
  }));
  const moving = new Set(animations.map(({ node }) => node));
  const mesh = { nodes: describeNodes(nodes, moving), ...bakeMaterials(used), parts, animations };
  const bytes = encodeMesh(mesh);
  return { mesh, bytes, hash: digestOf(bytes) };
}
