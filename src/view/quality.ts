import type { Quality } from './frame.ts';

export interface QualitySettings {
  /** Rounder models, highlights and sharper textures. */
  readonly detailed: boolean;
  readonly antialias: boolean;
  readonly shadowMap: boolean;
  readonly maxPixelRatio: number;
  /** The fog is total at this distance, and nothing beyond it is drawn. */
  readonly viewMetres: number;
  /** Small props and detailed trees are drawn within this distance. */
  readonly nearMetres: number;
  /** The most copies of one prop in a cell, which bounds the cost where roads run side by side. */
  readonly propsPerCell: number;
  readonly particleShare: number;
}

export const QUALITIES: Readonly<Record<Quality, QualitySettings>> = {
  low: {
    detailed: false,
    antialias: false,
    shadowMap: false,
    maxPixelRatio: 1,
    viewMetres: 330,
    nearMetres: 45,
    propsPerCell: 4,
    particleShare: 0.6,
  },
  high: {
    detailed: true,
    antialias: true,
    shadowMap: true,
    maxPixelRatio: 2,
    viewMetres: 700,
    nearMetres: 95,
    propsPerCell: 20,
    particleShare: 1,
  },
};
