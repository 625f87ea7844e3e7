import {
  Box3,
  BufferAttribute,
  type BufferGeometry,
  DynamicDrawUsage,
  type Material,
  Mesh,
  Vector3,
} from 'three';
import { type Culler, cellKey, classifyCells, type Nearness } from './culler.ts';
import type { DetailedCell, DetailLevel } from './detail.ts';
import { Shape } from './shape.ts';

const CELL_METRES = 72;

export interface TriangleCell extends DetailedCell {
  readonly levels: readonly (DetailLevel & { readonly indices: Uint32Array })[];
}

/** Vertices, and the triangles over them, which are sorted into cells. */
export interface CelledGeometry {
  readonly geometry: BufferGeometry;
  readonly cells: readonly TriangleCell[];
}

function sortIntoCells(shape: Shape): CelledGeometry {
  const geometry = shape.toGeometry();
  const { position } = geometry.attributes;
  const { indices } = shape;
  const point = new Vector3();
  const groups = new Map<number, { bounds: Box3; corners: number[] }>();
  for (let first = 0; first < indices.length; first += 3) {
    point.fromBufferAttribute(position, indices[first]);
    const key = cellKey(point.x, point.z, CELL_METRES);
    let group = groups.get(key);
    if (!group) {
      group = { bounds: new Box3(), corners: [] };
      groups.set(key, group);
    }
    for (let corner = first; corner < first + 3; corner++) {
      group.corners.push(indices[corner]);
      group.bounds.expandByPoint(point.fromBufferAttribute(position, indices[corner]));
    }
  }
  const cells = [...groups.values()].map(
    ({ bounds, corners }): TriangleCell => ({
      bounds,
      levels: [
        { errorMetres: 0, triangles: corners.length / 3, indices: new Uint32Array(corners) },
      ],
      level: 0,
      nearness: 'hidden',
    }),
  );
  return { geometry, cells };
}

/**
 * A mesh as large as the track, in one draw call. Its triangles are sorted into cells, and its
 * index buffer is refilled whenever the visible cells or their levels change. Near cells come
 * first, and only they cast shadows.
 */
export class CulledMesh extends Mesh {
  /** It is false for small details, which are left out in the distance. */
  showsFar = true;
  readonly cells: readonly TriangleCell[];
  readonly #index: BufferAttribute;
  readonly #isSeeThrough: boolean;
  #nearCorners = 0;
  #corners = 0;

  constructor(source: Shape | CelledGeometry, material: Material) {
    const { geometry, cells } = source instanceof Shape ? sortIntoCells(source) : source;
    super(geometry, material);
    this.cells = cells;
    this.#isSeeThrough = material.transparent;
    const triangles = cells.reduce(
      (sum, { levels }) => sum + Math.max(...levels.map((level) => level.triangles)),
      0,
    );
    this.#index = new BufferAttribute(new Uint32Array(triangles * 3), 1);
    this.geometry.setIndex(this.#index.setUsage(DynamicDrawUsage));
    this.frustumCulled = false;
    this.visible = false;
  }

  cull(culler: Culler): void {
    if (!classifyCells(culler, this.cells)) return;
    if (this.#isSeeThrough) {
      // What is behind must be drawn before what is seen through. It casts no shadow.
      this.#corners = this.#fill('near', this.#fill('far', 0));
    } else {
      this.#nearCorners = this.#fill('near', 0);
      this.#corners = this.showsFar ? this.#fill('far', this.#nearCorners) : this.#nearCorners;
    }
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
    for (const cell of this.cells) {
      if (cell.nearness !== nearness) continue;
      const { indices } = cell.levels[cell.level];
      this.#index.array.set(indices, next);
      next += indices.length;
    }
    return next;
  }
}
