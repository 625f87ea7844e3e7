// The few things that baking does with glTF's 4 by 4 matrices, which are listed column by column.
import type { mat4 } from '@gltf-transform/core';
import { normalize, set, type Vector, vector } from '../../../base/math/index.ts';
import { type Frame, squareUp } from '../../world/index.ts';

export const IDENTITY: mat4 = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

export const multiply = (first: mat4, second: mat4): mat4 =>
  first.map((_, at) => {
    const [row, column] = [at % 4, at - (at % 4)];
    return [0, 1, 2, 3].reduce(
      (sum, step) => sum + first[4 * step + row] * second[column + step],
      0,
    );
  }) as mat4;

export function frameOfMatrix(matrix: mat4): Frame {
  const column = (at: number): Vector => set(vector(), matrix[at], matrix[at + 1], matrix[at + 2]);
  return { left: column(0), up: column(4), forward: column(8), position: column(12) };
}

/** A position, a forward and an up, with no scale. */
export function keyOfMatrix(matrix: mat4): number[] {
  const { position, forward, up } = squareUp(frameOfMatrix(matrix));
  const isFlat = normalize(up, up).x === 0 && up.y === 0 && up.z === 0;
  const axes = isFlat ? [vector(0, 0, 1), vector(0, 1, 0)] : [forward, up];
  return [position, ...axes].flatMap(({ x, y, z }) => [x, y, z].map(Math.fround));
}
