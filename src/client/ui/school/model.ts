import type { LessonPhase } from '../../../kit/tutorial/index.ts';
import type { DrivingAction } from '../../input/index.ts';
import type { Move } from '../../profile/index.ts';

export interface PromptModel {
  readonly id: string;
  readonly inputs: readonly DrivingAction[];
  readonly holdSeconds?: number;
  readonly isRelease?: boolean;
  readonly keeps?: DrivingAction;
  readonly isUnaided?: boolean;
  readonly proof?: { readonly move: Move };
  readonly phase: LessonPhase;
  readonly share: number;
  readonly missing: readonly DrivingAction[];
  /** The player has let go too soon at least once. */
  readonly wasBroken: boolean;
}

export interface SchoolModel {
  /** The move that is being taught. The first lessons have none. */
  readonly move: Move | undefined;
  /** The number of the current lesson or, between lessons, of the next. The first is 1. */
  readonly number: number;
  readonly lessons: number;
  readonly prompt: PromptModel | undefined;
  /** The id of a lesson that has just been passed. */
  readonly passed: string | undefined;
  /** The move has not come off, and its lesson is about to begin again. */
  readonly isMissed: boolean;
  readonly isOver: boolean;
}
