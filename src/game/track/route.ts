import type { GroundSurface, Path } from '../world/index.ts';
import type { Feature } from './format.ts';

/** The main road, which is route 0 and a loop, or a branch that leaves and rejoins it. */
export interface Route extends Path {
  readonly name: string | undefined;
  /** The stretch of the lap that this route covers. The end is past the lap's length if it wraps. */
  readonly lapFromMetres: number;
  readonly lapToMetres: number;
  readonly vergeSurface: GroundSurface;
  readonly features: readonly Feature[];
  /** The distance along the route of each point in the file. */
  readonly pointMetres: readonly number[];
}
