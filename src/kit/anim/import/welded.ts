// All of a model's meshes as one list of vertices, so that they can be simplified together.
import type { Node, vec3 } from '@gltf-transform/core';
import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import { bakeNode, type Surface, trianglesOf } from './parts.ts';

/** A vertex's look is its normal, its place in the texture and its colour, from these offsets. */
export const LOOK = { normal: 0, uv: 3, colour: 5, size: 8 };
/** The two sides of a seam often differ in their last digits, and would crack apart. */
const snapped = (metres: number): number => Math.round(metres * 2 ** 14) / 2 ** 14 + 0;
/** Meshes that move apart must not be joined where they touch, so each is shifted by this more. */
const APART_METRES = 2e-6;
/** Far more twins than this only meet at the pole of a flat-shaded ball. */
const MOST_TWINS = 24;

export interface Source {
  readonly node: Node;
  readonly surface: Surface;
}

export interface Welded {
  readonly sources: readonly Source[];
  readonly indices: Uint32Array;
  /** For each vertex, its source, and its number in that source. */
  readonly sourceOf: Uint32Array;
  readonly numberOf: Uint32Array;
  readonly positions: Float32Array;
  readonly looks: Float32Array;
  /** For each vertex, the first that is at the same place. */
  readonly placeOf: Uint32Array;
  /** For each vertex, the first at that place with the same source, texture place and colour. */
  readonly paintOf: Uint32Array;
}

function lookWriter({ primitive, normals }: Surface): (vertex: number, into: Float32Array) => void {
  const material = primitive.getMaterial();
  const map = material?.getBaseColorTextureInfo() ?? material?.getEmissiveTextureInfo();
  const uvs = map && primitive.getAttribute(`TEXCOORD_${map.getTexCoord()}`);
  const colours = primitive.getAttribute('COLOR_0');
  const factor = material?.getBaseColorFactor() ?? [1, 1, 1];
  const [uv, colour] = [
    [0, 0],
    [1, 1, 1],
  ];
  return (vertex, into) => {
    uvs?.getElement(vertex, uv);
    colours?.getElement(vertex, colour);
    for (let axis = 0; axis < 3; axis++) {
      into[LOOK.normal + axis] = normals[vertex]?.[axis] ?? 0;
      into[LOOK.colour + axis] = colour[axis] * factor[axis];
      if (axis < 2) into[LOOK.uv + axis] = uv[axis];
    }
  };
}

/** `warp` may move the points, since the simplifier only uses them to weigh its choices. */
export function weld(nodes: readonly Node[], warp: (point: vec3) => vec3): Welded {
  const sources = nodes.flatMap((node) =>
    [...new Set(bakeNode(node).map(({ surface }) => surface))].map((surface) => ({
      node,
      surface,
    })),
  );
  const corners = sources.map(({ surface }) => trianglesOf(surface.primitive).flat());
  const used = corners.map((own) => [...new Set(own)]);
  const count = used.reduce((sum, { length }) => sum + length, 0);
  const [sourceOf, numberOf, paintOf] = [0, 1, 2].map(() => new Uint32Array(count));
  const [positions, looks] = [3, LOOK.size].map((size) => new Float32Array(count * size));
  const indices = new Uint32Array(corners.reduce((sum, { length }) => sum + length, 0));
  const movers = new Map<object, number>();
  let [vertex, corner] = [0, 0];
  for (const [index, { node, surface }] of sources.entries()) {
    const mover = (surface.primitive.getAttribute('JOINTS_0') && node.getSkin()) || node;
    if (!movers.has(mover)) movers.set(mover, movers.size);
    const shift = (movers.get(mover) as number) * APART_METRES;
    const writeLook = lookWriter(surface);
    const vertexOf = new Uint32Array(surface.points.length);
    for (const number of used[index]) {
      const [x, y, z] = warp(surface.points[number]).map(snapped);
      positions.set([x + shift, y, z], vertex * 3);
      writeLook(number, looks.subarray(vertex * LOOK.size));
      [sourceOf[vertex], numberOf[vertex], vertexOf[number]] = [index, number, vertex];
      vertex++;
    }
    for (const number of corners[index]) indices[corner++] = vertexOf[number];
  }

  const placeOf = MeshoptSimplifier.generatePositionRemap(positions, 3);
  const isAlike = (a: number, b: number, from: number): boolean => {
    for (let at = from; at < LOOK.size; at++)
      if (Math.abs(looks[a * LOOK.size + at] - looks[b * LOOK.size + at]) > 1e-4) return false;
    return sourceOf[a] === sourceOf[b];
  };
  const twinOf = new Uint32Array(count);
  // The distinct vertices at each place form a chain, which starts at the first of them.
  const nextAtPlace = new Int32Array(count).fill(-1);
  for (let each = 0; each < count; each++) {
    const first = placeOf[each];
    twinOf[each] = paintOf[each] = each;
    for (
      let [other, left] = [first, MOST_TWINS];
      other >= 0 && other !== each && left > 0;
      left--
    ) {
      if (isAlike(each, other, LOOK.uv)) paintOf[each] = paintOf[other];
      if (isAlike(each, other, LOOK.normal)) twinOf[each] = other;
      other = nextAtPlace[other];
    }
    if (each !== first && twinOf[each] === each)
      [nextAtPlace[each], nextAtPlace[first]] = [nextAtPlace[first], each];
  }
  return {
    ...{ sources, sourceOf, numberOf, positions, looks, placeOf, paintOf },
    indices: indices.map((each) => twinOf[each]),
  };
}
