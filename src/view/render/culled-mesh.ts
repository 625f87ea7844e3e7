import { Box3, BufferAttribute, DynamicDrawUsage, type Material, Mesh, Vector3 } from 'three';
import type { Shape } from './shape.ts';
import { cellKey, type Sight } from './sight.ts';

const CELL_METRES = 72;

interface Cell {
  readonly bounds: Box3;
  readonly indices: Uint32Array;
  shown: boolean;
}

/**
 * A mesh as large as the track, in one draw call. Its triangles are sorted into cells, and its
 * index buffer is refilled whenever the set of visible cells changes.
 */
export class CulledMesh extends Mesh {
  readonly #cells: Cell[];
  readonly #index: BufferAttribute;

  constructor(shape: Shape, material: Material) {
    super(shape.toGeometry(), material);
    const { position } = this.geometry.attributes;
    const { indices } = shape;
    const point = new Vector3();
    const cells = new Map<number, { bounds: Box3; corners: number[] }>();
    for (let first = 0; first < indices.length; first += 3) {
      point.fromBufferAttribute(position, indices[first]);
      const key = cellKey(point.x, point.z, CELL_METRES);
      let cell = cells.get(key);
      if (!cell) {
        cell = { bounds: new Box3(), corners: [] };
        cells.set(key, cell);
      }
      for (let corner = first; corner < first + 3; corner++) {
        cell.corners.push(indices[corner]);
        cell.bounds.expandByPoint(point.fromBufferAttribute(position, indices[corner]));
      }
    }
    this.#cells = [...cells.values()].map(({ bounds, corners }) => ({
      bounds,
      indices: new Uint32Array(corners),
      shown: false,
    }));
    this.#index = new BufferAttribute(new Uint32Array(indices.length), 1);
    this.geometry.setIndex(this.#index.setUsage(DynamicDrawUsage));
    this.frustumCulled = false;
    this.visible = false;
  }

  cull(sight: Sight): void {
    let hasChanged = false;
    for (const cell of this.#cells) {
      const shown = sight.judge(cell.bounds) !== 'hidden';
      hasChanged ||= shown !== cell.shown;
      cell.shown = shown;
    }
    if (!hasChanged) return;
    let count = 0;
    for (const cell of this.#cells) {
      if (!cell.shown) continue;
      this.#index.array.set(cell.indices, count);
      count += cell.indices.length;
    }
    this.geometry.setDrawRange(0, count);
    this.visible = count > 0;
    this.#index.clearUpdateRanges();
    this.#index.addUpdateRange(0, count);
    this.#index.needsUpdate = true;
  }
}
