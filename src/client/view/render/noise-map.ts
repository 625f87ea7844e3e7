import type { DataTexture } from 'three';
import { hash, noise } from './noise.ts';
import { paintTexture } from './textures.ts';

const CELLS = 8;

/** Returns 0 on the borders of a pattern of uneven cells, and about 1 in their middles. */
export function cellDepth(u: number, v: number, cells: number): number {
  const [x, y] = [u * cells, v * cells];
  let [nearest, second] = [9, 9];
  for (let row = Math.floor(y) - 1; row <= y + 1; row++) {
    for (let column = Math.floor(x) - 1; column <= x + 1; column++) {
      const seed = hash((column + cells) % cells, (row + cells) % cells);
      const squared = (column + seed - x) ** 2 + (row + ((seed * 97) % 1) - y) ** 2;
      second = Math.min(second, Math.max(nearest, squared));
      nearest = Math.min(nearest, squared);
    }
  }
  return Math.sqrt(second) - Math.sqrt(nearest);
}

function octave(u: number, v: number, count: number): number {
  return noise(u * count + 3, v * count + 1, count);
}

function billows(u: number, v: number, count: number): number {
  return (
    octave(u, v, count) * 0.54 + octave(u, v, count * 2) * 0.3 + octave(u, v, count * 5) * 0.16
  );
}

let painted: DataTexture | undefined;

/**
 * Paints the tiling noise that shaders use for variety: broad billows, finer ones, specks and
 * cells.
 */
export function noiseMap(): DataTexture {
  painted ??= paintTexture((u, v) => [
    billows(u, v, 5),
    billows(u, v, 11),
    hash(u * 256, v * 256),
    cellDepth(u, v, CELLS),
  ]);
  return painted.clone();
}
