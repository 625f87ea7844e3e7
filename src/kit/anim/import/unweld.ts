// Turns what is left of a simplified model back into meshes.

import type { Accessor, Document, Primitive, vec3 } from '@gltf-transform/core';
import { addTo } from '../../../base/math/index.ts';
import { floats, indicesOf } from './meshes.ts';
import { groupsOf } from './parts.ts';
import { cross, dot, lengthOf, mean, minus, unit, Y } from './space.ts';
import type { Source, Welded } from './welded.ts';

const PLACING = /^(?:POSITION|JOINTS_\d|WEIGHTS_\d)$/;
const COLOURING = /^(?:TEXCOORD_\d|COLOR_0)$/;
/** Cosines of angles between normals. */
const COSINE = { crease: 0.72, same: 0.97, facing: 0.5 };

interface Corner {
  /** The vertices that give its place and its colouring. */
  readonly placing: number;
  readonly colouring: number;
  readonly normal: vec3;
}

function primitiveOf(
  document: Document,
  welded: Welded,
  source: Primitive,
  corners: readonly Corner[],
): Primitive {
  const numbers = new Map<string, number>();
  const vertices: Corner[] = [];
  const indices = corners.map((corner) => {
    const key = `${corner.placing} ${corner.colouring} ${corner.normal}`;
    if (!numbers.has(key)) numbers.set(key, vertices.push(corner) - 1);
    return numbers.get(key) as number;
  });
  const primitive = document
    .createPrimitive()
    .setMaterial(source.getMaterial())
    .setIndices(indicesOf(document, indices, vertices.length))
    .setAttribute(
      'NORMAL',
      floats(
        document,
        'VEC3',
        vertices.map(({ normal }) => normal),
      ),
    );
  for (const name of source.listSemantics()) {
    const role = PLACING.test(name) ? 'placing' : COLOURING.test(name) && 'colouring';
    if (!role) continue;
    const rows = vertices.map((each) => valueAt(welded, each[role], name) ?? [0, 0, 0, 0]);
    const values = floats(document, (source.getAttribute(name) as Accessor).getType(), rows);
    if (name.startsWith('JOINTS')) values.setArray(new Uint16Array(rows.flat()));
    primitive.setAttribute(name, values);
  }
  return primitive;
}

function valueAt(welded: Welded, vertex: number, name: string): number[] | undefined {
  const { primitive } = welded.sources[welded.sourceOf[vertex]].surface;
  return primitive.getAttribute(name)?.getElement(welded.numberOf[vertex], [] as number[]);
}

const triplesOf = (indices: Uint32Array): number[][] =>
  Array.from({ length: indices.length / 3 }, (_, at) => [...indices.subarray(at * 3, at * 3 + 3)]);

/**
 * The normals of each triangle's corners. A vertex's own may belong to a bevel that has gone, and
 * would blotch a whole panel, so it is kept only where it still suits the shape.
 */
function normalsOf(welded: Welded, triangles: readonly number[][], isKept: Uint8Array): vec3[][] {
  const { placeOf, indices } = welded;
  const keyOf = (triangle: readonly number[]): string => triangle.toSorted().join();
  const untouched = new Set<string>();
  for (let at = 0; at < indices.length; at += 3) {
    if (!isKept[placeOf[indices[at]]]) continue;
    const triangle = [...indices.subarray(at, at + 3)];
    if (triangle.every((vertex) => isKept[placeOf[vertex]])) untouched.add(keyOf(triangle));
  }
  // Each is as long as its triangle is large, so that slivers have little say.
  const faces = triangles.map((triangle) => {
    const [a, b, c] = triangle.map((vertex) => valueAt(welded, vertex, 'POSITION') as vec3);
    return cross(minus(b, a), minus(c, a));
  });
  const facesAt = new Map<number, vec3[]>();
  for (const [index, triangle] of triangles.entries())
    for (const vertex of triangle) addTo(facesAt, placeOf[vertex], faces[index]);
  return triangles.map((triangle, index) => {
    const facing = lengthOf(faces[index]) > 0 ? unit(faces[index]) : Y;
    const isUntouched = untouched.has(keyOf(triangle));
    return triangle.map((vertex) => {
      const given = valueAt(welded, vertex, 'NORMAL') as vec3 | undefined;
      const own = given && lengthOf(given) > 0 ? unit(given) : facing;
      if (isUntouched) return own;
      const around = facesAt.get(placeOf[vertex]) as vec3[];
      const level = around.filter((face) => dot(face, facing) > COSINE.crease * lengthOf(face));
      const smooth = level.length > 0 ? unit(mean(level)) : facing;
      const suits = [smooth, unit(mean(around))].some((normal) => dot(own, normal) > COSINE.same);
      return given && suits && dot(own, facing) > COSINE.facing ? own : smooth;
    });
  });
}

/** Gives each node a new mesh of what is left of its triangles, with no vertex to spare. */
export function unweld(document: Document, welded: Welded, indices: Uint32Array): void {
  const { placeOf } = welded;
  // A patch is a stretch of one source that no seam of texture or colour crosses.
  const patchOf = groupsOf(welded.indices, welded.paintOf);
  const isKept = new Uint8Array(placeOf.length);
  for (const vertex of indices) isKept[placeOf[vertex]] = 1;
  const inPatch = new Map<string, number>();
  for (const [vertex, place] of placeOf.entries())
    if (isKept[place]) inPatch.set(`${place} ${patchOf[vertex]}`, vertex);
  const triangles = triplesOf(indices);
  const normals = normalsOf(welded, triangles, isKept);
  const bySource = new Map<Source, Corner[]>();
  for (const [index, triangle] of triangles.entries()) {
    // A triangle that spans a seam is coloured from one side, or it would smear the whole texture.
    const host = triangle[Number(patchOf[triangle[1]] === patchOf[triangle[2]])];
    const corners = triangle.map((placing, corner): Corner => {
      const colouring =
        patchOf[placing] === patchOf[host]
          ? placing
          : (inPatch.get(`${placeOf[placing]} ${patchOf[host]}`) ?? host);
      return { placing, colouring, normal: normals[index][corner] };
    });
    addTo(bySource, welded.sources[welded.sourceOf[host]], ...corners);
  }
  const names = new Map(welded.sources.map(({ node }) => [node, node.getMesh()?.getName()]));
  for (const node of names.keys()) node.setMesh(null);
  for (const [{ node, surface }, corners] of bySource) {
    const mesh = node.getMesh() ?? document.createMesh(names.get(node));
    node.setMesh(mesh.addPrimitive(primitiveOf(document, welded, surface.primitive, corners)));
  }
  for (const node of names.keys()) if (!node.getMesh()) node.setSkin(null);
}
