import type { MeshPart } from '../../track/index.ts';

export type Geometry = Pick<MeshPart, 'positions' | 'normals' | 'uvs' | 'colours' | 'indices'>;

/** Copies the listed elements of an array, which stays empty if it was. */
function pick<Values extends Float32Array | Int8Array | Uint8Array>(
  values: Values,
  size: number,
  vertices: readonly number[],
): Values {
  if (values.length === 0) return values;
  const picked = new (values.constructor as new (length: number) => Values)(vertices.length * size);
  for (let at = 0; at < picked.length; at++)
    picked[at] = values[vertices[Math.floor(at / size)] * size + (at % size)];
  return picked;
}

/** Numbers the vertices that some triangles use from 0, and lists their old numbers. */
export function renumber(given: Uint32Array): { indices: Uint32Array; vertices: number[] } {
  const numbers = new Map<number, number>();
  const indices = given.map((vertex) => {
    if (!numbers.has(vertex)) numbers.set(vertex, numbers.size);
    return numbers.get(vertex) as number;
  });
  return { indices, vertices: [...numbers.keys()] };
}

/** Some triangles over a geometry's vertices, with only the vertices that they use. */
export function withTriangles(geometry: Geometry, given: Uint32Array): Geometry {
  const { indices, vertices } = renumber(given);
  return {
    positions: pick(geometry.positions, 3, vertices),
    normals: pick(geometry.normals, 3, vertices),
    uvs: pick(geometry.uvs, 2, vertices),
    colours: pick(geometry.colours, 3, vertices),
    indices,
  };
}

/** Whether two vertices have the same elements in an array, as they do in an empty one. */
export function isSameIn(values: ArrayLike<number>, size: number, a: number, b: number): boolean {
  for (let part = 0; part < size; part++)
    if (values[a * size + part] !== values[b * size + part]) return false;
  return true;
}

/** The lengths of the sides of the box round some points, each of `size` numbers. */
export function extentOf(values: ArrayLike<number>, size: number): number[] {
  return Array.from({ length: size }, (_, axis) => {
    let [least, most] = [Infinity, -Infinity];
    for (let at = axis; at < values.length; at += size) {
      least = Math.min(least, values[at]);
      most = Math.max(most, values[at]);
    }
    return Math.max(0, most - least);
  });
}
