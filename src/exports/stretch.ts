// `whirlkart/stretch`. Every name here is promised for good.
export {
  DILATION_RANGE,
  DilationCurve,
  type DilationKey,
  type SampleSource,
  Stretcher,
  type StretcherOptions,
  stretch,
} from '../kit/stretch/index.ts';
