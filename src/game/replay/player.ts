import type { Pose } from '../../kit/camera/index.ts';
import type { Race, RaceEvent } from '../race/index.ts';

/** A replay that can be shown at any moment. */
export interface ReplayPlayer {
  /** The race at the first whole tick at or after the moment that is shown. */
  readonly race: Race;
  readonly poses: readonly Pose[];
  /** Goes to a tick, which need not be whole. A short step forward returns what happened in it. */
  show(ticks: number): RaceEvent[];
}

/** A longer step is a seek, and what it passes over is not played. */
export const MOST_STEP_TICKS = 120;

/** Says how far the moment shown lies between the previous tick (0) and the race's current tick (1). */
export const tickShareAt = (ticks: number): number => ticks - Math.ceil(ticks) + 1;
