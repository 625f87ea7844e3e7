// The limits of a track file, and the small schemas that its parts share.
import { z } from 'zod';
import { GROUND_SURFACES } from '../world/index.ts';

export const TRACK_LIMITS = {
  bytes: 8_000_000,
  /** This limits the points of the main road, and of each branch separately. */
  points: 20_000,
  features: 2000,
  branches: 32,
  areas: 32,
  minLengthMetres: 150,
  /** This limits the main road and all branches together. */
  maxLengthMetres: 100_000,
  coordinateMetres: 100_000,
  /** This limits single props and those of all rows together. */
  props: 20_000,
  movers: 256,
  /** This limits the different meshes that the level, the props and the movers use. */
  meshes: 128,
  /** This limits the triangles that karts can touch, of the level and of solid props together. */
  solidTriangles: 2_000_000,
} as const;

const coordinate = z
  .number()
  .min(-TRACK_LIMITS.coordinateMetres)
  .max(TRACK_LIMITS.coordinateMetres);
export const position = z.tuple([coordinate, coordinate, coordinate]);
export const distance = z.number().min(0).max(TRACK_LIMITS.maxLengthMetres);
export const leftMetres = z.number().min(-200).max(200).default(0);
export const surface = z.enum(GROUND_SURFACES);
export const label = z.string().trim().min(1).max(80);
export const stretch = { fromMetres: distance, toMetres: distance };

export const direction = position.refine(
  (parts) => parts.some((part) => Math.abs(part) > 1e-6),
  'give a direction, not zero',
);
/** Gravity points straight down, into the road wherever it goes, or in one fixed direction. */
export const gravity = z.union([z.enum(['world', 'surface']), direction]);

export type Triple = z.output<typeof position>;
export type Gravity = z.output<typeof gravity>;
