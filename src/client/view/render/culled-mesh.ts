import { Box3, BufferAttribute, DynamicDrawUsage, type Material, Mesh, Vector3 } from 'three';
import { type Culler, cellKey, classifyCells, type Nearness } from './culler.ts';
import type { Shape } from './shape.ts';

const CELL_METRES = 72;

interface Cell {
  readonly bounds: Box3;
  readonly indices: Uint32Array;
  nearness: Nearness;
}

/**
 * A mesh as large as the track, in one draw call. Its triangles are sorted into cells, and its
 * index buffer is refilled whenever the set of visible cells changes. Near cells come first, and
 * only they cast shadows.
 */
export class CulledMesh extends Mesh {
  /** It is false for small details, which are left out in the distance. */
  showsFar = true;
  readonly #cells: Cell[];
  readonly #index: BufferAttribute;
  #nearCorners = 0;
  #corners = 0;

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
      nearness: 'hidden',
    }));
    this.#index = new BufferAttribute(new Uint32Array(indices.length), 1);
    this.geometry.setIndex(this.#index.setUsage(DynamicDrawUsage));
    this.frustumCulled = false;
    this.visible = false;
  }

  cull(culler: Culler): void {
    if (!classifyCells(culler, this.#cells)) return;
    this.#nearCorners = this.#fill('near', 0);
    this.#corners = this.showsFar ? this.#fill('far', this.#nearCorners) : this.#nearCorners;
    this.geometry.setDrawRange(0, this.#corners);
    this.visible = this.#corners > 0;
    if (!this.visible) return;
    this.#index.clearUpdateRanges();
    this.#index.addUpdateRange(0, this.#corners);
    this.#index.needsUpdate = true;
  }

  override onBeforeShadow(): void {
    this.geometry.setDrawRange(0, this.#nearCorners);
  }

  override onAfterShadow(): void {
    this.geometry.setDrawRange(0, this.#corners);
  }

  /**
   * Writes the indices of the cells of one nearness from `first` on, and returns where they end.
   */
  #fill(nearness: Nearness, first: number): number {
    let next = first;
    for (const cell of this.#cells) {
      if (cell.nearness !== nearness) continue;
      this.#index.array.set(cell.indices, next);
      next += cell.indices.length;
    }
    return next;
  }
}
