import { viewOf } from '../source.ts';
import { damaged } from './chunks.ts';
import type { AdpcmCoding } from './layout.ts';

/** How many frames a block of this size holds; 0 if its header does not fit. */
export function adpcmFramesIn(
  codec: AdpcmCoding['codec'],
  bytes: number,
  channelCount: number,
): number {
  if (codec === 'ima-adpcm') {
    const words = Math.floor(bytes / (4 * channelCount));
    return words < 1 ? 0 : 1 + (words - 1) * 8;
  }
  const bodyBytes = bytes - 7 * channelCount;
  return bodyBytes < 0 ? 0 : 2 + Math.floor((bodyBytes * 2) / channelCount);
}

/** Fills `samples` with the start of one channel of a block. */
export function decodeAdpcmBlock(
  coding: AdpcmCoding,
  block: Uint8Array,
  channel: number,
  channelCount: number,
  samples: Float32Array,
): void {
  if (coding.codec === 'ima-adpcm') decodeIma(block, channel, channelCount, samples);
  else decodeMicrosoft(block, channel, channelCount, samples, coding.weights);
}

const clampToShort = (value: number): number => Math.max(-32_768, Math.min(32_767, value));

const IMA_STEPS = [
  7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 60, 66, 73,
  80, 88, 97, 107, 118, 130, 143, 157, 173, 190, 209, 230, 253, 279, 307, 337, 371, 408, 449, 494,
  544, 598, 658, 724, 796, 876, 963, 1060, 1166, 1282, 1411, 1552, 1707, 1878, 2066, 2272, 2499,
  2749, 3024, 3327, 3660, 4026, 4428, 4871, 5358, 5894, 6484, 7132, 7845, 8630, 9493, 10442, 11487,
  12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767,
];
const IMA_STEP_CHANGES = [-1, -1, -1, -1, 2, 4, 6, 8];

/** Channels take turns by four bytes: a first sample and a step, then eight codes at a time. */
function decodeIma(
  block: Uint8Array,
  channel: number,
  channelCount: number,
  samples: Float32Array,
): void {
  let sample = viewOf(block).getInt16(channel * 4, true);
  let stepIndex = block[channel * 4 + 2];
  if (stepIndex >= IMA_STEPS.length) throw damaged('an ADPCM block starts with an unknown step');
  samples[0] = sample / 32_768;
  for (let index = 0; index < samples.length - 1; index++) {
    const word = (1 + (index >> 3)) * channelCount + channel;
    const code = block[word * 4 + ((index >> 1) & 3)] >> ((index & 1) * 4);
    const step = IMA_STEPS[stepIndex];
    let difference = step >> 3;
    if (code & 1) difference += step >> 2;
    if (code & 2) difference += step >> 1;
    if (code & 4) difference += step;
    sample = clampToShort(code & 8 ? sample - difference : sample + difference);
    stepIndex = Math.max(0, Math.min(IMA_STEPS.length - 1, stepIndex + IMA_STEP_CHANGES[code & 7]));
    samples[index + 1] = sample / 32_768;
  }
}

/** In 256ths, by the size of the last code. */
const MICROSOFT_STEP_SCALES = [230, 230, 230, 230, 307, 409, 512, 614, 768];
/** Keeps the products below within 32 bits. */
const MICROSOFT_LARGEST_STEP = 2 ** 21;

/** Channels take turns by field: predictor, step, second sample, first sample, then each code. */
function decodeMicrosoft(
  block: Uint8Array,
  channel: number,
  channelCount: number,
  samples: Float32Array,
  weights: readonly number[],
): void {
  const predictor = block[channel] * 2;
  if (predictor >= weights.length) throw damaged('an ADPCM block starts with an unknown predictor');
  const view = viewOf(block);
  let step = view.getInt16(channelCount + channel * 2, true);
  let last = view.getInt16(channelCount * 3 + channel * 2, true);
  let beforeLast = view.getInt16(channelCount * 5 + channel * 2, true);
  samples[0] = beforeLast / 32_768;
  if (samples.length > 1) samples[1] = last / 32_768;
  for (let frame = 2; frame < samples.length; frame++) {
    const index = (frame - 2) * channelCount + channel;
    const code = (block[channelCount * 7 + (index >> 1)] << (index & 1 ? 28 : 24)) >> 28;
    const predicted = (last * weights[predictor] + beforeLast * weights[predictor + 1]) >> 8;
    beforeLast = last;
    last = clampToShort(predicted + code * step);
    const scaled = (step * MICROSOFT_STEP_SCALES[Math.abs(code)]) >> 8;
    step = Math.max(16, Math.min(MICROSOFT_LARGEST_STEP, scaled));
    samples[frame] = last / 32_768;
  }
}
