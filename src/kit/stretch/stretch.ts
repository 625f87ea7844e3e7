import { DilationCurve, type DilationKey } from './curve.ts';
import { arraySource } from './source.ts';
import { Stretcher } from './stretcher.ts';

/** Stretches a whole sound, by one dilation or along a curve. */
export function stretch(
  channels: readonly Float32Array[],
  sampleRate: number,
  dilation: number | readonly DilationKey[],
): Float32Array[] {
  const keys = typeof dilation === 'number' ? [{ atSeconds: 0, dilation }] : dilation;
  const curve = new DilationCurve(keys);
  if (channels.length === 0) return [];
  const stretcher = new Stretcher({ source: arraySource(channels), sampleRate, curve });
  const sourceFrames = Math.max(...channels.map((samples) => samples.length));
  const frameCount = stretchedFrameCount(sourceFrames, sampleRate, curve);
  const output = channels.map(() => new Float32Array(frameCount));
  stretcher.render(output, frameCount);
  return output;
}

export function stretchedFrameCount(
  sourceFrames: number,
  sampleRate: number,
  curve: DilationCurve,
): number {
  return Math.round(curve.outputSecondsAt(sourceFrames / sampleRate) * sampleRate);
}
