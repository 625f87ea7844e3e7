// The meshes of a kart that has been taken apart.

import type { Accessor, Document, GLTF, Mesh, mat4, vec3 } from '@gltf-transform/core';
import { groupBy } from '../../../base/math/index.ts';
import { phases } from './clip-writer.ts';
import type { Part } from './parts.ts';
import { directionBy, IDENTITY, lengthOf, pointBy, unit, Y } from './space.ts';

const KEPT_ATTRIBUTES = /^(?:TEXCOORD_\d|COLOR_0)$/;
const WHEEL_SIDES = 16;
const [TYRE, RIM, GAP]: readonly vec3[] = [
  [0.025, 0.025, 0.03],
  [0.75, 0.77, 0.8],
  [0.08, 0.08, 0.1],
];
/** Half of a wheel's section, from the axle out: shares of the half width and of the radius. */
const SECTION = [
  [0.95, 0],
  [0.9, 0.22],
  [0.7, 0.54],
  [0.95, 0.64],
  [1, 0.86],
  [0.7, 1],
  [0, 1],
];

export function floats(
  document: Document,
  type: GLTF.AccessorType,
  rows: readonly number[][],
): Accessor {
  return document.createAccessor().setType(type).setArray(new Float32Array(rows.flat()));
}

export function indicesOf(
  document: Document,
  indices: readonly number[],
  vertices: number,
): Accessor {
  return document
    .createAccessor()
    .setArray(new (vertices < 0xffff ? Uint16Array : Uint32Array)(indices));
}

/** One mesh of these parts, moved and turned by `matrix`. */
export function meshOf(
  document: Document,
  parts: readonly Part[],
  matrix: mat4 = IDENTITY,
): Mesh | null {
  if (parts.length === 0) return null;
  const bySurface = groupBy(parts, (part) => part.surface);
  const mesh = document.createMesh();
  for (const [{ primitive: source, points, normals }, own] of bySurface) {
    const corners = own.flatMap((part) => part.corners);
    const vertices = [...new Set(corners)];
    const numbers = new Map(vertices.map((vertex, index) => [vertex, index]));
    const indices = corners.map((corner) => numbers.get(corner) as number);
    const primitive = document
      .createPrimitive()
      .setMaterial(source.getMaterial())
      .setIndices(indicesOf(document, indices, vertices.length));
    const set = (name: string, type: GLTF.AccessorType, at: (vertex: number) => number[]): void => {
      primitive.setAttribute(name, floats(document, type, vertices.map(at)));
    };
    set('POSITION', 'VEC3', (vertex) => pointBy(matrix, points[vertex]));
    if (normals.length > 0)
      set('NORMAL', 'VEC3', (vertex) =>
        lengthOf(normals[vertex]) > 0 ? directionBy(matrix, normals[vertex]) : Y,
      );
    for (const name of source.listSemantics().filter((each) => KEPT_ATTRIBUTES.test(each))) {
      const values = source.getAttribute(name) as Accessor;
      set(name, values.getType(), (vertex) => values.getElement(vertex, [] as number[]));
    }
    mesh.addPrimitive(primitive);
  }
  return mesh;
}

/** A tyre on a spoked rim, for a body that came without. */
export function plainWheel(document: Document, radius: number, width: number): Mesh {
  const [points, normals, colours]: vec3[][] = [[], [], []];
  const angles = phases(WHEEL_SIDES).map((phase) => phase * Math.PI * 2);
  const around = (x: number, out: number, step: number): vec3 => [
    x,
    out * Math.cos(angles[step]),
    out * Math.sin(angles[step]),
  ];
  const section = SECTION.map(([x, out]) => [(x * width) / 2, out * radius]);
  for (const side of [1, -1]) {
    for (let band = 0; band + 1 < section.length; band++) {
      const [inner, outer] = [section[band], section[band + 1]];
      for (let step = 0; step < WHEEL_SIDES; step++) {
        const corners = [
          [0, 0],
          [1, 0],
          [1, 1],
          ...(band > 0
            ? [
                [0, 0],
                [1, 1],
                [0, 1],
              ]
            : []),
        ];
        for (const [ring, next] of side > 0 ? corners : corners.reverse()) {
          const [x, out] = section[band + ring];
          points.push(around(side * x, out, step + next));
          normals.push(
            unit(around(side * (outer[1] - inner[1]), inner[0] - outer[0], step + next)),
          );
          colours.push(band > 2 ? TYRE : band === 1 && step % 4 < 2 ? GAP : RIM);
        }
      }
    }
  }
  const primitive = document
    .createPrimitive()
    .setMaterial(document.createMaterial('wheel').setMetallicFactor(0).setRoughnessFactor(0.7))
    .setAttribute('POSITION', floats(document, 'VEC3', points))
    .setAttribute('NORMAL', floats(document, 'VEC3', normals))
    .setAttribute('COLOR_0', floats(document, 'VEC3', colours));
  return document.createMesh('wheel').addPrimitive(primitive);
}
