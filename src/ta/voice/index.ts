export { chooseVoices, type VoiceSources } from './choose.ts';
export { type AddedLine, type Addition, type AdditionPlan, planAddition } from './plan.ts';
export { findEvent, findSpeaker, hasSpeaker, type Speaker } from './speaker.ts';
export { mergedOver, openVoices, type VoiceGame, type Voices } from './voices.ts';
