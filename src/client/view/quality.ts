import type { Quality } from './frame.ts';

export interface QualitySettings {
  /** Gives rounder models, light that is worked out for each pixel, and sharper textures. */
  readonly detailed: boolean;
  /**
   * Samples for each pixel. With 0, the picture goes straight to the canvas, with no post passes.
   */
  readonly samples: number;
  readonly blooms: boolean;
  readonly shadowMap: boolean;
  /** The width of the shadow map, and of the ground that it covers. */
  readonly shadowTexels: number;
  readonly shadowMetres: number;
  readonly maxPixelRatio: number;
  /** The fog is total at this distance, and nothing beyond it is drawn. */
  readonly viewMetres: number;
  /** Small props and detailed trees are drawn within this distance. */
  readonly nearMetres: number;
  /** The most copies of one prop in a cell, which bounds the cost where roads run side by side. */
  readonly propsPerCell: number;
  readonly particleShare: number;
  /** A level or a prop is simplified for as long as its error looks smaller than this. */
  readonly errorRadians: number;
  /** The triangles of every pass for a level and its props, and for props beside a drawn road. */
  readonly levelTriangles: number;
  readonly propTriangles: number;
  /** A level's textures are shrunk to this width, and to this many pixels in all. */
  readonly texturePixelsAcross: number;
  readonly texturePixels: number;
}

export const QUALITIES: Readonly<Record<Quality, QualitySettings>> = {
  low: {
    detailed: false,
    samples: 0,
    blooms: false,
    shadowMap: false,
    shadowTexels: 0,
    shadowMetres: 0,
    maxPixelRatio: 1,
    viewMetres: 330,
    nearMetres: 45,
    propsPerCell: 4,
    particleShare: 0.6,
    errorRadians: 0.003,
    levelTriangles: 55_000,
    propTriangles: 18_000,
    texturePixelsAcross: 1024,
    texturePixels: 2 ** 23,
  },
  medium: {
    detailed: true,
    samples: 4,
    blooms: false,
    shadowMap: true,
    shadowTexels: 2048,
    shadowMetres: 95,
    maxPixelRatio: 1.25,
    viewMetres: 480,
    nearMetres: 65,
    propsPerCell: 10,
    particleShare: 0.8,
    errorRadians: 0.0015,
    levelTriangles: 180_000,
    propTriangles: 100_000,
    texturePixelsAcross: 2048,
    texturePixels: 2 ** 24,
  },
  high: {
    detailed: true,
    samples: 4,
    blooms: true,
    shadowMap: true,
    shadowTexels: 3072,
    shadowMetres: 125,
    maxPixelRatio: 2,
    viewMetres: 700,
    nearMetres: 95,
    propsPerCell: 20,
    particleShare: 1,
    errorRadians: 0.001,
    levelTriangles: 260_000,
    propTriangles: 150_000,
    texturePixelsAcross: 2048,
    texturePixels: 2 ** 25,
  },
};
