// The stretcher as a player uses it: in blocks, with seeks, live changes and odd input.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { centsOff, findBursts } from '../bench/stretch/measures.ts';
import { arraySource, DilationCurve, Stretcher, stretch } from '../src/kit/stretch/index.ts';
import { bursts, chord, differenceOf, noise, peakOf, RATE, signal } from './support/signals.ts';

const keysOf = (...pairs) => pairs.map(([atSeconds, dilation]) => ({ atSeconds, dilation }));
const SLOW_MOTION = keysOf([0.5, 10], [0.5771, 1]);
const hiss = noise(2);
const notes = chord([110, 277, 1200], 2);
const busy = bursts([0.3, 0.55, 0.9, 1.5], 2).map(
  (sample, frame) => sample + 0.05 * hiss[frame] + 0.3 * notes[frame],
);

function player(samples, keys = [], source = arraySource([samples])) {
  const curve = new DilationCurve(keys);
  const stretcher = new Stretcher({ source, sampleRate: RATE, curve });
  const play = (frameCount) => {
    const block = new Float32Array(frameCount);
    stretcher.render([block], frameCount);
    return block;
  };
  return { curve, stretcher, play };
}

const joined = (blocks) => Float32Array.from(blocks.flatMap((block) => [...block]));

/** A low note has next to no second difference, and a click has a great one. */
const clickIn = (samples) =>
  peakOf(samples.slice(2).map((sample, at) => sample - 2 * samples[at + 1] + samples[at]));

test('at 1 the output is the source, bit for bit', () => {
  expect(differenceOf(stretch([busy], RATE, 1)[0], busy)).toBe(0);
});

test('so it is before a slow motion, and from a quarter of a second after it', () => {
  const [output] = stretch([busy], RATE, SLOW_MOTION);
  const before = 0.47 * RATE;
  expect(differenceOf(output.subarray(0, before), busy.subarray(0, before))).toBe(0);
  const after = Math.round((2 - 0.5771 - 0.25) * RATE);
  expect(differenceOf(output.slice(-after), busy.slice(-after))).toBe(0);
});

test('the samples are the same whatever the block sizes', () => {
  const keys = keysOf([0.2, 0.25], [0.5, 7], [0.56, 1]);
  const whole = player(busy, keys).play(RATE);
  const sizes = fc.array(fc.integer({ min: 0, max: 3000 }), { minLength: 16, maxLength: 16 });
  const property = fc.property(sizes, (counts) => {
    const { play, stretcher } = player(busy, keys);
    const blocks = counts.map((count) => play(count));
    expect(differenceOf(joined([...blocks, play(RATE - stretcher.outputFrame)]), whole)).toBe(0);
  });
  fc.assert(property, { seed: 1, numRuns: 5 });
});

test('the source is read once, forwards, in whole frames', () => {
  const reads = [];
  const source = { channelCount: 1, read: (start, _, count) => reads.push([start, start + count]) };
  player(busy, keysOf([0.1, 0.25], [0.5, 16], [0.52, 1]), source).play(RATE);
  expect(Number.isInteger(reads[0][0])).toBe(true);
  expect(reads.slice(1).map(([start]) => start)).toEqual(reads.slice(0, -1).map(([, end]) => end));
});

test('what follows a seek does not depend on what came before, and is on time', () => {
  const source = bursts([0.55], 1);
  const [fresh, used] = [player(source, SLOW_MOTION), player(source, SLOW_MOTION)];
  used.play(1.5 * RATE);
  const [first, second] = [fresh, used].map(({ stretcher, play }) => {
    stretcher.seek(0.9 * RATE);
    return play(0.2 * RATE);
  });
  expect(differenceOf(first, second)).toBe(0);
  expect(findBursts(first, RATE, [0.1])[0].seconds).toBeCloseTo(0.1, 3);
  expect(peakOf(first.subarray(0, 240))).toBeCloseTo(0.05, 2);
  expect(used.stretcher.outputFrame).toBe(52_800);
});

test('a seek to where the dilation is 1 gives the source at once', () => {
  const { stretcher, play } = player(busy, keysOf([0, 2], [0.5, 1]));
  stretcher.seek(RATE + 7001);
  expect(differenceOf(play(999), busy.subarray(31_001, 32_000))).toBe(0);
});

test('hours into a sound, pitch and place are as exact as at its start', () => {
  const start = 2 ** 32 + 5;
  const tone = arraySource([chord([440], 2)]);
  const source = { channelCount: 1, read: (frame, ...rest) => tone.read(frame - start, ...rest) };
  const { stretcher, play } = player(undefined, keysOf([0, 4]), source);
  stretcher.seek(4 * start - 9600);
  const output = play(1.5 * RATE);
  expect(Math.abs(output.findIndex((sample) => Math.abs(sample) > 0.1) - 9600)).toBeLessThan(48);
  expect(centsOff(output, RATE, 440)).toBeLessThan(0.1);
});

test('keys set while it plays sound as if they had always been there', () => {
  const { curve, stretcher, play } = player(busy);
  expect(stretcher.lookaheadSeconds).toBeLessThan(0.08);
  const blocks = [16, 0.25, 1, 3, 0.25, 10, 0.5, 1, 2].flatMap((dilation) => {
    const block = play(5121);
    stretcher.setDilation(dilation);
    return [block];
  });
  const live = joined(blocks);
  expect(curve.keys).toHaveLength(9);
  expect(differenceOf(live, player(busy, curve.keys).play(live.length))).toBe(0);
});

test('changes of dilation neither click nor dent a note', () => {
  const keys = keysOf([0.2, 16], [0.22, 0.25], [0.6, 1], [0.9, 3], [0.95, 1], [1, 0.5], [1.2, 1]);
  const output = stretch([chord([220], 1.6)], RATE, keys)[0].slice(4800, -4800);
  expect(clickIn(output)).toBeLessThan(0.001);
  for (let start = 0; start < output.length - 240; start += 240) {
    expect(peakOf(output.subarray(start, start + 240))).toBeCloseTo(0.6, 1);
  }
});

test.each([
  [1, 16],
  [1, 1.1],
  [1, 0.25],
  [8, 1],
])('a key in the past, from %f to %f, jumps without a click', (from, to) => {
  const { curve, play } = player(chord([220], 6), keysOf([0, from]));
  const first = play(RATE).slice(-4800);
  curve.set(0, to);
  const output = joined([first, play(0.4 * RATE)]);
  expect(clickIn(output)).toBeLessThan(0.002);
  expect(peakOf(output.slice(-480))).toBeCloseTo(0.6, 2);
});

test.each([0, 1, 2, 100, 3000])('%i frames stretch to the exact length', (frameCount) => {
  for (const dilation of [0.25, 1, 16]) {
    const [output] = stretch([hiss.subarray(0, frameCount)], RATE, dilation);
    expect(output).toHaveLength(Math.round(frameCount * dilation));
    expect(peakOf(output)).toBeLessThan(1);
    expect(peakOf(output) > 0.01).toBe(output.length > 0);
  }
});

test.each([1, 100, 3000, 4499, 44_100.5, 3_072_000])('a rate of %f gives sound', (rate) => {
  const [output] = stretch([notes.subarray(0, 9000)], rate, 2);
  expect(output).toHaveLength(18_000);
  expect(peakOf(output)).toBeGreaterThan(0.3);
  expect(peakOf(output)).toBeLessThan(1.2);
});

test('silence stays silent, an offset stays an offset, and no channels give none', () => {
  expect(peakOf(stretch([new Float32Array(9000)], RATE, 3)[0])).toBe(0);
  const offset = (seconds) => signal(seconds, () => 0.25);
  const [output] = stretch([offset(0.5)], RATE, 3);
  expect(differenceOf(output.subarray(RATE / 2, RATE), offset(0.5))).toBeLessThan(0.001);
  expect(stretch([], RATE, 3)).toEqual([]);
});

test('what is not a sample is silence, and spoils nothing after it', () => {
  const withAt = (values) => {
    const samples = notes.slice(0, RATE / 2);
    samples.set(values, 5000);
    return stretch([samples], RATE, 2)[0];
  };
  const spoilt = withAt([Number.NaN, Number.NEGATIVE_INFINITY, 3e38]);
  expect(differenceOf(spoilt, withAt([0, 0, 0]))).toBe(0);
});

test('wrong arguments are refused', () => {
  const { stretcher } = player(busy);
  expect(() => stretcher.render([new Float32Array(8)], 9)).toThrow(RangeError);
  expect(() => stretcher.render([], 1)).toThrow(RangeError);
  expect(() => stretcher.seek(0.5)).toThrow(RangeError);
  expect(() => stretcher.setDilation(17)).toThrow(RangeError);
  expect(() => stretch([busy], 0, 2)).toThrow(RangeError);
  expect(() => stretch([busy], RATE, Number.NaN)).toThrow(RangeError);
});
