import { expect, test } from 'vitest';
import { findMarkers } from './rivals.ts';

const UP = { x: 0, y: 1, z: 0 };
const CAMERA = {
  position: { x: 0, y: 2.15, z: -6 },
  target: { x: 0, y: 2.15, z: 0 },
  up: UP,
  fieldOfViewDegrees: 90,
};

/** Each rival is metres left, metres ahead, and metres of lead if that differs. */
function markersFor(...rivals) {
  const places = [[0, 0], ...rivals];
  const karts = places.map(([, z, metres = z], index) => ({ index, progress: { metres } }));
  const poses = places.map(([x, z]) => ({ position: { x, y: 0, z }, up: UP }));
  return findMarkers({ karts }, karts[0], poses, CAMERA);
}

test('a rival to the left is marked left of the middle, ahead or behind', () => {
  const { inView, behind } = markersFor([5, 14], [3.5, -10]);
  expect(inView.map(({ right, up }) => [right, up])).toEqual([[expect.closeTo(-0.25), 0]]);
  expect(behind.map(({ right }) => right)).toEqual([-0.35]);
});

test('no marker covers another, or shows a kart on another stretch of road', () => {
  const { inView } = markersFor([0, 30], [0.2, 20], [15, 20, 400]);
  expect(inView.map(({ kart }) => kart.index)).toEqual([2]);
});
