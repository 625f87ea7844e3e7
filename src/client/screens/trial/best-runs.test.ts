import { afterEach, expect, test, vi } from 'vitest';
import { driveRace } from '../../../../test/support/replays.ts';
import { encodeReplay } from '../../../game/replay/index.ts';
import { BestRuns } from './best-runs.ts';

afterEach(() => vi.unstubAllGlobals());

test('a run that could not be stored does not hide a better one from another tab', () => {
  const runs = [1, 2].map((hand) => driveRace({ hand }).replay);
  const [fast, slow] = runs.sort((a, b) => a.finishSeconds[0] - b.finishSeconds[0]);
  const items = new Map();
  const setItem = vi.fn((key, text) => items.set(key, text));
  vi.stubGlobal('localStorage', { getItem: (key) => items.get(key) ?? null, setItem });
  setItem.mockImplementationOnce(() => {
    throw new Error('full');
  });
  const tab = new BestRuns();
  expect(tab.keep(slow, encodeReplay(slow))).toBe(false);
  expect(new BestRuns().keep(fast, encodeReplay(fast))).toBe(true);
  expect(tab.find(slow.plan).finishSeconds[0]).toBeLessThan(slow.finishSeconds[0]);
});
