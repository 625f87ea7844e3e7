import type { Color } from 'three';
import { vector } from '../../../base/math/index.ts';
import { directionOf } from '../render/materials.ts';
import type { Shape } from '../render/shape.ts';

/** The ways in which the sky's shader can fill a sheet. */
export const FILLS = { air: 0, cloud: 1, rock: 2, towers: 3 } as const;

/** For rock and towers, `u` is how clear of the haze they stand. For a cloud, it maps its picture. */
type Node = readonly [
  azimuthDegrees: number,
  elevationDegrees: number,
  colour: Color,
  u?: number,
  v?: number,
];

/** Adds a sheet of `columns` by `rows` cells. Its fill is stored in place of a normal. */
export function addSheet(
  shape: Shape,
  fill: keyof typeof FILLS,
  [columns, rows]: readonly [number, number],
  nodeAt: (column: number, row: number) => Node,
): void {
  const marker = vector(FILLS[fill], 0, 0);
  for (let row = 0; row <= rows; row++) {
    for (let column = 0; column <= columns; column++) {
      const [azimuth, elevation, colour, u = 1, v = 0] = nodeAt(column, row);
      const last = shape.vertex(directionOf(azimuth, elevation), marker, colour, u, v);
      const first = last - columns - 2;
      if (row > 0 && column > 0) shape.indices.push(first, last - 1, last, first, last, first + 1);
    }
  }
}
