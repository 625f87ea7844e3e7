// Cuts a large part into pieces, so that the view can cull and simplify each by its own distance.
import { extentOf, type Geometry, withTriangles } from './geometry.ts';

const MOST_TRIANGLES = 2048;

export interface PieceSize {
  /** A piece that is longer than this is cut again, unless it has too few triangles to matter. */
  readonly longest: number;
  readonly leastTriangles: number;
}

export function split(geometry: Geometry, { longest, leastTriangles }: PieceSize): Geometry[] {
  const { positions, indices } = geometry;
  if (indices.length / 3 < 2 * leastTriangles) return [geometry];
  const centres = Float32Array.from(indices, (_, at) => {
    const [axis, first] = [at % 3, at - (at % 3)];
    const along = (corner: number): number => positions[3 * indices[first + corner] + axis];
    return (along(0) + along(1) + along(2)) / 3;
  });
  /** Gathers the three entries that each of some triangles has in an array. */
  const gather = <Values extends Float32Array | Uint32Array>(
    out: Values,
    values: Values,
    triangles: Uint32Array,
  ): Values => {
    for (let at = 0; at < out.length; at++)
      out[at] = values[3 * triangles[Math.floor(at / 3)] + (at % 3)];
    return out;
  };
  const cut = (triangles: Uint32Array): Geometry[] => {
    const count = triangles.length;
    const sides = extentOf(gather(new Float32Array(3 * count), centres, triangles), 3);
    const axis = sides.indexOf(Math.max(...sides));
    if (count < 2 * leastTriangles || (count <= MOST_TRIANGLES && sides[axis] <= longest)) {
      // The exporter's order is kept, since it suits the graphics card's cache.
      const own = gather(new Uint32Array(3 * count), indices, triangles.sort());
      return [withTriangles(geometry, own)];
    }
    triangles.sort((a, b) => centres[3 * a + axis] - centres[3 * b + axis] || a - b);
    return [triangles.subarray(0, count >> 1), triangles.subarray(count >> 1)].flatMap(cut);
  };
  return cut(Uint32Array.from({ length: indices.length / 3 }, (_, triangle) => triangle));
}
