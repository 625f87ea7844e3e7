import { expect, test } from 'vitest';
import { AudibleClock } from './audible-clock.ts';

const LATENCY = 0.036;
const STEP = 0.01;
/** Page time less the audio time that is heard. */
const OFFSET = 5;

/** A healthy context at a time on the page's clock. */
function readingAt(nowSeconds, changes = {}, offset = OFFSET) {
  const pageSeconds = Math.floor(nowSeconds / STEP) * STEP;
  return {
    isRunning: true,
    nowSeconds,
    renderedSeconds: pageSeconds - offset + LATENCY,
    latencySeconds: LATENCY,
    stamp: { audioSeconds: pageSeconds - offset, pageSeconds },
    ...changes,
  };
}

const frames = (from, count) => Array.from({ length: count }, (_, index) => from + index / 144);
const worstError = (clock, times, readingOf, offset = OFFSET) =>
  Math.max(...times.map((now) => Math.abs(clock.read(readingOf(now)) - (now - offset))));

test('moves evenly between the steps of the context, less its latency', () => {
  expect(worstError(new AudibleClock(), frames(10, 100), readingAt)).toBeLessThan(1e-9);
});

test('smooths a noisy stamp', () => {
  const clock = new AudibleClock();
  clock.read(readingAt(10));
  let sign = 1;
  const noisy = (now) => {
    sign = -sign;
    return readingAt(now, {}, OFFSET + sign * 0.0004);
  };
  expect(worstError(clock, frames(10, 100), noisy)).toBeLessThan(0.0001);
});

test.each([
  ['ignores one late stamp', [0, 0.008, 0, 0], [0, 0, 0, 0]],
  ['follows a lost buffer from its second stamp', [0, 0.02, 0.02, 0.02], [0, 0, 0.02, 0.02]],
])('%s', (_, stampDelays, delays) => {
  const clock = new AudibleClock();
  const behind = stampDelays.map((delay, index) => {
    const now = 10.005 + index * 0.03;
    return now - OFFSET - clock.read(readingAt(now, {}, OFFSET + delay));
  });
  expect(behind).toEqual(delays.map((delay) => expect.closeTo(delay, 6)));
});

test.each([
  ['absent', () => undefined],
  ['all zero', () => ({ audioSeconds: 0, pageSeconds: 0 })],
  ['not a number', () => ({ audioSeconds: Number.NaN, pageSeconds: Number.NaN })],
  ['ahead of what is rendered', (now) => ({ audioSeconds: now, pageSeconds: now })],
  ['far behind it', (now) => ({ audioSeconds: 1, pageSeconds: now })],
  ['on another clock', (now) => ({ audioSeconds: now - OFFSET, pageSeconds: now + 1000 })],
])('uses the stated latency when the stamp is %s', (_, stampAt) => {
  const readingOf = (now) => readingAt(now, { stamp: stampAt(now) });
  expect(worstError(new AudibleClock(), frames(10, 100), readingOf)).toBeLessThan(STEP);
});

test.each([0.1, 1.6])('ignores a stamp that is left from before a stop of %s s', (stopSeconds) => {
  const clock = new AudibleClock();
  const before = readingAt(10.005);
  clock.read(before);
  expect(clock.read({ ...before, nowSeconds: 10.006, isRunning: false })).toBeUndefined();
  expect(clock.read({ ...before, nowSeconds: 10.005 + stopSeconds })).toBeCloseTo(5, 6);
  const later = readingAt(10.055 + stopSeconds, {}, OFFSET + stopSeconds);
  expect([clock.read(later), clock.isSettled]).toEqual([expect.closeTo(5.055, 6), true]);
});

test('is unsettled after a stop until a stamp comes, or none is likely to', () => {
  const clock = new AudibleClock();
  clock.read(readingAt(10, { isRunning: false }));
  const settled = [11, 11.1, 11.3].map((now) => {
    clock.read(readingAt(now, { stamp: undefined }));
    return clock.isSettled;
  });
  expect(settled).toEqual([false, false, true]);
});

test('never passes what is rendered, and gives up on a clock that is frozen', () => {
  const clock = new AudibleClock();
  const frozen = readingAt(10.005);
  const heard = [0, 0.2, 0.3, 9].map((since) =>
    clock.read({ ...frozen, nowSeconds: 10.005 + since }),
  );
  expect(heard).toEqual([expect.closeTo(5.005, 6), frozen.renderedSeconds, undefined, undefined]);
  expect(clock.read(readingAt(20))).toBeCloseTo(15, 6);
});

test('does not take a long frame for a frozen clock', () => {
  expect(worstError(new AudibleClock(), [10, 70], readingAt)).toBeLessThan(1e-9);
});
