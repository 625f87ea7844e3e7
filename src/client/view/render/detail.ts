// Shares a budget of triangles between everything that a track's maker has brought or placed.
import type { QualitySettings } from '../quality.ts';
import type { Cell, Culler } from './culler.ts';

/** Over budget, the error that is allowed grows by this factor until the picture fits. */
const COARSENING = 1.3;
/** It stops here, since a solid thing that is in plain view must not vanish. */
const MOST_ERROR_RADIANS = 0.06;

export interface DetailLevel {
  /** How far it may be from the true surface. */
  readonly errorMetres: number;
  readonly triangles: number;
}

export interface DetailedCell extends Cell {
  /** These go from the finest to the coarsest, which may have no triangles. */
  readonly levels: readonly DetailLevel[];
  level: number;
}

function levelWithin({ levels }: DetailedCell, errorMetres: number): number {
  let level = 0;
  while (level + 1 < levels.length && levels[level + 1].errorMetres <= errorMetres) level++;
  return level;
}

export class DetailBudget {
  readonly #cells: readonly DetailedCell[];
  readonly #triangles: number;
  readonly #settings: QualitySettings;
  readonly #metres: Float32Array;
  /** How many passes draw each cell. */
  readonly #passes: Uint8Array;

  constructor(cells: readonly DetailedCell[], triangles: number, settings: QualitySettings) {
    this.#cells = cells;
    this.#triangles = triangles;
    this.#settings = settings;
    this.#metres = new Float32Array(cells.length);
    this.#passes = new Uint8Array(cells.length);
  }

  /** Sets the level of each cell in view, so that every error looks equally small from the camera. */
  fit(culler: Culler): void {
    const cells = this.#cells;
    const nearPasses = this.#settings.shadowMap ? 2 : 1;
    for (let index = 0; index < cells.length; index++) {
      const nearness = culler.classify(cells[index].bounds);
      this.#passes[index] = nearness === 'near' ? nearPasses : Number(nearness === 'far');
      this.#metres[index] = cells[index].bounds.distanceToPoint(culler.position);
    }
    let radians = this.#settings.errorRadians;
    while (radians < MOST_ERROR_RADIANS && this.#costAt(radians) > this.#triangles)
      radians *= COARSENING;
    for (let index = 0; index < cells.length; index++) {
      if (this.#passes[index] === 0) continue;
      const cell = cells[index];
      const level = levelWithin(cell, radians * this.#metres[index]);
      cell.isStale ||= level !== cell.level;
      cell.level = level;
    }
  }

  #costAt(radians: number): number {
    let triangles = 0;
    for (let index = 0; index < this.#cells.length; index++) {
      if (this.#passes[index] === 0) continue;
      const cell = this.#cells[index];
      const level = levelWithin(cell, radians * this.#metres[index]);
      triangles += this.#passes[index] * cell.levels[level].triangles;
    }
    return triangles;
  }
}
