// Tests against a box that is turned any way. `box` is its middle and its axes.
import { along, dot, type ReadonlyVector, scale } from '../../base/math/index.ts';
import type { Frame } from './frame.ts';
import type { Ray } from './ray.ts';

/** This is 0 inside the box. */
export function metresFromBox(point: ReadonlyVector, box: Frame, halfSize: ReadonlyVector): number {
  const x = Math.max(0, Math.abs(along(point, box.position, box.left)) - halfSize.x);
  const y = Math.max(0, Math.abs(along(point, box.position, box.up)) - halfSize.y);
  const z = Math.max(0, Math.abs(along(point, box.position, box.forward)) - halfSize.z);
  return Math.sqrt(x * x + y * y + z * z);
}

/** Shortens a ray to where it enters the box, if it does. Such a hit has no triangle. */
export function castOnBox(ray: Ray, box: Frame, halfSize: ReadonlyVector): boolean {
  let [entryMetres, exitMetres, side] = [-Infinity, ray.metres, 0];
  let face = box.up;
  for (let index = 0; index < 3; index++) {
    const axis = index === 0 ? box.left : index === 1 ? box.up : box.forward;
    const half = index === 0 ? halfSize.x : index === 1 ? halfSize.y : halfSize.z;
    const [start, rate] = [along(ray.origin, box.position, axis), dot(ray.direction, axis)];
    if (Math.abs(rate) < 1e-9) {
      if (Math.abs(start) > half) return false;
      continue;
    }
    const sign = rate > 0 ? 1 : -1;
    const nearMetres = (-sign * half - start) / rate;
    if (nearMetres > entryMetres) [entryMetres, face, side] = [nearMetres, axis, -sign];
    exitMetres = Math.min(exitMetres, (sign * half - start) / rate);
  }
  if (entryMetres < 0 || entryMetres > exitMetres) return false;
  ray.metres = entryMetres;
  ray.triangle = -1;
  scale(ray.normal, face, side);
  return true;
}
