// Turns one glTF primitive into triangles in the space of the whole mesh.
import { type Accessor, type mat4, Primitive } from '@gltf-transform/core';
import type { Transform } from '@gltf-transform/extensions';
import { cos, cross, normalize, scale, set, sin, vector } from '../../../base/math/index.ts';
import { isReflected, type MeshPart } from '../../track/index.ts';
import { fromFrame } from '../../world/index.ts';
import { frameOfMatrix } from './matrix.ts';

const { TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } = Primitive.Mode;

export type Geometry = Omit<MeshPart, 'node' | 'material'>;

/** Points and lines have no triangles. */
export function countTrianglesIn(primitive: Primitive): number {
  const corners = (primitive.getIndices() ?? primitive.getAttribute('POSITION'))?.getCount() ?? 0;
  const mode = primitive.getMode();
  if (!primitive.getAttribute('POSITION')) return 0;
  if (mode === TRIANGLES) return Math.floor(corners / 3);
  return mode === TRIANGLE_STRIP || mode === TRIANGLE_FAN ? Math.max(0, corners - 2) : 0;
}

function cornersOf(primitive: Primitive, triangle: number): number[] {
  if (primitive.getMode() === TRIANGLES) return [3 * triangle, 3 * triangle + 1, 3 * triangle + 2];
  if (primitive.getMode() === TRIANGLE_FAN) return [triangle + 1, triangle + 2, 0];
  const odd = triangle % 2;
  return [triangle, triangle + 1 + odd, triangle + 2 - odd];
}

/** Reads the listed elements, whatever their stored type, and passes each through `convert`. */
function convertEach(
  accessor: Accessor | null,
  vertices: readonly number[],
  convert: (element: number[]) => number[],
): number[] {
  const element: number[] = [];
  return accessor
    ? vertices.flatMap((vertex) => convert(accessor.getElement(vertex, element)))
    : [];
}

function uvsOf(primitive: Primitive, vertices: readonly number[]): number[] {
  const info = primitive.getMaterial()?.getBaseColorTextureInfo();
  if (!info) return [];
  const transform = info.getExtension<Transform>('KHR_texture_transform');
  const [[u, v], [wide, tall]] = [
    transform?.getOffset() ?? [0, 0],
    transform?.getScale() ?? [1, 1],
  ];
  const [cosine, sine] = [cos, sin].map((each) => each(transform?.getRotation() ?? 0));
  const given = primitive.getAttribute(
    `TEXCOORD_${transform?.getTexCoord() ?? info.getTexCoord()}`,
  );
  return convertEach(given, vertices, ([s, t]) => [
    u + cosine * wide * s + sine * tall * t,
    v - sine * wide * s + cosine * tall * t,
  ]);
}

export function bakePart(primitive: Primitive, matrix: mat4): Geometry {
  const frame = frameOfMatrix(matrix);
  const isFlipped = isReflected(frame);
  const given = primitive.getIndices()?.getArray();
  const indices = new Uint32Array(3 * countTrianglesIn(primitive));
  // Primitives may share one large list of vertices, so only those in use are kept.
  const numbers = new Map<number, number>();
  for (let triangle = 0; triangle < indices.length / 3; triangle++) {
    const corners = cornersOf(primitive, triangle);
    (isFlipped ? corners.reverse() : corners).forEach((corner, side) => {
      const vertex = given ? given[corner] : corner;
      if (!numbers.has(vertex)) numbers.set(vertex, numbers.size);
      indices[3 * triangle + side] = numbers.get(vertex) as number;
    });
  }
  const vertices = [...numbers.keys()];
  // A normal turns with the cross products of the axes, which keeps it square under an uneven scale.
  const { left, up, forward } = frame;
  const normalFrame = {
    position: vector(),
    left: cross(vector(), up, forward),
    up: cross(vector(), forward, left),
    forward: cross(vector(), left, up),
  };
  const point = vector();
  const positions = convertEach(primitive.getAttribute('POSITION'), vertices, ([x, y, z]) => {
    fromFrame(point, frame, set(point, x, y, z));
    return [point.x, point.y, point.z];
  });
  const normals = convertEach(primitive.getAttribute('NORMAL'), vertices, ([x, y, z]) => {
    normalize(point, fromFrame(point, normalFrame, set(point, x, y, z)));
    scale(point, point, isFlipped ? -127 : 127);
    return [point.x, point.y, point.z].map(Math.round);
  });
  const colours = convertEach(primitive.getAttribute('COLOR_0'), vertices, (colour) =>
    colour.slice(0, 3).map((part) => Math.round(255 * Math.min(1, Math.max(0, part)))),
  );
  return {
    positions: Float32Array.from(positions),
    normals: Int8Array.from(normals),
    uvs: Float32Array.from(uvsOf(primitive, vertices)),
    colours: Uint8Array.from(colours),
    indices,
    coarse: [],
  };
}
