import { expect, test } from 'vitest';
import { vector } from '../../../base/math/index.ts';
import { metresToFit, perspectiveOf } from './orbit.ts';

test.each([
  [550, 700],
  [700, 700],
  [1200, 300],
])('a square just fits a view of %i by %i', (width, height) => {
  const metres = metresToFit(400, 0.75, [width, height]);
  const orbit = { target: vector(), metres, aroundRadians: Math.PI, upRadians: 0.75 };
  const { toScreen } = perspectiveOf(orbit, [width, height]);
  const margins = [-200, 200]
    .flatMap((x) => [toScreen(vector(x, 0, -200)), toScreen(vector(x, 0, 200))])
    .flatMap(([x, y]) => [x, width - x, y, height - y]);
  expect(Math.min(...margins)).toBeCloseTo(0);
});
