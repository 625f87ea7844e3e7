import { expect, test } from 'vitest';
import { cupStandings } from './index.ts';

test('points add up over a cup, and a tie goes to the latest race', () => {
  expect(
    cupStandings([
      [1, 2, 3],
      [2, 1, 3],
    ]),
  ).toEqual([
    { entrant: 1, points: 27, gained: 15 },
    { entrant: 0, points: 27, gained: 12 },
    { entrant: 2, points: 20, gained: 10 },
  ]);
});
