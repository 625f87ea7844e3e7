// Turns one glTF primitive into triangles in the space of the whole mesh.
import { type Accessor, type mat4, Primitive } from '@gltf-transform/core';
import type { Transform } from '@gltf-transform/extensions';
import {
  clamp,
  cos,
  cross,
  normalize,
  scale,
  set,
  sin,
  type Vector,
  vector,
} from '../../../base/math/index.ts';
import { isReflected } from '../../track/index.ts';
import { type Frame, fromFrame } from '../../world/index.ts';
import { type Geometry, renumber } from './geometry.ts';
import { frameOfMatrix } from './matrix.ts';

const { TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } = Primitive.Mode;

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

/** A primitive's triangles in its own space. */
export function readPrimitive(primitive: Primitive): Geometry {
  const given = primitive.getIndices()?.getArray();
  const corners = new Uint32Array(3 * countTrianglesIn(primitive));
  for (let triangle = 0; triangle < corners.length / 3; triangle++) {
    cornersOf(primitive, triangle).forEach((corner, side) => {
      corners[3 * triangle + side] = given ? given[corner] : corner;
    });
  }
  // Primitives may share one large list of vertices, so only those in use are read.
  const { indices, vertices } = renumber(corners);
  const read = (name: string, convert: (part: number) => number): number[] =>
    convertEach(primitive.getAttribute(name), vertices, (element) =>
      [0, 1, 2].map((axis) => convert(element[axis] ?? 0)),
    );
  return {
    positions: Float32Array.from(read('POSITION', (part) => part)),
    normals: Int8Array.from(read('NORMAL', (part) => Math.round(127 * clamp(part, -1, 1)))),
    uvs: Float32Array.from(uvsOf(primitive, vertices)),
    colours: Uint8Array.from(read('COLOR_0', (part) => Math.round(255 * clamp(part, 0, 1)))),
    indices,
  };
}

/** A normal turns with the cross products of the axes, which keeps it square under an uneven scale. */
function normalFrameOf({ left, up, forward }: Frame): Frame {
  return {
    position: vector(),
    left: cross(vector(), up, forward),
    up: cross(vector(), forward, left),
    forward: cross(vector(), left, up),
  };
}

/** Joins one copy of a geometry for each matrix, in the space of the whole mesh. */
export function placeCopies(own: Geometry, matrices: readonly mat4[]): Geometry {
  const placed = {
    positions: new Float32Array(own.positions.length * matrices.length),
    normals: new Int8Array(own.normals.length * matrices.length),
    uvs: new Float32Array(own.uvs.length * matrices.length),
    colours: new Uint8Array(own.colours.length * matrices.length),
    indices: new Uint32Array(own.indices.length * matrices.length),
  };
  const point = vector();
  const read = (values: ArrayLike<number>, at: number): Vector =>
    set(point, values[at], values[at + 1], values[at + 2]);
  for (const [copy, matrix] of matrices.entries()) {
    const frame = frameOfMatrix(matrix);
    const [normalFrame, isFlipped] = [normalFrameOf(frame), isReflected(frame)];
    const first = copy * own.positions.length;
    for (let at = 0; at < own.positions.length; at += 3) {
      fromFrame(point, frame, read(own.positions, at));
      placed.positions.set([point.x, point.y, point.z], first + at);
    }
    for (let at = 0; at < own.normals.length; at += 3) {
      normalize(point, fromFrame(point, normalFrame, read(own.normals, at)));
      scale(point, point, isFlipped ? -127 : 127);
      placed.normals.set([point.x, point.y, point.z].map(Math.round), first + at);
    }
    placed.uvs.set(own.uvs, copy * own.uvs.length);
    placed.colours.set(own.colours, copy * own.colours.length);
    for (let at = 0; at < own.indices.length; at++) {
      const corner = isFlipped ? at + 2 - 2 * (at % 3) : at;
      placed.indices[copy * own.indices.length + at] = first / 3 + own.indices[corner];
    }
  }
  return placed;
}
