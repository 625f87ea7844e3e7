// `whirlkart/cutscene`. Every name here is promised for good.

export { InputError } from '../base/text/index.ts';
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
} from '../kit/cutscene/index.ts';
