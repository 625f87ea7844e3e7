import { expect, test } from 'vitest';
import { arraySource, DilationCurve, Stretcher } from '../index.ts';
import { ChunkRenderer } from './chunks.ts';
import { CHUNK_FRAMES, OVERLAP_FRAMES } from './messages.ts';

const RATE = 48_000;
const CHUNKS = 4;
const tone = Float32Array.from({ length: RATE }, (_, frame) =>
  Math.cos((2 * Math.PI * 220 * frame) / RATE),
);

function stretcherAt(dilation) {
  const curve = new DilationCurve([{ atSeconds: 0, dilation }]);
  const source = arraySource([tone, tone]);
  return { curve, stretcher: new Stretcher({ source, sampleRate: RATE, curve }) };
}

function addUp(chunks) {
  const sum = new Float32Array(CHUNKS * CHUNK_FRAMES + OVERLAP_FRAMES);
  for (const { index, channels } of chunks)
    for (const [frame, sample] of channels[1].entries())
      sum[index * CHUNK_FRAMES + frame] += sample;
  return sum.subarray(0, CHUNKS * CHUNK_FRAMES);
}

const largest = (samples) => samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);

test("chunks add up to the stretcher's own output, from its first sample", () => {
  const whole = [0, 1].map(() => new Float32Array(CHUNKS * CHUNK_FRAMES));
  stretcherAt(3).stretcher.render(whole, CHUNKS * CHUNK_FRAMES);
  const renderer = new ChunkRenderer(stretcherAt(3).stretcher);
  const sum = addUp([0, 1, 2, 3].map((index) => renderer.render(index)));
  expect(largest(whole[1])).toBeGreaterThan(0.5);
  expect(largest(sum.map((sample, frame) => sample - whole[1][frame]))).toBeLessThan(1e-6);
});

test('chunks that are replaced after a change join the old ones without a click', () => {
  const { curve, stretcher } = stretcherAt(3);
  const renderer = new ChunkRenderer(stretcher);
  const old = [0, 1, 2, 3].map((index) => renderer.render(index));
  curve.set(curve.sourceSecondsAt((2 * CHUNK_FRAMES) / RATE), 0.5);
  renderer.forget();
  const fresh = [2, 3].map((index) => renderer.render(index));
  expect(fresh[1].channels).not.toEqual(old[3].channels);
  const sum = addUp([old[0], old[1], ...fresh]).subarray(CHUNK_FRAMES);
  const steepestOfTone = (2 * Math.PI * 220) / RATE;
  const steps = sum.subarray(1).map((sample, frame) => sample - sum[frame]);
  expect(largest(steps)).toBeLessThan(1.5 * steepestOfTone);
});
