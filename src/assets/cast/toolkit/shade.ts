import { Box3, Vector3 } from 'three';
import type { Corner } from './facets.ts';
import type { Joint } from './joint.ts';
import { polar } from './space.ts';

const CELL_METRES = 0.03;
/** Rays start this far off the surface, so that it does not shade itself. */
const LIFT_METRES = 0.045;
const STEPS = 8;
const DARKEST = 0.48;
/** Evenly spread over the sphere, by the golden angle. */
const RAYS = Array.from({ length: 32 }, (_, index) => {
  const y = 1 - (index + 0.5) / 16;
  const [x, z] = polar(index * 137.508, Math.sqrt(1 - y * y));
  return new Vector3(x, y, z);
});

/** Ambient occlusion, from short rays through a grid of the cells that surfaces touch. */
export class Shade {
  readonly #corner: Vector3;
  readonly #size: Vector3;
  readonly #filled: Uint8Array;

  constructor(joints: readonly Joint[]) {
    const polygons = joints.flatMap(({ facets, matrix }) =>
      facets.map(({ corners }) =>
        corners.map(({ position }) => new Vector3(...position).applyMatrix4(matrix)),
      ),
    );
    const bounds = new Box3().setFromPoints(polygons.flat()).expandByPoint(new Vector3());
    this.#corner = bounds.min;
    this.#size = bounds.getSize(new Vector3()).divideScalar(CELL_METRES).ceil().addScalar(1);
    this.#filled = new Uint8Array(this.#size.x * this.#size.y * this.#size.z);
    for (const points of polygons) {
      for (let at = 2; at < points.length; at++) this.#fill(points[0], points[at - 1], points[at]);
    }
  }

  /** 1 in the open, and less in creases. */
  lightAt(corner: Corner, joint: Joint): number {
    const normal = new Vector3(...corner.normal).transformDirection(joint.matrix);
    const start = new Vector3(...corner.position).applyMatrix4(joint.matrix);
    const { x, y, z } = start.addScaledVector(normal, LIFT_METRES);
    let [blocked, total] = [0, 0];
    for (const ray of RAYS) {
      const weight = ray.dot(normal);
      if (weight < 0.15) continue;
      total += weight;
      for (let step = 1; step <= STEPS; step++) {
        const metres = step * CELL_METRES;
        const cell = this.#cell(x + ray.x * metres, y + ray.y * metres, z + ray.z * metres);
        if (cell < 0 || this.#filled[cell] === 0) continue;
        blocked += weight * (1 - (step - 1) / (STEPS * 1.5));
        break;
      }
    }
    return 1 - ((1 - DARKEST) * blocked) / total;
  }

  #fill(a: Vector3, b: Vector3, c: Vector3): void {
    const rows = Math.ceil(Math.max(a.distanceTo(b), a.distanceTo(c)) / CELL_METRES) || 1;
    const across = b.distanceTo(c) / CELL_METRES;
    for (let row = 0; row <= rows; row++) {
      const out = row / rows;
      const columns = Math.ceil(across * out) || 1;
      for (let column = 0; column <= columns; column++) {
        const toC = (out * column) / columns;
        const [toA, toB] = [1 - out, out - toC];
        const cell = this.#cell(
          a.x * toA + b.x * toB + c.x * toC,
          a.y * toA + b.y * toB + c.y * toC,
          a.z * toA + b.z * toB + c.z * toC,
        );
        if (cell >= 0) this.#filled[cell] = 1;
      }
    }
  }

  /** -1 outside the grid. */
  #cell(x: number, y: number, z: number): number {
    const size = this.#size;
    const column = Math.floor((x - this.#corner.x) / CELL_METRES);
    const level = Math.floor((y - this.#corner.y) / CELL_METRES);
    const row = Math.floor((z - this.#corner.z) / CELL_METRES);
    if (column < 0 || level < 0 || row < 0) return -1;
    if (column >= size.x || level >= size.y || row >= size.z) return -1;
    return (row * size.y + level) * size.x + column;
  }
}
