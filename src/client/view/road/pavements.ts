import type { DataTexture } from 'three';
import { smoothstep, wrap } from '../../../base/math/index.ts';
import { displayColour, type MaterialOptions } from '../render/materials.ts';
import { hash } from '../render/noise.ts';
import { cellDepth } from '../render/noise-map.ts';
import { mottle, paintTexture, ridges } from '../render/textures.ts';
import type { Pavement, Theme } from '../themes.ts';

/** A map is stored this much darker than it is shown, which leaves room for highlights. */
const GAIN = 1.4;

/** How much lighter and how much warmer than the plain colour a point is, and how much it glows. */
type Pattern = (u: number, v: number) => readonly [light: number, warmth: number, glow: number];

const grit = (u: number, v: number): number => hash(u * 512, v * 512) - 0.5;

function asphalt(u: number, v: number): ReturnType<Pattern> {
  const stones = mottle(u, v, 200);
  const light = grit(u, v) * 0.13 + stones * 0.13 + mottle(u, v, 56) * 0.06;
  return [light + smoothstep(0.36, 0.44, stones) * 0.2, stones * 0.03, 0];
}

function flagstones(u: number, v: number): ReturnType<Pattern> {
  const y = v * 8;
  const x = u * 6 + (Math.floor(y) % 2) * 0.5;
  const luck = hash(Math.floor(x) % 6, Math.floor(y));
  const [aside, along] = [Math.abs(wrap(x, 1) - 0.5) * 1.33, Math.abs(wrap(y, 1) - 0.5)];
  const outward = Math.hypot(Math.max(0, aside - 0.53), Math.max(0, along - 0.365));
  const joint = smoothstep(0.085, 0.125, outward + mottle(u, v, 70) * 0.03);
  const bevel = smoothstep(0.03, 0.085, outward) * (1 - joint) * (wrap(y, 1) < 0.5 ? 0.1 : -0.06);
  const stone = (luck - 0.5) * 0.15 + mottle(u, v, 40) * 0.06 + grit(u, v) * 0.09;
  return [stone + bevel - joint * 0.27, (wrap(luck * 7, 1) - 0.4) * 0.07, 0];
}

function packedSnow(u: number, v: number): ReturnType<Pattern> {
  const wander = u + mottle(u, v, 2) * 0.02;
  const ruts = mottle(wander, 0, 26);
  const tread = smoothstep(0.15, 0.25, ruts) * Math.sin((v * 44 + ruts * 5) * Math.PI * 2);
  const crust = smoothstep(0, 0.3, mottle(u, v, 9) * 0.5 + mottle(u, v, 60) * 0.35 - ruts * 0.7);
  const sparkle = grit(u, v) > 0.492 ? 0.3 : grit(u, v) * 0.07;
  return [crust * 0.2 + tread * 0.05 + sparkle - 0.04, crust * 0.05, 0];
}

function basalt(u: number, v: number): ReturnType<Pattern> {
  const rough = mottle(u, v, 48);
  const depth = cellDepth(u, v, 5) + rough * 0.035;
  const light = smoothstep(0, 0.3, depth) * 0.12 - ridges(depth, 0.06) * 0.4 - 0.05;
  return [light + rough * 0.09 + grit(u, v) * 0.13, 0, ridges(depth, 0.04)];
}

/** Returns at most 0.5 within the hexagon round the middle of each unit square. */
function hexagonReach(x: number, y: number): number {
  const aside = Math.abs((x % 1) - 0.5);
  return Math.max(aside, aside * 0.5 + Math.abs((y % 1) - 0.5) * 1.5);
}

function hexagons(u: number, v: number): ReturnType<Pattern> {
  const [x, y] = [u * 4, v * 2];
  const shift = hexagonReach(x, y) < 0.5 ? 0 : 0.5;
  const inset = 0.5 - hexagonReach(x + shift, y + shift);
  const luck = hash(Math.floor(x + shift) % 4, (Math.floor(y + shift) % 2) + shift * 8);
  const relief = ridges(inset - 0.045, 0.02) * 0.14 - ridges(inset, 0.035) * 0.45;
  const plate = (luck - 0.5) * 0.16 - ridges(inset - 0.16, 0.012) * 0.12 + grit(u, v) * 0.04;
  return [relief + plate, 0, ridges(inset, 0.016)];
}

function dirt(u: number, v: number): ReturnType<Pattern> {
  const ruts = mottle(u + mottle(u, v, 3) * 0.04, 0, 16);
  const pebbles = smoothstep(0.33, 0.4, mottle(u, v, 90));
  return [ruts * 0.2 + mottle(u, v, 30) * 0.1 + grit(u, v) * 0.12 + pebbles * 0.2, ruts * -0.04, 0];
}

function ice(u: number, v: number): ReturnType<Pattern> {
  const depth = cellDepth(u, v, 3) + mottle(u, v, 30) * 0.02;
  const frost = ridges(depth, 0.02) * 0.2 + ridges(depth, 0.3) * 0.08 + mottle(u, 0, 90) * 0.05;
  return [frost - 0.06, frost * 0.7 - 0.05, 0];
}

const PATTERNS = { asphalt, flagstones, snow: packedSnow, basalt, panels: hexagons, dirt, ice };

type Paving = Omit<Pavement, 'pattern'> & { readonly pattern: keyof typeof PATTERNS };

/** Dirt and ice wear like the road, and are the same in every theme. */
const OTHER_PAVINGS = {
  dirt: { pattern: 'dirt', sheen: 0, rubber: 0.5 },
  ice: { pattern: 'ice', sheen: 0.85, rubber: 0.2, dust: '#ffffff' },
} as const;

export type PavedSurface = 'road' | keyof typeof OTHER_PAVINGS;

const painted = new Map<string, DataTexture>();

function patternMap(name: Paving['pattern'], size: number): DataTexture {
  const map =
    painted.get(name + size) ??
    paintTexture((u, v) => {
      const [light, warmth, glow] = PATTERNS[name](u, v);
      return [(1 + light + warmth) / GAIN, (1 + light) / GAIN, (1 + light - warmth) / GAIN, glow];
    }, size);
  painted.set(name + size, map);
  return map.clone();
}

export function pavedOptions(
  surface: PavedSurface,
  theme: Theme,
  detailed: boolean,
): MaterialOptions {
  const plain = theme.surfaces[surface];
  const paving: Paving =
    surface === 'road' ? theme.road.pavement : { dust: plain, ...OTHER_PAVINGS[surface] };
  const [dust, { r, g, b }] = [paving.dust, plain].map(displayColour);
  return {
    map: patternMap(paving.pattern, detailed && surface === 'road' ? 512 : 256),
    mapGain: GAIN,
    sheen: paving.sheen,
    paved: {
      dustColour: { value: dust.setRGB(dust.r / r, dust.g / g, dust.b / b) },
      seamColour: { value: displayColour(paving.seams ?? 'black') },
      neonColours: { value: (theme.road.neon ?? ['black', 'black']).map(displayColour) },
      rubber: { value: paving.rubber },
      repairs: { value: paving.repairs ?? 0 },
      wetness: { value: paving.wetness ?? 0 },
    },
  };
}
