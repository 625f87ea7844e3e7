// `whirlkart/cutscene/web`. Every name here is promised for good.
export {
  CutsceneAudio,
  type CutsceneAudioOptions,
  QaPanel,
  type QaPanelOptions,
} from '../../kit/cutscene/web/index.ts';
