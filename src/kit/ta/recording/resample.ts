import libsamplerate from '@alexanderolsen/libsamplerate-js';
import { joined } from './codec.ts';

/** The resampler takes no higher rate, but only the ratio of the two matters to it. */
const MOST_RESAMPLER_HERTZ = 192_000;
/** The resampler keeps back the last few samples of a long sound, so silence is sent after it. */
const FLUSH_SECONDS = 0.1;

export async function resample(
  samples: Float32Array,
  fromHertz: number,
  toHertz: number,
): Promise<Float32Array> {
  const { create, ConverterType } = libsamplerate;
  const scale = Math.ceil(fromHertz / MOST_RESAMPLER_HERTZ);
  const [from, to] = [fromHertz, toHertz].map((hertz) => Math.round(hertz / scale));
  const converterType = ConverterType.SRC_SINC_MEDIUM_QUALITY;
  const resampler = await create(1, from, to, { converterType });
  try {
    const flush = new Float32Array(Math.ceil(fromHertz * FLUSH_SECONDS));
    const length = Math.max(1, Math.round((samples.length * to) / from));
    return resampler.simple(joined([samples, flush])).slice(0, length);
  } finally {
    resampler.destroy();
  }
}
