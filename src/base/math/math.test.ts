import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  atan2,
  cos,
  createRandom,
  dot,
  nextRandom,
  rotate,
  shuffled,
  sin,
  turnTowards,
  vector,
  wrap,
  wrapSigned,
} from './index.ts';

const settings = { seed: 1, numRuns: 3000 };
const upTo = (most) => fc.integer({ min: -1e9, max: 1e9 }).map((value) => (value / 1e9) * most);

test("sine and cosine agree with the engine's", () => {
  const property = fc.property(upTo(200), (radians) => {
    expect(Math.abs(sin(radians) - Math.sin(radians))).toBeLessThan(1e-11);
    expect(Math.abs(cos(radians) - Math.cos(radians))).toBeLessThan(1e-11);
  });
  fc.assert(property, settings);
});

test("atan2 agrees with the engine's in every quadrant", () => {
  const property = fc.property(upTo(5), upTo(5), (y, x) => {
    expect(Math.abs(atan2(y, x) - Math.atan2(y, x))).toBeLessThan(1e-10);
  });
  fc.assert(property, settings);
  expect(atan2(-0, -1)).toBe(atan2(0, -1));
});

test('wrapping handles negative values', () => {
  expect([wrap(-1, 10), wrap(25, 10), wrapSigned(9, 10), wrapSigned(-9, 10)]).toEqual([
    9, 5, -1, 1,
  ]);
});

test('a positive turn about up takes forward to the left', () => {
  expect(rotate(vector(), vector(0, 0, 1), vector(0, 1, 0), Math.PI / 2).x).toBeCloseTo(1, 9);
});

test('turning towards the exact opposite makes progress', () => {
  const up = vector(0, 1, 0);
  expect(dot(turnTowards(vector(), up, vector(0, -1, 0), 0.5), up)).toBeCloseTo(Math.cos(0.5), 9);
});

test('random numbers are even, and a shuffle keeps every item', () => {
  const random = createRandom(0);
  const counts = new Array(10).fill(0);
  for (let draw = 0; draw < 20_000; draw++) counts[Math.floor(nextRandom(random) * 10)]++;
  for (const count of counts) expect(Math.abs(count - 2000)).toBeLessThan(150);
  const items = shuffled(random, [1, 2, 3, 4, 5, 6]);
  expect(items).not.toEqual([1, 2, 3, 4, 5, 6]);
  expect(items.toSorted()).toEqual([1, 2, 3, 4, 5, 6]);
});
