export { chooseVoices, hasOwnCategories, type VoiceSources } from './choose.ts';
export { type AddedLine, type Addition, type AdditionPlan, planAddition } from './plan.ts';
export { findEvent, findSpeaker, type Speaker, unitNamed } from './speaker.ts';
export { mergedOver, openVoices, type VoiceGame, type Voices } from './voices.ts';
