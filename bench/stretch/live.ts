// Our stretcher as an AudioWorklet calls it.
import { getHeapStatistics } from 'node:v8';
import { arraySource, DilationCurve, Stretcher } from '../../src/kit/stretch/index.ts';
import { RATE } from '../../test/support/signals.ts';
import { busyStereo } from './inputs.ts';
import { BLOCK_FRAMES } from './peers.ts';

const BLOCK_COUNT = 750;
const ROUNDS = 7;

/** A block does the same work in each round, so its least time is that of an idle machine. */
export function measureLive(dilation: number): object {
  const curve = new DilationCurve([{ atSeconds: 0, dilation }]);
  const stretcher = new Stretcher({ source: arraySource(busyStereo(9)), sampleRate: RATE, curve });
  const block = [new Float32Array(BLOCK_FRAMES), new Float32Array(BLOCK_FRAMES)];
  const blockMs = new Float64Array(BLOCK_COUNT).fill(Number.POSITIVE_INFINITY);
  const bytesIn = (blockCount: number): number => {
    const before = getHeapStatistics().used_heap_size;
    stretcher.seek(RATE / 8);
    for (let index = 0; index < blockCount; index++) stretcher.render(block, BLOCK_FRAMES);
    return getHeapStatistics().used_heap_size - before;
  };
  const bytes: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    stretcher.seek(RATE / 8);
    for (let index = 0; index < BLOCK_COUNT; index++) {
      const start = performance.now();
      stretcher.render(block, BLOCK_FRAMES);
      blockMs[index] = Math.min(blockMs[index], performance.now() - start);
    }
    bytes.push(bytesIn(BLOCK_COUNT) - bytesIn(0));
  }
  return {
    worstBlockMs: Math.max(...blockMs.subarray(1)),
    blockAfterSeekMs: blockMs[0],
    bytesPerBlock: bytes.sort((first, second) => first - second)[ROUNDS >> 1] / BLOCK_COUNT,
  };
}
