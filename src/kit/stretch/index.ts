export { DILATION_RANGE, DilationCurve, type DilationKey } from './curve.ts';
export { arraySource, type SampleSource } from './source.ts';
export { stretch, stretchedFrameCount } from './stretch.ts';
export { Stretcher, type StretcherOptions } from './stretcher.ts';
