import { expect, test } from 'vitest';
import { QualityGovernor } from './quality-governor.ts';

/** The qualities that a machine goes through in a minute, given its milliseconds a frame. */
function qualitiesOn(millisecondsAt) {
  const governor = new QualityGovernor();
  const seen = [governor.quality];
  for (let frame = 0, seconds = 0; seconds < 60; frame++) {
    const frameSeconds = millisecondsAt(governor.quality, frame) / 1000;
    seconds += frameSeconds;
    governor.observe(frameSeconds);
    if (governor.quality !== seen.at(-1)) seen.push(governor.quality);
  }
  return seen;
}

test.each([
  ['a fast machine', { high: 16.7 }, ['high']],
  ['a middling one', { high: 27, medium: 16.7 }, ['high', 'medium']],
  ['a slow one', { high: 33.3, medium: 33.3, low: 16.7 }, ['high', 'medium', 'low']],
  ['a software renderer', { high: 400, low: 90 }, ['high', 'low']],
  [
    'a phone held to 30 frames a second',
    { high: 45, medium: 33.3, low: 33.3 },
    ['high', 'medium', 'low', 'medium'],
  ],
])('%s settles', (_, milliseconds, expected) => {
  expect(qualitiesOn((quality) => milliseconds[quality])).toEqual(expected);
});

test('loading stalls and hidden tabs cost no quality', () => {
  expect(qualitiesOn((_, frame) => (frame % 200 === 0 ? 5000 : 16.7))).toEqual(['high']);
});
