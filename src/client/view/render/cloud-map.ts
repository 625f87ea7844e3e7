import type { DataTexture } from 'three';
import { createRandom, type Random, randomBetween, smoothstep } from '../../../base/math/index.ts';
import { paintTexture } from './textures.ts';

const SIZE = 512;
/** The map holds this many clouds across and up. */
export const CLOUD_GRID = { columns: 2, rows: 4 };
const [WIDTH, HEIGHT] = [SIZE / CLOUD_GRID.columns, SIZE / CLOUD_GRID.rows];
const BASE_TEXELS = 14;

interface Relief {
  readonly depths: Float32Array;
  /** How far inside the outline each texel is. */
  readonly insides: Float32Array;
}

function addPuff(
  { depths, insides }: Relief,
  x: number,
  y: number,
  z: number,
  radius: number,
): void {
  for (let row = Math.max(0, Math.ceil(y - radius)); row < y + radius; row++) {
    for (let column = Math.ceil(x - radius); column < x + radius; column++) {
      const squared = (column - x) ** 2 + (row - y) ** 2;
      if (squared >= radius ** 2) continue;
      const texel = row * SIZE + column;
      depths[texel] = Math.max(depths[texel], z + Math.sqrt(radius ** 2 - squared));
      insides[texel] = Math.max(insides[texel], radius - Math.sqrt(squared));
    }
  }
}

/** A row of large puffs, with small ones budding from their tops and fronts. */
function addCloud(relief: Relief, left: number, bottom: number, random: Random): void {
  const tallest = randomBetween(random, 20, 37);
  for (let puff = 0; puff < 9; puff++) {
    const share = (puff + 0.5) / 9;
    const radius = 11 + tallest * Math.sin(share * Math.PI) ** 2 * randomBetween(random, 0.5, 1);
    const x = left + WIDTH * (0.13 + share * 0.74);
    const y = bottom + BASE_TEXELS + (radius - 9) * randomBetween(random, 0.5, 1.2);
    addPuff(relief, x, y, 0, radius);
    for (let bud = 0; bud < 12; bud++) {
      const angle = randomBetween(random, -0.4, Math.PI + 0.4);
      const out = randomBetween(random, 0.4, 0.9) * radius;
      const front = Math.sqrt(radius ** 2 - out ** 2) * 0.78;
      const size = radius * randomBetween(random, 0.22, 0.4);
      addPuff(relief, x + Math.cos(angle) * out, y + Math.sin(angle) * out, front, size);
    }
  }
}

function paintClouds(): DataTexture {
  const relief = { depths: new Float32Array(SIZE * SIZE), insides: new Float32Array(SIZE * SIZE) };
  const random = createRandom(11);
  for (let bottom = 0; bottom < SIZE; bottom += HEIGHT) {
    for (let left = 0; left < SIZE; left += WIDTH) addCloud(relief, left, bottom, random);
  }
  const { depths, insides } = relief;
  const slope = (texel: number, stride: number): number => {
    let fall = 0;
    for (let reach = 1; reach < 6; reach += 2) {
      fall += (depths[texel - stride * reach] ?? 0) - (depths[texel + stride * reach] ?? 0);
    }
    return 0.5 + (0.5 * fall) / (Math.abs(fall) + 20);
  };
  const clear = [0.5, 0.8, 0.5, 0];
  return paintTexture((u, v) => {
    const texel = Math.round((v * SIZE + u) * SIZE);
    if (insides[texel] === 0) return clear;
    const rise = ((v * SIZE) % HEIGHT) - BASE_TEXELS;
    const cover = Math.min(1, insides[texel] / 6) * smoothstep(-9, 9, rise);
    return [slope(texel, 1), slope(texel, SIZE), rise / 70, cover];
  }, SIZE);
}

let painted: DataTexture | undefined;

/** Cumulus clouds to be lit in a shader: slope to the right, slope upward, height, and cover. */
export function cloudMap(): DataTexture {
  painted ??= paintClouds();
  return painted.clone();
}
