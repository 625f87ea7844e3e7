import { Color, Vector3 } from 'three';
import { smoothstep } from '../../math/index.ts';
import { noise } from '../render/noise.ts';
import type { Shape } from '../render/shape.ts';
import type { Theme } from '../themes.ts';

export const DEGREES = Math.PI / 180;

type Node = readonly [azimuthDegrees: number, elevationDegrees: number, colour: Color];

/** Adds a sheet of `columns` by `rows` cells. */
export function addSheet(
  shape: Shape,
  columns: number,
  rows: number,
  nodeAt: (column: number, row: number) => Node,
): void {
  const point = new Vector3();
  for (let row = 0; row <= rows; row++) {
    for (let column = 0; column <= columns; column++) {
      const [azimuth, elevation, colour] = nodeAt(column, row);
      point.setFromSphericalCoords(1, (90 - elevation) * DEGREES, azimuth * DEGREES);
      const last = shape.vertex(point, point, colour);
      const first = last - columns - 2;
      if (row > 0 && column > 0) shape.indices.push(first, last - 1, last, first, last, first + 1);
    }
  }
}

function nebulaColour(
  space: string,
  gases: readonly string[],
  azimuth: number,
  elevation: number,
): Color {
  const { x, y, z } = new Vector3().setFromSphericalCoords(
    1,
    (90 - elevation) * DEGREES,
    azimuth * DEGREES,
  );
  const colour = new Color(space);
  gases.forEach((gas, index) => {
    const wisps = (size: number): number =>
      (noise(x * size + index * 31, (y + z * 0.6) * size) +
        noise(z * size + 50, (x - y * 0.7) * size + index * 17)) /
      2;
    const density = smoothstep(0.42, 0.85, wisps(1.7) * 0.68 + wisps(5) * 0.32);
    colour.lerp(new Color(gas), density * density * 0.9);
  });
  return colour;
}

export function skyColour({ sky }: Theme, azimuth: number, elevation: number): Color {
  if (sky.nebula) return nebulaColour(sky.zenith, sky.nebula, azimuth, elevation);
  return new Color(sky.horizon)
    .lerp(new Color(sky.middle), Math.sqrt(smoothstep(0, 17, elevation)))
    .lerp(new Color(sky.zenith), smoothstep(8, 48, elevation));
}
