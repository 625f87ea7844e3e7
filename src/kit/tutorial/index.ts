// Tutorials for any game. A `Guide` tracks a player's way through chapters of steps, and a
// `LessonGate` pauses play until the player does what a lesson asks.
export {
  type Chapter,
  Guide,
  type GuideOptions,
  type GuidePlace,
  type GuideProgress,
  type StepOutcome,
} from './guide.ts';
export {
  type Lesson,
  LessonGate,
  type LessonOptions,
  type LessonPhase,
  type LessonStep,
} from './lesson.ts';
