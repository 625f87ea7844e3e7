// The ground that a maker's props and movers take up, which a theme's own scenery keeps off.
import { Box3, Matrix4 } from 'three';
import { addTo } from '../../../base/math/index.ts';
import { cellKey } from '../render/culler.ts';

const CELL_METRES = 32;
/** A box that covers more cells than this along a side is kept in a list of its own. */
const MOST_CELLS_ACROSS = 8;

const placed = new Box3();

const overlapsFromAbove = (first: Box3, second: Box3): boolean =>
  first.min.x < second.max.x &&
  first.max.x > second.min.x &&
  first.min.z < second.max.z &&
  first.max.z > second.min.z;

function keysUnder({ min, max }: Box3): number[] {
  const keys: number[] = [];
  const edge = (metres: number): number => Math.floor(metres / CELL_METRES) * CELL_METRES;
  for (let x = edge(min.x); x <= max.x; x += CELL_METRES)
    for (let z = edge(min.z); z <= max.z; z += CELL_METRES) keys.push(cellKey(x, z, CELL_METRES));
  return keys;
}

export class Footprints {
  readonly #cells = new Map<number, Box3[]>();
  readonly #large: Box3[] = [];

  add(extent: Box3, matrix: Matrix4): void {
    const box = extent.clone().applyMatrix4(matrix);
    const widest = Math.max(box.max.x - box.min.x, box.max.z - box.min.z);
    if (widest > CELL_METRES * MOST_CELLS_ACROSS) this.#large.push(box);
    else for (const key of keysUnder(box)) addTo(this.#cells, key, box);
  }

  /** Whether a box, once moved by `matrix`, is over or under none of them. */
  isClear(extent: Box3, matrix = new Matrix4()): boolean {
    placed.copy(extent).applyMatrix4(matrix);
    const overlaps = (box: Box3): boolean => overlapsFromAbove(box, placed);
    return (
      !this.#large.some(overlaps) &&
      !keysUnder(placed).some((key) => this.#cells.get(key)?.some(overlaps))
    );
  }
}
