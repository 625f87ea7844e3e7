// A model's triangles as they stand in the world, whatever its nodes and skins do to them.

import {
  type Document,
  type mat4,
  type Node,
  Primitive,
  type Scene,
  type vec3,
} from '@gltf-transform/core';
import { addTo } from '../../../base/math/index.ts';
import { InputError } from '../../../base/text/index.ts';
import {
  type Box,
  boxAround,
  boxOf,
  directionBy,
  forNormals,
  IDENTITY,
  isMirrored,
  pointBy,
  product,
  triangleArea,
  unit,
} from './space.ts';

export interface Surface {
  readonly primitive: Primitive;
  points: vec3[];
  normals: vec3[];
}

export interface Part {
  readonly surface: Surface;
  /** The node that it moves with: its mesh's own, or the joint that pulls it most. */
  readonly owner: Node;
  /** Three indices into the surface for each triangle. */
  readonly corners: readonly number[];
  box: Box;
}

export function sceneOf(document: Document): Scene {
  const root = document.getRoot();
  const shown = root.getDefaultScene() ?? root.listScenes().at(0);
  if (shown) return shown;
  const scene = document.createScene();
  for (const node of root.listNodes()) if (!node.getParentNode()) scene.addChild(node);
  return scene;
}

/** Returns all descendants, with parents before their children. */
export function nodesUnder(top: Scene | Node): Node[] {
  return top.listChildren().flatMap((child) => [child, ...nodesUnder(child)]);
}

/** Returns the node, followed by its ancestors. */
export function withAncestors(node: Node | null): Node[] {
  return node ? [node, ...withAncestors(node.getParentNode())] : [];
}

/** `wheelFront_L.001` gives `wheel front l 001`. */
export function wordsIn(name: string): string {
  const spaced = name.replace(/([a-z])(?=[A-Z\d])/g, '$1 ');
  return spaced
    .toLowerCase()
    .replace(/[^a-z\d]+/g, ' ')
    .trim();
}

export const wordsOf = (node: Node): string => wordsIn(node.getName());

export const pointsOf = ({ surface, corners }: Pick<Part, 'surface' | 'corners'>): vec3[] =>
  corners.map((corner) => surface.points[corner]);

export const boxOfParts = (parts: readonly Part[]): Box => boxAround(parts.map(({ box }) => box));

export function areaOf(parts: readonly Part[]): number {
  const points = parts.flatMap(pointsOf);
  let area = 0;
  for (let at = 0; at < points.length; at += 3)
    area += triangleArea(points[at], points[at + 1], points[at + 2]);
  return area;
}

export function trianglesOf(primitive: Primitive): [number, number, number][] {
  const indices = primitive.getIndices()?.getArray();
  const vertices = primitive.getAttribute('POSITION')?.getCount() ?? 0;
  const count = vertices && (indices?.length ?? vertices);
  const at = (index: number): number => indices?.[index] ?? index;
  const mode = primitive.getMode();
  const { TRIANGLES, TRIANGLE_FAN } = Primitive.Mode;
  if (mode < TRIANGLES) return [];
  return Array.from({ length: mode === TRIANGLES ? count / 3 : count - 2 }, (_, index) => {
    if (mode === TRIANGLES) return [at(index * 3), at(index * 3 + 1), at(index * 3 + 2)];
    if (mode === TRIANGLE_FAN) return [at(0), at(index + 1), at(index + 2)];
    return [at(index), at(index + 1 + (index % 2)), at(index + 2 - (index % 2))];
  });
}

export function partOf(surface: Surface, owner: Node, corners: readonly number[]): Part {
  return { surface, owner, corners, box: boxOf(pointsOf({ surface, corners })) };
}

function bakePrimitive(node: Node, primitive: Primitive): Part[] {
  const [positions, normals, joints, weights] = ['POSITION', 'NORMAL', 'JOINTS_0', 'WEIGHTS_0'].map(
    (name) => primitive.getAttribute(name),
  );
  const skin = joints && weights && node.getSkin();
  const owners = skin ? skin.listJoints() : [node];
  const matrices = owners.map((owner, index) => {
    const binding = skin?.getInverseBindMatrices()?.getElement(index, [] as number[]) as mat4;
    return product(owner.getWorldMatrix(), binding ?? IDENTITY);
  });
  const normalMatrices = matrices.map(forNormals);
  const surface: Surface = { primitive, points: [], normals: [] };
  const strongest: number[] = [];
  for (let vertex = 0; positions && vertex < positions.getCount(); vertex++) {
    const pulls = skin ? weights.getElement(vertex, [] as number[]) : [1];
    const pullers = skin ? joints.getElement(vertex, [] as number[]) : [0];
    if (pullers.some((joint) => matrices[joint] === undefined))
      throw new InputError(`"${node.getName()}" uses a joint that its skin lacks; export it again`);
    const main = pullers[pulls.indexOf(Math.max(...pulls))] ?? 0;
    const position = positions.getElement(vertex, [0, 0, 0] as vec3);
    const point: vec3 = [0, 0, 0];
    for (const [slot, joint] of pullers.entries()) {
      if (!(pulls[slot] > 0)) continue;
      const pulled = pointBy(matrices[joint], position);
      for (let axis = 0; axis < 3; axis++) point[axis] += pulled[axis] * pulls[slot];
    }
    strongest.push(main);
    surface.points.push(point);
    const normal = normals?.getElement(vertex, [0, 0, 0] as vec3);
    if (normal) surface.normals.push(unit(directionBy(normalMatrices[main], normal)));
  }
  const mirrored = matrices.map(isMirrored);
  const byOwner = new Map<number, number[]>();
  for (const [a, b, c] of trianglesOf(primitive)) {
    // A mirror turns triangles inside out, and once it is baked in no renderer can know.
    addTo(byOwner, strongest[a], ...(mirrored[strongest[a]] ? [a, c, b] : [a, b, c]));
  }
  return [...byOwner].map(([owner, corners]) => partOf(surface, owners[owner], corners));
}

/** The node's own mesh, without its children's. */
export const bakeNode = (node: Node): Part[] =>
  (node.getMesh()?.listPrimitives() ?? []).flatMap((primitive) => bakePrimitive(node, primitive));

export function bakeParts(scene: Scene, skipped: readonly Node[] = []): Part[] {
  const isSkipped = new Set(skipped);
  const parts = nodesUnder(scene).flatMap((node) => (isSkipped.has(node) ? [] : bakeNode(node)));
  if (parts.length === 0)
    throw new InputError('the model has no triangles to show; export it with its meshes');
  const extent = Math.max(...boxOfParts(parts).size);
  if (!(extent > 1e-9 && extent < 1e12))
    throw new InputError("the model has no sensible size; check its nodes' scales");
  return parts;
}

/** Numbers the groups of triangles that touch. `firstOf` says which vertices count as one. */
export function groupsOf(indices: Uint32Array, firstOf: Uint32Array): Uint32Array {
  const leaders = firstOf.map((_, vertex) => vertex);
  const leaderOf = (vertex: number): number => {
    let at = firstOf[vertex];
    while (leaders[at] !== at) {
      leaders[at] = leaders[leaders[at]];
      at = leaders[at];
    }
    return at;
  };
  for (let at = 0; at < indices.length; at++)
    leaders[leaderOf(indices[at])] = leaderOf(indices[at - (at % 3)]);
  return firstOf.map((_, vertex) => leaderOf(vertex));
}

/** Splits a part into pieces that do not touch, as the wheels of a car that is one mesh. */
export function islandsOf(part: Part): Part[] {
  const { surface, owner, corners } = part;
  const step = Math.max(...part.box.size) / 1e5 || 1;
  const byPlace = new Map<number, number>();
  const places = corners.map((corner) => {
    const key = surface.points[corner].reduce(
      (sum, value, axis) => sum * 2 ** 17 + Math.round((value - part.box.min[axis]) / step),
      0,
    );
    if (!byPlace.has(key)) byPlace.set(key, byPlace.size);
    return byPlace.get(key) as number;
  });
  const islandOf = groupsOf(new Uint32Array(places), new Uint32Array(byPlace.values()));
  const islands = new Map<number, number[]>();
  for (const [index, place] of places.entries()) addTo(islands, islandOf[place], corners[index]);
  return [...islands.values()].map((island) => partOf(surface, owner, island));
}

/** The matrix may move, turn and scale evenly. */
export function moveParts(parts: readonly Part[], matrix: mat4): void {
  for (const surface of new Set(parts.map((part) => part.surface))) {
    surface.points = surface.points.map((point) => pointBy(matrix, point));
    surface.normals = surface.normals.map((normal) => unit(directionBy(matrix, normal)));
  }
  for (const part of parts) part.box = boxOf(pointsOf(part));
}
