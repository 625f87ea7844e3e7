export { chooseVoices, hasOwnCategories, type VoiceSources } from './choose.ts';
export { spellLike } from './names.ts';
export {
  type AddedLine,
  type Addition,
  type AdditionPlan,
  checkCaption,
  planAddition,
} from './plan.ts';
export { findEvent, findSpeaker, findUnit, type Speaker, unitNamed } from './speaker.ts';
export { openVoices, type Voices, type WhirlkartGame } from './voices.ts';
