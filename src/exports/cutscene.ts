// `whirlkart/cutscene`. Every name here is promised for good.
export {
  type AudioEngine,
  type CutsceneCamera,
  type CutsceneEvent,
  type CutsceneFrame,
  CutscenePlayer,
  cameraAt,
  GameParameters,
  type ParameterRange,
  type Place,
  type PlayerOptions,
  type PostOptions,
  parseTimeline,
  propertyAt,
  subtitlesAt,
  TIME_DILATION,
  type Timeline,
} from '../cutscene/index.ts';
export { InputError } from '../text/index.ts';
