import { Color } from 'three';
import { addScaled, scale, type Vector, vector } from '../../math/index.ts';
import { type Track, TWO_FACED_THICKNESS_METRES, type WallPost } from '../../track/index.ts';
import { glow } from '../render/model.ts';
import type { Shape } from '../render/shape.ts';
import type { Theme } from '../themes.ts';

/** The cross-section, as metres outward and up, from the foot on the road's side. */
const PROFILE = [
  [0, -0.15],
  [0.06, 0.85],
  [0.3, 1.1],
  [0.6, 0.85],
  [0.6, -0.9],
] as const;
const POSTS_PER_STRIPE = 2;
const POSTS_PER_LIGHT = 12;

function section({ position, outward, up }: WallPost, lowestMetres: number): Vector[] {
  return PROFILE.map(([outMetres, upMetres]) => {
    const point = addScaled(vector(), position, outward, outMetres);
    return addScaled(point, point, up, Math.max(upMetres, lowestMetres));
  });
}

export function addBarriers(shape: Shape, track: Track, theme: Theme): void {
  const colours = theme.road.barrier.map((colour) => new Color(colour));
  const lights = theme.road.neon?.map(glow);
  // The barriers of two faces meet halfway through the road.
  const lowestMetres = track.twoFaced ? -TWO_FACED_THICKNESS_METRES / 2 : -Infinity;
  for (const wall of track.walls) {
    const sections = wall.map((post) => section(post, lowestMetres));
    for (let post = 1; post < wall.length; post++) {
      const [near, far] = [sections[post - 1], sections[post]];
      const { outward, up } = wall[post];
      const colour = colours[Math.floor(post / POSTS_PER_STRIPE) % 2];
      const light = lights?.[Math.floor(post / POSTS_PER_LIGHT) % 2];
      [scale(vector(), outward, -1), up, up, outward].forEach((facing, face) => {
        const paint = facing === up && light ? light : colour;
        shape.quad([near[face], near[face + 1], far[face + 1], far[face]], facing, paint);
      });
    }
    for (const [end, neighbour] of [
      [0, 1],
      [wall.length - 1, wall.length - 2],
    ]) {
      const facing = addScaled(vector(), wall[end].position, wall[neighbour].position, -1);
      const [foot, shoulder, top, farShoulder, farFoot] = sections[end];
      shape.quad([foot, shoulder, farShoulder, farFoot], facing, colours[0]);
      shape.quad([shoulder, top, top, farShoulder], facing, colours[0]);
    }
  }
}
