import type { BufferGeometry } from 'three';
import { around, lathe, type Pair, polar, slab, type Triple } from '../../toolkit/index.ts';

/** Turns that point a lathe's axis each way. */
export const BACKWARD: Triple = [-90, 0, 0];
export const FORWARD: Triple = [90, 0, 0];
export const LEFTWARD: Triple = [0, 0, -90];

/** Reads a profile or an outline from one flat list of numbers. */
export function pairs(...numbers: number[]): Pair[] {
  return numbers.flatMap((first, at): Pair[] => (at % 2 === 0 ? [[first, numbers[at + 1]]] : []));
}

/** An upright slab, from an outline of [forward, up] points. */
export function fin(outline: readonly Pair[], thickness: number, bevel?: number): BufferGeometry {
  return slab(outline, thickness, bevel).rotateY(-Math.PI / 2);
}

/** A level slab, from an outline of [left, forward] points. */
export function plate(outline: readonly Pair[], thickness: number, bevel?: number): BufferGeometry {
  return slab(outline, thickness, bevel).rotateX(Math.PI / 2);
}

/** An outline whose first point is straight up. */
export function star(radius: number, points = 5, waist = 0.5): Pair[] {
  return around(points * 2).map((angle, at) => polar(angle + 90, radius * (at % 2 ? waist : 1)));
}

/** A shallow cap on the origin, open below: a rivet, a spot or a lens. */
export function dome(radius: number, height: number, sides = 8): BufferGeometry {
  const shoulder = sides > 6 ? [radius * 0.68, height * 0.72] : [];
  return lathe(pairs(radius, 0, ...shoulder, 0, height), sides);
}

/** A cylinder about Y, centred, with chamfered ends. */
export function drum(radius: number, length: number, sides?: number): BufferGeometry {
  const [end, edge] = [length / 2, Math.min(0.03, length / 3, radius / 3)];
  const half = pairs(0, end, radius - edge, end, radius, end - edge);
  return lathe([...half.map(([out, y]): Pair => [out, -y]), ...half.reverse()], sides);
}

/** A pointed oval that rises from the origin: a leaf, a petal or a blade. */
export function leaf(length: number, halfWidth: number): Pair[] {
  const side = pairs(0.6, 0.3, 1, 0.62, 0.7, 0.88);
  const outline = [[0, 0], ...side, [0, 1], ...side.map(([x, y]) => [-x, y]).reverse()];
  return outline.map(([x, y]) => [x * halfWidth, y * length]);
}
