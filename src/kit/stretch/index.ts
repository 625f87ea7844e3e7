// Changes the speed of sound without changing its pitch. `stretch` does a whole sound, and
// `Stretcher` does a stream. The output is a sum of grains, which are short overlapping windows of
// the source.
export { DILATION_RANGE, DilationCurve, type DilationKey } from './curve.ts';
export { arraySource, type SampleSource } from './source.ts';
export { stretch, stretchedFrameCount } from './stretch.ts';
export { Stretcher, type StretcherOptions } from './stretcher.ts';
