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
