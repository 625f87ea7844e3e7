import type { DataTexture } from 'three';
import { lerp, smoothstep } from '../../../base/math/index.ts';
import { hash } from '../render/noise.ts';
import { mottle, paintTexture, ridges } from '../render/textures.ts';

/** The width of a street, as a share of a block. */
const STREET_SHARE = 0.2;
/** The number of windows along each side of the window texture. */
export const WINDOWS = 16;

/** Molten rock, with rafts of dark crust. */
export function lavaTexture(): DataTexture {
  return paintTexture((u, v) => {
    const flow = mottle(u, v, 6) + mottle(u, v, 14) * 0.45 + mottle(u, v, 40) * 0.15;
    const [heat, crust] = [ridges(flow, 0.11), smoothstep(0.16, 0.3, Math.abs(flow))];
    return [lerp(1, 0.5, crust), lerp(0.36 + heat * 0.5, 0.09, crust), 0.05 + heat * heat * 0.25];
  });
}

/** Plates of ice, with dark water between them. */
export function floesTexture(): DataTexture {
  return paintTexture((u, v) => {
    const plate = Math.abs(mottle(u, v, 5) + mottle(u, v, 13) * 0.35);
    const ice = smoothstep(0.14, 0.155, plate);
    return [
      lerp(0.08, 0.72 + plate * 0.5, ice),
      lerp(0.3, 0.87 + plate * 0.25, ice),
      lerp(0.62, 0.98, ice),
    ];
  });
}

/** One city block, with half a lamplit street on each side. */
export function streetsTexture(): DataTexture {
  return paintTexture((u, v) => {
    const [x, y] = [Math.min(u, 1 - u), Math.min(v, 1 - v)];
    const [across, along] = [Math.min(x, y), Math.max(x, y)];
    const kerb = STREET_SHARE / 2;
    if (across < 0.005 && along > kerb && (along * 12) % 1 < 0.5) return [0.85, 0.7, 0.35];
    if (Math.abs(across - kerb) < 0.005) return [0.25, 0.5, 0.7];
    const lamp = 1 - smoothstep(0, 0.11, Math.hypot(across - kerb, along - 0.32));
    const base = across < kerb ? 0.08 : 0.15;
    return [base + lamp * 0.3, base + lamp * 0.2, base * 2 + lamp * 0.06];
  });
}

/** A dark wall of windows, some of them lit. */
export function windowsTexture(): DataTexture {
  return paintTexture((u, v) => {
    const [column, row] = [Math.floor(u * WINDOWS), Math.floor(v * WINDOWS)];
    const [x, y] = [u * WINDOWS - column, v * WINDOWS - row];
    if (x < 0.18 || x > 0.8 || y < 0.24 || y > 0.74) return [0.21, 0.2, 0.39];
    const light = hash(column, row) * 0.7 + hash(column >> 2, row + 50) * 0.3;
    if (light < 0.5) return [0.11, 0.13, 0.29];
    const level = lerp(0.6, 1, hash(row, column + 9));
    return light > 0.72 ? [level * 0.6, level * 0.92, level] : [level, level * 0.85, level * 0.52];
  });
}
