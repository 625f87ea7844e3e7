// Props that a track's maker places. Each fills the size that karts meet, in `PROP_LIBRARY`.
import { CylinderGeometry, OctahedronGeometry, SphereGeometry } from 'three';
import { glow, type Model, shade } from '../../render/model.ts';
import type { Prop } from './prop.ts';

const [INK, WHITE, RED, YELLOW, STEEL] = ['#2c2c3a', '#fff8ec', '#f2433a', '#ffd21f', '#aab2c8'];
const [WOOD, DARK_WOOD, STRAW] = ['#d9a05a', '#94602f', '#f0cd62'];

/** A band of something round, from one height and radius to another. */
function band(
  model: Model,
  paint: string,
  [low, lowRadius]: readonly [number, number],
  [high, highRadius]: readonly [number, number],
  hasLids = false,
): void {
  const sides = model.detailed ? 12 : 8;
  const geometry = new CylinderGeometry(highRadius, lowRadius, high - low, sides, 1, !hasLids);
  model.add(geometry, paint, [0, (low + high) / 2, 0]);
}

function cone(model: Model): void {
  model.box(INK, [0, 0.04, 0], [0.7, 0.08, 0.7]);
  band(model, '#ff6a1c', [0.08, 0.28], [0.42, 0.19]);
  band(model, WHITE, [0.42, 0.19], [0.68, 0.12]);
  band(model, '#ff6a1c', [0.68, 0.12], [1, 0.03]);
}

function crate(model: Model): void {
  model.box(WOOD, [0, 0.7, 0], [1.28, 1.36, 1.28]);
  for (const y of [0.1, 1.3]) model.box(DARK_WOOD, [0, y, 0], [1.4, 0.2, 1.4]);
  model.box(WOOD, [0, 0.7, 0], [1.04, 1.42, 1.04]);
  if (!model.detailed) return;
  for (const z of [-0.6, 0.6])
    model.mirrored(() => model.box(DARK_WOOD, [0.6, 0.7, z], [0.2, 1, 0.2]));
  model.box(DARK_WOOD, [0, 0.7, 0], [0.18, 1.45, 1.36], [0, 0, 0.78]);
  model.box(DARK_WOOD, [0, 0.7, 0], [1.36, 1.45, 0.18], [0.78, 0, 0]);
}

function barrel(model: Model): void {
  band(model, '#2f8fe8', [0, 0.52], [1.5, 0.52], true);
  band(model, WHITE, [0.55, 0.535], [0.95, 0.535]);
  if (!model.detailed) return;
  for (const y of [0.02, 0.47, 0.95, 1.4])
    band(model, '#1d5fa8', [y, 0.55], [y + 0.08, 0.55], true);
}

function bale(model: Model): void {
  if (model.detailed) model.pillow(STRAW, [0, 0.5, 0], [2, 1, 1.1]);
  else model.box(STRAW, [0, 0.5, 0], [2, 0.96, 1.06]);
  model.mirrored(() => model.box('#b5532a', [0.45, 0.5, 0], [0.08, 1.01, 0.7]));
  model.mirrored(() => model.box('#b5532a', [0.45, 0.5, 0], [0.08, 0.62, 1.11]));
}

function tyres(model: Model): void {
  [RED, WHITE, RED].forEach((paint, tyre) => {
    const y = tyre * 0.433;
    if (model.detailed) model.ring(paint, [0, y + 0.217, 0], 0.46, 0.24, [Math.PI / 2, 0, 0]);
    else band(model, paint, [y, 0.7], [y + 0.41, 0.7], tyre === 2);
  });
  band(model, INK, [0, 0.4], [model.detailed ? 1.1 : 1.3, 0.4], true);
}

function fence(model: Model): void {
  for (const z of [-1.85, 0, 1.85]) model.box(WHITE, [0, 0.65, z], [0.3, 1.3, 0.26]);
  for (const y of [0.45, 0.98]) model.box(shade(WHITE, 0.85), [0, y, 0], [0.12, 0.24, 4]);
}

/** Stripes side by side, which together make one box that stands on the ground. */
function stripes(
  model: Model,
  paints: readonly [string, string],
  count: number,
  [width, height, length]: readonly [number, number, number],
): void {
  for (let stripe = 0; stripe < count; stripe++) {
    const x = ((stripe + 0.5) / count - 0.5) * width;
    model.box(paints[stripe % 2], [x, height / 2, 0], [width / count, height, length]);
  }
}

function block(model: Model): void {
  stripes(model, [YELLOW, INK], 7, [4, 0.6, 2]);
  model.box('#c3c6d4', [0, 1.2, 0], [3.9, 1.2, 1.9]);
  model.box('#dfe1ea', [0, 1.9, 0], [4, 0.2, 2]);
}

function beam(model: Model): void {
  stripes(model, [RED, WHITE], 9, [12, 1, 0.8]);
}

function ball(model: Model): void {
  const [gores, rows] = [8, model.detailed ? 12 : 6];
  for (let gore = 0; gore < gores; gore++) {
    const arc = [(gore / gores) * Math.PI * 2, (Math.PI * 2) / gores] as const;
    const skin = new SphereGeometry(1.5, model.detailed ? 3 : 1, rows, ...arc);
    model.add(skin, gore % 2 === 0 ? RED : YELLOW, [0, 1.5, 0]);
  }
}

function platform(model: Model): void {
  model.box(STEEL, [0, 0.1, 0], [9, 0.2, 9]);
  model.add(new OctahedronGeometry(1), YELLOW, [0, 0.2, 0], [0, 0, 0], [2, 0.02, 2]);
  for (let step = 0; step < 5; step++) {
    const [paint, along] = [step % 2 === 0 ? YELLOW : INK, step - 2];
    for (const side of [4.75, -4.75]) {
      model.box(paint, [along * 2, 0.1, side], [2, 0.2, 0.5]);
      model.box(paint, [side, 0.1, along * 1.8], [0.5, 0.2, 1.8]);
    }
  }
}

function van(model: Model): void {
  const [paint, glass] = ['#19b8b0', '#23305a'];
  model.pillow(paint, [0, 0.95, 0], [2.3, 1.1, 5.4]);
  model.box(paint, [0, 1.3, -0.3], [2.28, 0.5, 4.5]);
  model.box(glass, [0, 1.9, -0.3], [2.1, 0.8, 4.4]);
  model.pillow(WHITE, [0, 2.42, -0.3], [2.3, 0.36, 4.7]);
  model.box(WHITE, [0, 1.9, -1.2], [2.2, 0.8, 2.2]);
  for (const z of [2.7, -2.7]) model.box(STEEL, [0, 0.55, z], [2.2, 0.26, 0.2]);
  model.mirrored(() => {
    for (const z of [1.85, -2.45]) model.box(WHITE, [1.02, 1.9, z], [0.16, 0.8, 0.18]);
    for (const z of [1.7, -1.7]) model.rod(INK, [0.8, 0.48, z], [1.2, 0.48, z], 0.48);
    model.box(glow('#fff0b8'), [0.68, 1, 2.66], [0.4, 0.26, 0.12]);
    model.box(glow('#ff2e24'), [0.72, 1, -2.66], [0.3, 0.26, 0.12]);
  });
}

const solid = (build: Prop['build']): Prop => ({ seenFromAfar: true, castsShadow: true, build });

export const FURNITURE = {
  cone: solid(cone),
  crate: solid(crate),
  barrel: solid(barrel),
  bale: solid(bale),
  tyres: solid(tyres),
  fence: solid(fence),
  block: solid(block),
  beam: solid(beam),
  ball: solid(ball),
  platform: solid(platform),
  van: solid(van),
} satisfies Record<string, Prop>;
