// `whirlkart/tutorial`. Every name here is promised for good.
export {
  type Chapter,
  Guide,
  type GuideOptions,
  type GuidePlace,
  type GuideProgress,
  type Lesson,
  LessonGate,
  type LessonOptions,
  type LessonPhase,
  type LessonStep,
  type StepOutcome,
} from '../kit/tutorial/index.ts';
