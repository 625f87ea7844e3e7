import type { Lesson } from '../../../kit/tutorial/index.ts';
import type { DrivingAction } from '../../input/index.ts';

/** `letGo` is held whenever the drift button is not. */
export type SchoolInput = DrivingAction | 'letGo';

export interface SchoolLesson extends Lesson<SchoolInput> {
  readonly id: string;
  /**
   * Where the lesson begins on content/lessons/school.json. Without this, it follows the previous
   * lesson at once.
   */
  readonly atMetres?: number;
  /**
   * The lesson works only at speed and on the road, so the school holds the throttle and puts the
   * kart back if need be.
   */
  readonly needsRunUp?: boolean;
}

export const LESSONS: readonly SchoolLesson[] = [
  { id: 'throttle', inputs: ['accelerate'], holdSeconds: 2.5 },
  { id: 'left', atMetres: 172, inputs: ['left'], holdSeconds: 0.7, needsRunUp: true },
  { id: 'right', atMetres: 373, inputs: ['right'], holdSeconds: 0.7, needsRunUp: true },
  { id: 'drift', atMetres: 613, inputs: ['left', 'drift'], holdSeconds: 0.9, needsRunUp: true },
  { id: 'nitro', inputs: ['letGo'] },
  { id: 'item', atMetres: 889, inputs: ['item'] },
  { id: 'wall', atMetres: 1009, inputs: ['accelerate'], holdSeconds: 4 },
  { id: 'flight', atMetres: 1449, inputs: ['right'], holdSeconds: 0.6, needsRunUp: true },
];

export const END_METRES = 1699;
