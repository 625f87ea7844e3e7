import { DataTexture, LinearFilter, LinearMipmapLinearFilter, RepeatWrapping } from 'three';
import { clamp, smoothstep } from '../../../base/math/index.ts';
import type { GroundSurface } from '../../../game/world/index.ts';
import { noise } from './noise.ts';

const SIZE = 256;
/** One repeat of a grain covers this much ground. */
export const GRAIN_METRES = 10;
/** A grain is stored this much darker than it is shown, which leaves room for highlights. */
const GRAIN_GAIN = 1.4;

/** Gives red, green, blue and perhaps alpha, each from 0 to 1. */
export type Painter = (u: number, v: number) => readonly number[];

export function paintTexture(painter: Painter, size = SIZE): DataTexture {
  const pixels = new Uint8Array(size * size * 4).fill(255);
  for (let pixel = 0; pixel < size * size; pixel++) {
    const colour = painter((pixel % size) / size, Math.floor(pixel / size) / size);
    for (let channel = 0; channel < colour.length; channel++) {
      pixels[pixel * 4 + channel] = clamp(colour[channel], 0, 1) * 255;
    }
  }
  const texture = new DataTexture(pixels, size, size);
  texture.wrapS = RepeatWrapping;
  texture.wrapT = RepeatWrapping;
  texture.magFilter = LinearFilter;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.generateMipmaps = true;
  texture.needsUpdate = true;
  return texture;
}

/** Returns noise from -0.5 to 0.5, in `count` blotches across the texture. */
export const mottle = (u: number, v: number, count: number): number =>
  noise(u * count, v * count, count) - 0.5;

export const ridges = (value: number, width: number): number =>
  1 - smoothstep(0, width, Math.abs(value));

/** How much lighter or darker than its plain colour each surface is at a point. */
const GRAINS: Record<GroundSurface | 'strata', (u: number, v: number) => number> = {
  road: (u, v) =>
    mottle(u, v, 256) * 0.11 + mottle(u, v, 64) * 0.04 + mottle(u, v, 5) * 0.04 + streaks(u) * 0.04,
  dirt: (u, v) =>
    streaks(u + mottle(u, v, 4) * 0.03) * 0.17 +
    mottle(u, v, 128) * 0.08 +
    smoothstep(0.36, 0.42, mottle(u, v, 64)) * 0.12,
  ice: (u, v) => ridges(mottle(u, v, 5), 0.015) * 0.12 + mottle(u, v, 3) * 0.1 - 0.03,
  grass: (u, v) =>
    smoothstep(-0.03, 0.03, mottle(u, v, 7) + mottle(u, v, 40) * 0.4) * 0.055 +
    mottle(u, v, 110) * 0.12 -
    0.04,
  sand: (u, v) =>
    Math.sin(v * Math.PI * 24 + mottle(u, v, 5) * 9) * 0.03 + mottle(u, v, 256) * 0.06,
  strata: (u, v) =>
    smoothstep(-0.05, 0.05, mottle(0, v + mottle(u, v, 4) * 0.04, 12)) * 0.17 +
    mottle(0, v + mottle(u, v, 6) * 0.03, 48) * 0.13 +
    mottle(u, v, 64) * 0.05 -
    0.07,
  water: (u, v) =>
    ridges(mottle(u, v, 7) + mottle(u, v, 16) * 0.4, 0.05) * 0.2 + mottle(u, v, 3) * 0.08,
};

function streaks(u: number): number {
  return mottle(u, 0, 14);
}

/** Each grain is painted once, since several layers and every later track use the same ones. */
const paintedGrains = new Map<string, DataTexture>();

export function grain(name: keyof typeof GRAINS): { map: DataTexture; mapGain: number } {
  const painted =
    paintedGrains.get(name) ??
    paintTexture((u, v) => {
      const value = (1 + GRAINS[name](u, v)) / GRAIN_GAIN;
      return [value, value, value];
    });
  paintedGrains.set(name, painted);
  return { map: painted.clone(), mapGain: GRAIN_GAIN };
}
