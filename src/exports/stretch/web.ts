// `whirlkart/stretch/web`. Every name here is promised for good.
export {
  type Playback,
  type PlayOptions,
  type StretchClip,
  StretchPlayer,
} from '../../kit/stretch/web/index.ts';
