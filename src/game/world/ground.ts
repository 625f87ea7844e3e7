import {
  addScaled,
  type ReadonlyVector,
  scale,
  type Vector,
  vector,
} from '../../base/math/index.ts';
import type { CollisionMesh } from './collision-mesh.ts';
import { aim, castRay, createRay } from './ray.ts';

export const SKY: ReadonlyVector = vector(0, 1, 0);

const ray = createRay();
const [from, down] = [vector(), vector()];

/**
 * Moves a point along `up` onto the first surface under it, looking from `aboveMetres` over it to
 * `belowMetres` under it. Returns false, and leaves the point alone, if there is none.
 */
export function dropOnGround(
  point: Vector,
  collision: CollisionMesh,
  { aboveMetres, belowMetres }: { readonly aboveMetres: number; readonly belowMetres: number },
  up = SKY,
): boolean {
  addScaled(from, point, up, aboveMetres);
  if (!castRay(aim(ray, from, scale(down, up, -1), aboveMetres + belowMetres), collision))
    return false;
  addScaled(point, from, down, ray.metres);
  return true;
}
