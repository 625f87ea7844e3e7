import type { GroundSurface, Path } from '../world/index.ts';
import type { Feature } from './format.ts';

/** A solid prop that stands on a road. Its sides are measured to the left of the centre line. */
export interface Obstacle {
  readonly atMetres: number;
  readonly halfLengthMetres: number;
  readonly rightMetres: number;
  readonly leftMetres: number;
}

/**
 * The main road, which is route 0 and is closed except on a stage, or a branch that leaves and
 * rejoins it.
 */
export interface Route extends Path {
  readonly name: string | undefined;
  /** The stretch of the lap that this route covers. The end is past the lap's length if it wraps. */
  readonly lapFromMetres: number;
  readonly lapToMetres: number;
  readonly vergeSurface: GroundSurface;
  readonly features: readonly Feature[];
  /** It only marks the way over a level, whose humps nobody has shaped for karts. */
  isOverLevel?: true;
  readonly obstacles: Obstacle[];
  /** The distance along the route of each point in the file. */
  readonly pointMetres: readonly number[];
}
