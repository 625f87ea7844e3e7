import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Ticker } from './ticker.ts';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

function countTicks(ticker) {
  const room = { ticks: 0, tick: () => room.ticks++, flush() {} };
  ticker.add(room);
  return room;
}

test('every room gets 60 ticks a second, and no timer outlives the last', () => {
  const ticker = new Ticker(() => {});
  const rooms = Array.from({ length: 7 }, () => countTicks(ticker));
  vi.advanceTimersByTime(9998);
  expect(rooms.map(({ ticks }) => ticks)).toEqual(Array(7).fill(600));
  for (const room of rooms) ticker.delete(room);
  vi.advanceTimersByTime(20);
  expect(vi.getTimerCount()).toBe(0);
});

test.each([
  [300, 0],
  [2000, 120],
])('a stall of %i ms gives up about %i ticks, and the rest are made up', (stallMs, lost) => {
  const room = countTicks(new Ticker((ticks) => Object.assign(room, { skipped: ticks })));
  vi.advanceTimersByTime(1000);
  const now = performance.now.bind(performance);
  vi.spyOn(performance, 'now').mockImplementation(() => now() + stallMs);
  vi.advanceTimersByTime(1005);
  const { skipped = 0 } = room;
  expect(Math.abs(skipped - lost)).toBeLessThanOrEqual(1);
  expect(room.ticks + skipped).toBe(121 + (stallMs * 60) / 1000);
});
