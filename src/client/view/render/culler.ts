import { type Box3, Frustum, Matrix4, type PerspectiveCamera, Vector3 } from 'three';
import type { QualitySettings } from '../quality.ts';

/** Something that is out of view but this close may still throw a shadow into view. */
const SHADOW_REACH_METRES = 24;

export type Nearness = 'hidden' | 'near' | 'far';

/** Decides what the camera can see in this frame, and whether it is near or far. */
export class Culler {
  readonly position = new Vector3();
  readonly #frustum = new Frustum();
  readonly #matrix = new Matrix4();
  readonly #settings: QualitySettings;

  constructor(settings: QualitySettings) {
    this.#settings = settings;
  }

  update(camera: PerspectiveCamera): void {
    this.position.copy(camera.position);
    this.#matrix.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
    this.#frustum.setFromProjectionMatrix(this.#matrix);
  }

  classify(bounds: Box3): Nearness {
    const { viewMetres, nearMetres, shadowMap } = this.#settings;
    const metres = bounds.distanceToPoint(this.position);
    if (metres > viewMetres) return 'hidden';
    if (shadowMap && metres < SHADOW_REACH_METRES) return 'near';
    if (!this.#frustum.intersectsBox(bounds)) return 'hidden';
    return metres < nearMetres ? 'near' : 'far';
  }
}

export interface Cell {
  readonly bounds: Box3;
  nearness: Nearness;
  /** What it holds has changed since it was last classified. */
  isStale?: boolean;
}

/** Updates the `nearness` of each cell, and returns whether what is in view has changed. */
export function classifyCells(culler: Culler, cells: readonly Cell[]): boolean {
  let hasChanged = false;
  for (const cell of cells) {
    const nearness = culler.classify(cell.bounds);
    hasChanged ||= nearness !== cell.nearness || (cell.isStale === true && nearness !== 'hidden');
    cell.isStale = false;
    cell.nearness = nearness;
  }
  return hasChanged;
}

/** Returns a key that is the same for all points in one upright square column of the world. */
export function cellKey(x: number, z: number, cellMetres: number): number {
  return Math.floor(x / cellMetres) * 32768 + Math.floor(z / cellMetres);
}
