import { Color, DataTexture, LinearFilter, LinearMipmapLinearFilter, RepeatWrapping } from 'three';
import { clamp, lerp, smoothstep, wrap } from '../../math/index.ts';
import type { GroundSurface } from '../../track/index.ts';
import { noise } from './noise.ts';

const SIZE = 256;
/** One repeat of a grain covers this much ground. */
export const GRAIN_METRES = 10;
/** A grain is stored this much darker than it is shown, which leaves room for highlights. */
const GRAIN_GAIN = 1.4;

export type Painter = (u: number, v: number) => readonly [number, number, number];

export function paintTexture(painter: Painter): DataTexture {
  const pixels = new Uint8Array(SIZE * SIZE * 4).fill(255);
  for (let pixel = 0; pixel < SIZE * SIZE; pixel++) {
    const colour = painter((pixel % SIZE) / SIZE, Math.floor(pixel / SIZE) / SIZE);
    for (let channel = 0; channel < 3; channel++) {
      pixels[pixel * 4 + channel] = clamp(colour[channel], 0, 1) * 255;
    }
  }
  const texture = new DataTexture(pixels, SIZE, SIZE);
  texture.wrapS = RepeatWrapping;
  texture.wrapT = RepeatWrapping;
  texture.magFilter = LinearFilter;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.generateMipmaps = true;
  texture.needsUpdate = true;
  return texture;
}

/** From -0.5 to 0.5, in `count` blotches across the texture. */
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

/** Painted once each, since several layers and every later track use the same ones. */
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

/** Arrowheads side by side that point along V, with soft edges. */
export function rampTexture(colours: readonly [string, string]): DataTexture {
  const [first, second] = colours.map((colour) => new Color(colour).convertLinearToSRGB());
  const blend = new Color();
  return paintTexture((u, v) => {
    const wave = Math.abs(wrap(v + Math.abs(u - 0.5), 1) - 0.5);
    blend.lerpColors(first, second, smoothstep(0.24, 0.26, wave));
    return [blend.r, blend.g, blend.b];
  });
}

/** One arrowhead that points along V. */
export function padTexture(): DataTexture {
  return paintTexture((u, v) => {
    const aside = Math.abs(u - 0.5);
    if (aside > 0.455) return [1, 1, 0.85];
    const phase = wrap(v + aside * 1.3, 1);
    return phase > 0.62 ? [1, 0.97, 0.45] : [1, lerp(0.22, 0.62, phase / 0.62), 0.06];
  });
}

/** Like a pad's, in the blue and white of the sky. */
export function launchTexture(): DataTexture {
  return paintTexture((u, v) => {
    const phase = wrap(v + Math.abs(u - 0.5) * 1.3, 1);
    return phase > 0.62 ? [1, 1, 1] : [0.05, lerp(0.35, 0.85, phase / 0.62), 1];
  });
}
