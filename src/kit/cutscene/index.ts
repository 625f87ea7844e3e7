// Cutscenes whose picture follows the audio clock. `parseTimeline` reads one, `CutscenePlayer`
// plays it, and `cameraAt` and its relatives say what to draw.
export { type AudioEngine, type PostOptions, UNAVAILABLE } from './audio-engine.ts';
export type { CutsceneEvent } from './events.ts';
export { CUTSCENE, parseTimeline, type Timeline, type TimelineClip } from './format.ts';
export { GameParameters, type ParameterRange, TIME_DILATION } from './parameters.ts';
export { type CutsceneFrame, CutscenePlayer, type PlayerOptions } from './player.ts';
export { type CutsceneCamera, cameraAt, type Place, propertyAt, subtitlesAt } from './sample.ts';
