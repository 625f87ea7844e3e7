// A level from straight above, as the part and the light at each pixel.

import { cross, length, set, subtract, vector } from '../../../../base/math/index.ts';
import type { MeshModel, Shape } from '../../../../game/track/index.ts';
import { type Box, fromFrame } from '../../../../game/world/index.ts';

const MOST_PIXELS_ACROSS = 1200;
const LIGHT = vector(-0.48, 0.73, -0.48);

export interface Relief {
  readonly box: Box;
  readonly width: number;
  readonly height: number;
  /** For each pixel, the index of the highest of the model's parts there, or -1. */
  readonly parts: Int32Array;
  /** For each pixel, how brightly it is lit, from 0 to 1. */
  readonly shades: Float32Array;
}

/**
 * Draws what lies within a box. A one-sided face that looks down is left out, so that a sky dome or a
 * tunnel's roof hides nothing.
 */
export function reliefOf(
  { model, frame }: Shape & { readonly model: MeshModel },
  box: Box,
): Relief {
  const span = subtract(vector(), box.max, box.min);
  const perMetre = MOST_PIXELS_ACROSS / Math.max(span.x, span.z);
  const [width, height] = [span.x, span.z].map((metres) => Math.ceil(metres * perMetre) || 1);
  const parts = new Int32Array(width * height).fill(-1);
  const [shades, heights] = [0, -Infinity].map((value) =>
    new Float32Array(parts.length).fill(value),
  );
  const [a, b, c, normal] = [vector(), vector(), vector(), vector()];
  const corners = [a, b, c];
  model.parts.forEach(({ positions, indices, material }, part) => {
    const { isDoubleSided } = model.mesh.materials[material];
    for (let first = 0; first < indices.length; first += 3) {
      corners.forEach((corner, order) => {
        const at = 3 * indices[first + order];
        fromFrame(corner, frame, set(corner, positions[at], positions[at + 1], positions[at + 2]));
        subtract(corner, corner, box.min);
        set(corner, corner.x * perMetre, corner.y * perMetre, corner.z * perMetre);
      });
      const [left, right] = [Math.min(a.x, b.x, c.x), Math.max(a.x, b.x, c.x)];
      const [top, bottom] = [Math.min(a.z, b.z, c.z), Math.max(a.z, b.z, c.z)];
      cross(normal, subtract(b, b, a), subtract(c, c, a));
      if (normal.y === 0 || (normal.y < 0 && !isDoubleSided)) continue;
      const lit = normal.x * LIGHT.x + normal.y * LIGHT.y + normal.z * LIGHT.z;
      const shade = Math.max(0, (Math.sign(normal.y) * lit) / length(normal));
      for (let row = Math.max(0, Math.round(top)); row < Math.min(height, bottom - 0.5); row++) {
        for (
          let column = Math.max(0, Math.round(left));
          column < Math.min(width, right - 0.5);
          column++
        ) {
          const x = column + 0.5 - a.x;
          const z = row + 0.5 - a.z;
          const toB = (z * c.x - x * c.z) / normal.y;
          const toC = (x * b.z - z * b.x) / normal.y;
          const y = a.y + toB * b.y + toC * c.y;
          const pixel = row * width + column;
          if (toB < 0 || toC < 0 || toB + toC > 1 || y <= heights[pixel]) continue;
          heights[pixel] = y;
          parts[pixel] = part;
          // High ground is lighter, so that flat roofs stand out from flat streets.
          shades[pixel] = 0.75 * shade + (0.25 * y) / (span.y * perMetre || 1);
        }
      }
    }
  });
  return { box, width, height, parts, shades };
}
