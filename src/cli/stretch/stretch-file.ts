import { noteInput } from '../../base/files/index.ts';
import { type DilationCurve, Stretcher, stretchedFrameCount } from '../../kit/stretch/index.ts';
import {
  encodeFrames,
  sampleFormatFor,
  type WavPlan,
  wavHeader,
  wavTrailer,
} from '../../kit/ta/index.ts';
import { OutputFile, writeStream } from '../writing/index.ts';
import { Limiter } from './limiter.ts';
import { openWavSource } from './wav-source.ts';

const SAMPLES_PER_PART = 1 << 16;

export interface StretchReport {
  readonly sampleRate: number;
  readonly channelCount: number;
  readonly frameCount: number;
  readonly seconds: number;
  /** How far the whole sound was turned down, because the input passes full scale. */
  readonly loweredDecibels: number;
  /** The most that any peak was turned down by, which includes `loweredDecibels`. */
  readonly limitedDecibels: number;
}

export async function stretchFile(
  { input, output, force }: { input: string; output: string; force?: boolean },
  curve: DilationCurve,
  showProgress: (share: number) => void,
): Promise<StretchReport> {
  // Opening a float file reads all of it, so a bad output is refused first.
  noteInput(input);
  const outputFile = new OutputFile(output, { name: 'stretched sound' }, { force });
  const source = openWavSource(input);
  const { layout } = source;
  const { sampleRate, channelCount, speakerMask } = layout;
  const frameCount = stretchedFrameCount(layout.frameCount, sampleRate, curve);
  const sampleFormat = sampleFormatFor(layout);
  const stretcher = new Stretcher({ source, sampleRate, curve });
  const limiter = new Limiter(stretcher.render.bind(stretcher), channelCount, sampleRate);
  const plan = { sampleRate, channelCount, frameCount, sampleFormat, speakerMask };
  await writeStream(outputFile, wavParts(plan, limiter, showProgress));
  return {
    sampleRate,
    channelCount,
    frameCount,
    seconds: frameCount / sampleRate,
    loweredDecibels: 20 * Math.log10(source.overload),
    limitedDecibels: 20 * Math.log10(source.overload / limiter.leastGain),
  };
}

function* wavParts(
  plan: WavPlan,
  limiter: Limiter,
  showProgress: (share: number) => void,
): Generator<Uint8Array> {
  const { channelCount, frameCount, sampleFormat } = plan;
  const { stepFrames } = limiter;
  const partFrames = Math.ceil(SAMPLES_PER_PART / channelCount / stepFrames) * stepFrames;
  const channels = Array.from({ length: channelCount }, () => new Float32Array(partFrames));
  yield wavHeader(plan);
  for (let done = 0; done < frameCount; done += partFrames) {
    showProgress(done / frameCount);
    limiter.fill(channels);
    const part = channels.map((samples) => samples.subarray(0, frameCount - done));
    yield encodeFrames(part, sampleFormat);
  }
  yield wavTrailer(plan);
}
