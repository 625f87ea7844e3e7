// Paints every sprite by formula into one texture.
import { DataTexture, LinearFilter, LinearMipmapLinearFilter } from 'three';
import { clamp, FULL_TURN, lerp, smoothstep, wrap } from '../../../base/math/index.ts';
import { SPRITES } from '../../../game/content/index.ts';

export const ATLAS_COLUMNS = 4;
const CELL_PIXELS = 128;
const SIZE = ATLAS_COLUMNS * CELL_PIXELS;

/** `core` runs from -1, ink, to 1, white. The slope is the surface's normal, for shading. */
type Texel = readonly [cover: number, core?: number, slopeX?: number, slopeY?: number];
/** X and Y run from -1 to 1. A stretched sprite flies towards +X. */
type Painter = (x: number, y: number, radius: number) => Texel;

const within = (depth: number): number => smoothstep(-0.02, 0.02, depth);
const falloff = (distance: number, reach: number): number => 1 - smoothstep(0, reach, distance);
const hypot = (x: number, y: number): number => Math.sqrt(x * x + y * y);
/** The angle to the nearest of some spokes, of which one points up. */
const offSpoke = (x: number, y: number, spokes: number): number =>
  (wrap((Math.atan2(x, y) / FULL_TURN) * spokes + 0.5, 1) - 0.5) * (FULL_TURN / spokes);

/** X, Y and radius. */
const LOBES = [
  [0, 0, 0.8],
  [0.46, 0.2, 0.46],
  [0.02, 0.5, 0.42],
  [-0.44, 0.26, 0.46],
  [-0.42, -0.3, 0.36],
  [0.06, -0.46, 0.48],
  [0.54, -0.26, 0.3],
];

/** A puff's cover is its thickness, so that the shader can erode it from the edges as it ages. */
function puff(x: number, y: number): Texel {
  let [total, slopeX, slopeY] = [1e-9, 0, 0];
  for (const lobe of LOBES) {
    const across = (x - lobe[0]) / lobe[2];
    const up = (y - lobe[1]) / lobe[2];
    const weight = (Math.max(0, 1 - across * across - up * up) * (0.2 + lobe[2])) ** 3;
    total += weight;
    slopeX += across * weight;
    slopeY += up * weight;
  }
  return [Math.cbrt(total), 0, (slopeX / total) * 0.4 + x * 0.7, (slopeY / total) * 0.4 + y * 0.7];
}

const PAINTERS: Record<(typeof SPRITES)[number], Painter> = {
  glow: (_x, _y, radius) => [falloff(radius, 0.97) ** 1.6],
  spark(x, y): Texel {
    const fromAxis = hypot(Math.max(0, x - 0.55) * 2.3, y / lerp(0.12, 1, smoothstep(-1, 0.55, x)));
    const tail = smoothstep(-0.98, -0.3, x);
    return [falloff(fromAxis, 0.97) * 1.5 * tail, falloff(fromAxis, 0.5) * 1.3 * tail];
  },
  glint(x, y, radius): Texel {
    const reach = Math.abs(x) ** 0.55 + Math.abs(y) ** 0.55;
    return [within(0.96 - reach) + falloff(radius, 0.8) * 0.5, falloff(reach - 0.4, 0.55)];
  },
  star(x, y, radius): Texel {
    const angle = offSpoke(x, y, 5);
    const depth = 0.47 - radius * (Math.cos(angle) * 0.5 + Math.abs(Math.sin(angle)) * 0.866);
    const facet = Math.atan2(x, y) - angle + Math.sign(angle);
    const core = falloff(radius, 0.5) * 0.7 - within(0.07 - depth) * 0.55;
    return [within(depth), core, Math.sin(facet) * 0.35, Math.cos(facet) * 0.35];
  },
  flare(x, y, radius): Texel {
    const spike = (1 - (Math.abs(offSpoke(x, y, 9)) * 18) / FULL_TURN) ** 1.5;
    const reach = 0.34 + spike * (0.46 + Math.sin(Math.atan2(x, y) * 4) * 0.16);
    const cover = within(reach - radius) + falloff(radius, 0.95) * 0.55;
    return [cover, 1 - smoothstep(0.35, 0.72, radius / reach)];
  },
  bolt(x, y): Texel {
    const zigzag = (Math.abs(wrap(x * 1.45 + 0.2, 1) - 0.5) - 0.25) * (1.3 + Math.sin(x * 5) * 0.5);
    const taper = Math.max(0.001, 0.92 - x * x);
    const off = Math.abs(y - zigzag * taper) / taper;
    return [within(0.13 - off) + falloff(off, 0.5) * 0.55, within(0.06 - off)];
  },
  ring: (_x, _y, radius) => [
    within(0.95 - radius) * smoothstep(0.7, 0.92, radius) ** 2.5,
    smoothstep(0.89, 0.94, radius) * 0.7,
  ],
  puff,
  drop(x, y): Texel {
    const depth = 0.6 * smoothstep(-1.2, 0.4, x) - hypot(Math.max(0, x - 0.3), y);
    return [within(depth - 0.04), within(0.2 - hypot(x - 0.42, y - 0.14)), x * 0.4, y];
  },
  leaf: (x, y) => [within((0.85 - x * x) * 0.4 - Math.abs(y - x * x * 0.3)), 0, 0, y * 3],
  shard(x, y): Texel {
    const depth = Math.min(x * 0.5 + y + 0.45, 0.4 + x * 0.45 - y * 0.9, 0.6 - x - y * 0.25);
    return [within(depth), within(0.1 - depth) * 0.75, 0, y > x * 0.2 ? 0.4 : -0.4];
  },
  paper: (x, y) => [
    within(Math.min(0.85 - Math.abs(x), 0.45 - Math.abs(y - Math.sin(x * 3) * 0.1))),
  ],
  flake(x, y, radius): Texel {
    const aside = Math.abs(Math.sin(offSpoke(x, y, 6))) * radius;
    const twig = aside < 0.24 ? Math.abs(radius - 0.45 - aside) : 1;
    return [within(0.09 - Math.min(aside, twig)) * within(0.92 - radius), falloff(radius, 0.7)];
  },
  blur(x, y, radius): Texel {
    const sweep = wrap((Math.atan2(x, y) / FULL_TURN) * 3, 1) ** 2;
    const tips = falloff(Math.abs(radius - 0.9), 0.07);
    const disc = smoothstep(0.15, 0.8, radius) * (0.18 + sweep * 0.55);
    return [within(0.96 - radius) * (disc + tips * (0.3 + sweep)), tips];
  },
  warning(x, y): Texel {
    const depth = Math.min(y + 0.72, 0.47 - y * 0.5 - Math.abs(x) * 0.866);
    const stroke = Math.min(0.085 + y * 0.06 - Math.abs(x), 0.3 - y, y + 0.17);
    const ink = Math.max(0.11 - depth, stroke, 0.105 - hypot(x, y + 0.38));
    return [within(depth), -within(ink)];
  },
  bubble(x, y, radius): Texel {
    const shine = within(0.17 - hypot(x + 0.33, y - 0.38));
    return [within(0.92 - radius) * (0.15 + smoothstep(0.55, 0.9, radius) + shine), shine];
  },
};

function paintAtlas(): Uint8Array {
  const pixels = new Uint8ClampedArray(SIZE * SIZE * 4);
  SPRITES.forEach((name, cell) => {
    const corner = (Math.floor(cell / ATLAS_COLUMNS) * SIZE + (cell % ATLAS_COLUMNS)) * CELL_PIXELS;
    for (let row = 0; row < CELL_PIXELS; row++) {
      for (let column = 0; column < CELL_PIXELS; column++) {
        const x = ((column + 0.5) / CELL_PIXELS) * 2 - 1;
        const y = ((row + 0.5) / CELL_PIXELS) * 2 - 1;
        const texel = PAINTERS[name](x, y, hypot(x, y));
        const at = (corner + row * SIZE + column) * 4;
        pixels[at] = 128 + (texel[2] ?? 0) * 127;
        pixels[at + 1] = 128 + (texel[3] ?? 0) * 127;
        pixels[at + 2] = 128 + (texel[1] ?? 0) * 127;
        pixels[at + 3] = clamp(texel[0], 0, 1) * 255;
      }
    }
  });
  return new Uint8Array(pixels.buffer);
}

/** The atlas is painted once, since every race uses the same one. */
let painted: Uint8Array | undefined;

export function atlasTexture(): DataTexture {
  painted ??= paintAtlas();
  const texture = new DataTexture(painted, SIZE, SIZE);
  texture.magFilter = LinearFilter;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.generateMipmaps = true;
  texture.needsUpdate = true;
  return texture;
}
