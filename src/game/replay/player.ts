import type { Pose } from '../../kit/camera/index.ts';
import type { Race, RaceEvent } from '../race/index.ts';

/** A replay that can be shown at any moment. */
export interface ReplayPlayer {
  /** As it is at the first whole tick from the moment shown. */
  readonly race: Race;
  readonly poses: readonly Pose[];
  /** Goes to a tick, which need not be whole. A short step forward returns what happened in it. */
  show(ticks: number): RaceEvent[];
}

/** A longer step is a seek, and what it passes over is not played. */
export const MOST_STEP_TICKS = 120;

/** How far the poses are from the tick before the race's (0) to the race's (1). */
export const tickShareAt = (ticks: number): number => ticks - Math.ceil(ticks) + 1;
