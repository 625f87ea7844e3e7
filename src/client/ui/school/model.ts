import type { LessonPhase } from '../../../kit/tutorial/index.ts';
import type { DrivingAction } from '../../input/index.ts';

type Input = DrivingAction | 'letGo';

export interface PromptModel {
  readonly id: string;
  readonly inputs: readonly Input[];
  readonly holdSeconds?: number;
  readonly phase: LessonPhase;
  readonly share: number;
  readonly missing: readonly Input[];
  /** The player has let go too soon at least once. */
  readonly wasBroken: boolean;
}

export interface SchoolModel {
  /** The number of the current lesson or, between lessons, of the next. The first is 1. */
  readonly number: number;
  readonly lessons: number;
  readonly prompt: PromptModel | undefined;
  /** The id of a lesson that has just been passed. */
  readonly passed: string | undefined;
  readonly isOver: boolean;
}
