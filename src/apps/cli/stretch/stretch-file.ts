import { statSync } from 'node:fs';
import { onFile, writeParts } from '../../../files/index.ts';
import { type DilationCurve, Stretcher, stretchedFrameCount } from '../../../stretch/index.ts';
import {
  encodeFrames,
  sampleFormatFor,
  type WavPlan,
  wavHeader,
  wavTrailer,
} from '../../../ta/index.ts';
import { InputError } from '../../../text/index.ts';
import { Limiter } from './limiter.ts';
import { openWavSource } from './wav-source.ts';

const SAMPLES_PER_PART = 1 << 16;

export interface StretchReport {
  readonly sampleRate: number;
  readonly channelCount: number;
  readonly frameCount: number;
  readonly seconds: number;
  /** The most that any peak was turned down by. */
  readonly limitedDecibels: number;
}

export async function stretchFile(
  input: string,
  output: string,
  curve: DilationCurve,
  showProgress: (share: number) => void,
): Promise<StretchReport> {
  const source = openWavSource(input);
  checkNotInput(output, input);
  const { layout } = source;
  const { sampleRate, channelCount, speakerMask } = layout;
  const frameCount = stretchedFrameCount(layout.frameCount, sampleRate, curve);
  const sampleFormat = sampleFormatFor(layout);
  const stretcher = new Stretcher({ source, sampleRate, curve });
  const limiter = new Limiter(stretcher.render.bind(stretcher), channelCount, sampleRate);
  const plan = { sampleRate, channelCount, frameCount, sampleFormat, speakerMask };
  await writeParts(output, wavParts(plan, limiter, showProgress));
  const limitedDecibels = 20 * Math.log10(1 / limiter.leastGain);
  return {
    sampleRate,
    channelCount,
    frameCount,
    seconds: frameCount / sampleRate,
    limitedDecibels,
  };
}

function checkNotInput(output: string, input: string): void {
  const [written, read] = [output, input].map((file) =>
    onFile(file, () => statSync(file, { throwIfNoEntry: false, bigint: true })),
  );
  if (written?.isFile() && written.ino === read?.ino && written.dev === read.dev) {
    throw new InputError('this is the input, which would be lost; name another output', {
      file: output,
    });
  }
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
