import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DilationCurve } from './curve.ts';

const key = (atSeconds, dilation) => ({ atSeconds, dilation });

test('each dilation holds until the next key, and is 1 before the first', () => {
  const curve = new DilationCurve([key(2, 0.5), key(1, 10)]);
  expect([-1, 0.5, 1, 1.9, 2, 9].map((at) => curve.dilationAt(at))).toEqual([
    1, 1, 10, 10, 0.5, 0.5,
  ]);
  expect([-1, 1, 1.5, 2, 4].map((at) => curve.outputSecondsAt(at))).toEqual([-1, 1, 6, 11, 12]);
  expect([-1, 1, 6, 11, 12].map((at) => curve.sourceSecondsAt(at))).toEqual([-1, 1, 1.5, 2, 4]);
});

test('set inserts or replaces one key, and moves the output after it', () => {
  const curve = new DilationCurve([key(0, 2), key(2, 4)]);
  curve.set(1, 8);
  curve.set(0, 0.5);
  expect(curve.keys).toEqual([key(0, 0.5), key(1, 8), key(2, 4)]);
  expect(curve.outputSecondsAt(3)).toBe(12.5);
});

test.each([
  [0, 0.24],
  [0, 16.1],
  [0, Number.NaN],
  [0, '2'],
  [-1, 2],
  [Number.NaN, 2],
  [Number.POSITIVE_INFINITY, 2],
])('a key at %s of %s is refused, and changes nothing', (atSeconds, dilation) => {
  const curve = new DilationCurve([key(1, 2)]);
  expect(() => curve.set(atSeconds, dilation)).toThrow(RangeError);
  expect(() => new DilationCurve([key(atSeconds, dilation)])).toThrow(RangeError);
  expect(curve.keys).toEqual([key(1, 2)]);
});

test('the two maps undo each other, whatever order the keys were set in', () => {
  const between = (min, max) => fc.double({ min, max, noNaN: true });
  const keys = fc.array(fc.record({ atSeconds: between(0, 100), dilation: between(0.25, 16) }));
  const property = fc.property(keys, between(-5, 120), (given, seconds) => {
    const curve = new DilationCurve();
    for (const { atSeconds, dilation } of given) curve.set(atSeconds, dilation);
    const outputSeconds = curve.outputSecondsAt(seconds);
    expect(outputSeconds).toBe(new DilationCurve(given).outputSecondsAt(seconds));
    expect(curve.sourceSecondsAt(outputSeconds)).toBeCloseTo(seconds, 9);
  });
  fc.assert(property, { seed: 1 });
});
