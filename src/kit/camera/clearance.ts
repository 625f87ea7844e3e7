import {
  addScaled,
  cross,
  distance,
  length,
  mix,
  normalize,
  type ReadonlyVector,
  subtract,
  type Vector,
  vector,
} from '../../base/math/index.ts';

/** The distance to the first surface along a ray, or `maxMetres` if there is none that near. */
export type Raycast = (
  origin: ReadonlyVector,
  direction: ReadonlyVector,
  maxMetres: number,
) => number;

/** The camera keeps this far from surfaces, which leaves room for a near plane of 0.2 m. */
const LENS_METRES = 0.4;
/** The middle of the lens and its four edges, as steps left and up. */
const LENS_POINTS = [
  [0, 0],
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
] as const;

const boom = vector();
const left = vector();
const above = vector();
const end = vector();
const direction = vector();

/** How much of the way from `pivot` to `position` a camera can go without touching anything. */
export function clearShare(
  raycast: Raycast,
  pivot: ReadonlyVector,
  position: ReadonlyVector,
  up: ReadonlyVector,
): number {
  if (length(normalize(boom, subtract(boom, position, pivot))) === 0) return 1;
  cross(above, boom, normalize(left, cross(left, up, boom)));
  let share = 1;
  for (const [leftSteps, upSteps] of LENS_POINTS) {
    addScaled(end, position, left, leftSteps * LENS_METRES);
    addScaled(end, end, above, upSteps * LENS_METRES);
    const metres = distance(pivot, end);
    normalize(direction, subtract(direction, end, pivot));
    share = Math.min(
      share,
      (raycast(pivot, direction, metres + LENS_METRES) - LENS_METRES) / metres,
    );
  }
  return Math.max(0, share);
}

/** Pulls `position` towards `pivot` until nothing is between them. */
export function keepClear(
  position: Vector,
  raycast: Raycast,
  pivot: ReadonlyVector,
  up: ReadonlyVector,
): void {
  mix(position, pivot, position, clearShare(raycast, pivot, position, up));
}
