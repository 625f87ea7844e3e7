export { chooseVoices, hasOwnCategories, type VoiceSources } from './choose.ts';
export { spellLike } from './names.ts';
export { type AddedLine, type Addition, type AdditionPlan, planAddition } from './plan.ts';
export { findEvent, findSpeaker, findUnit, type Speaker } from './speaker.ts';
export { mergedOver, openVoices, type Voices, type WhirlkartGame } from './voices.ts';
