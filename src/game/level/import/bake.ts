// Turns a glTF document into a mesh, which holds all that the game uses of it and nothing else.
import type { Document, Material, Node, Primitive } from '@gltf-transform/core';
import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import { sumOf } from '../../../base/math/index.ts';
import { InputError } from '../../../base/text/index.ts';
import {
  digestOf,
  encodeMesh,
  MESH_LIMITS,
  type Mesh,
  type MeshNode,
  MOST_NAME_LENGTH,
} from '../../track/index.ts';
import { tagsOf } from '../tags.ts';
import { bakeAnimations } from './bake-animations.ts';
import { bakeMaterials } from './bake-materials.ts';
import { countTrianglesIn, placeCopies, readPrimitive } from './bake-part.ts';
import { coarsen } from './coarsen.ts';
import { extentOf, type Geometry } from './geometry.ts';
import { matricesOf } from './instances.ts';
import { keyOfMatrix } from './matrix.ts';
import { type PieceSize, split } from './split.ts';
import { checkWeight, remedyForSize } from './weight.ts';
import { weld } from './weld.ts';

/** The largest part is cut into about this many pieces along its length, if it has the triangles. */
const PIECES_ACROSS = 16;
const LEAST_PIECE_TRIANGLES = 200;
const MOST_PIECES = 4000;
/** A model this light is not cut, since a prop simplifies better whole. */
const MOST_WHOLE_TRIANGLES = 5000;

interface Drawing {
  readonly node: number;
  readonly material: Material | null;
  readonly geometry: Geometry;
}

export interface BakedMesh {
  readonly mesh: Mesh;
  /** The mesh's file, and its hash. */
  readonly bytes: Uint8Array;
  readonly hash: string;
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
  const tops = nodes.filter((node) => !node.getParentNode());
  const root = tops.length === 1 && nodes.length > 1 ? tops[0] : undefined;
  return nodes.map((node, index) => {
    const name = given[index];
    const extras = { ...node.getMesh()?.getExtras(), ...node.getExtras() };
    return {
      name: moving.has(index) && uses.get(name) !== 1 ? `${name} #${index}` : name,
      parent: indices.get(node.getParentNode()) ?? -1,
      pose: keyOfMatrix(node.getWorldMatrix()),
      // A node that holds the whole level is named after the place, such as "Water Park".
      tags: tagsOf(name, extras, node !== root),
    };
  });
}

/** Each use of a primitive in the scene, with all of its copies. */
function placePrimitives(nodes: readonly Node[]): Drawing[] {
  const read = new Map<Primitive, Geometry>();
  return nodes.flatMap((node, index) => {
    const primitives = (node.getMesh()?.listPrimitives() ?? []).filter(countTrianglesIn);
    const matrices = primitives.length > 0 ? matricesOf(node) : [];
    if (matrices.length === 0) return [];
    return primitives.map((primitive) => {
      const own = read.get(primitive) ?? weld(readPrimitive(primitive));
      read.set(primitive, own);
      const geometry = placeCopies(own, matrices);
      if (geometry.positions.every(Number.isFinite))
        return { node: index, material: primitive.getMaterial(), geometry };
      throw new InputError(
        `"${node.getName()}" has a corner at no finite place; check its scale, or remove it`,
      );
    });
  });
}

function pieceSizeFor(drawings: readonly Drawing[]): PieceSize {
  const sizes = drawings.map(({ geometry }) => Math.max(...extentOf(geometry.positions, 3)));
  const triangles = sumOf(drawings, ({ geometry }) => geometry.indices.length / 3);
  if (triangles <= MOST_WHOLE_TRIANGLES) return { longest: Infinity, leastTriangles: triangles };
  const spareParts = Math.min(MOST_PIECES, MESH_LIMITS.parts - drawings.length);
  return {
    longest: sizes.reduce((most, size) => Math.max(most, size)) / PIECES_ACROSS,
    leastTriangles: Math.max(LEAST_PIECE_TRIANGLES, Math.ceil(triangles / spareParts)),
  };
}

/** Throws an `InputError` if the model has nothing to draw, or is over a limit. */
export async function bakeMesh(document: Document): Promise<BakedMesh> {
  const nodes = nodesOf(document);
  checkWeight(nodes);
  await MeshoptSimplifier.ready;
  const drawings = placePrimitives(nodes);
  if (drawings.length === 0)
    throw new InputError('the model has no triangles; export it with its meshes');
  const used = [...new Set(drawings.map(({ material }) => material))];
  const animations = bakeAnimations(document, nodes);
  const size = pieceSizeFor(drawings);
  const parts = drawings.flatMap(({ node, material, geometry }) =>
    split(geometry, size).map((piece) => ({
      node,
      material: used.indexOf(material),
      ...piece,
      coarse: coarsen(piece),
    })),
  );
  const moving = new Set(animations.map(({ node }) => node));
  const mesh = { nodes: describeNodes(nodes, moving), ...bakeMaterials(used), parts, animations };
  const bytes = encodeMesh(mesh);
  if (bytes.length <= MESH_LIMITS.bytes) return { mesh, bytes, hash: digestOf(bytes) };
  throw new InputError(
    `the model comes to over ${MESH_LIMITS.bytes / 1e6} MB; ${remedyForSize(mesh, bytes.length)}`,
  );
}
