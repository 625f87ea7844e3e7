import { Matrix4 } from 'three';
import { expect, test } from 'vitest';
import { createDrawnKart } from '../../../game/play/index.ts';
import { StuntPivot } from './stunt-pivot.ts';

/** How far the kart's matrix is from that of a kart at rest. */
function offset(pivot, state, seconds = 1 / 60) {
  pivot.update({ ...createDrawnKart(), surface: undefined, ...state }, seconds);
  pivot.updateMatrixWorld();
  const { elements } = pivot.mount.matrixWorld;
  return Math.hypot(...new Matrix4().elements.map((value, at) => value - elements[at]));
}

test.each(['roll', 'flip', 'spin', 'whip'])('a %s begins and ends upright', (stunt) => {
  const pivot = new StuntPivot();
  const at = (stuntShare) => offset(pivot, { stunt, stuntShare });
  expect(at(0.5)).toBeGreaterThan(1);
  expect(Math.max(at(0), at(0.999), at(1))).toBeLessThan(0.01);
});

test('a stunt that is cut short is finished quickly in the air, and at once on the ground', () => {
  const pivot = new StuntPivot();
  const halfway = { stunt: 'flip', stuntShare: 0.5 };
  offset(pivot, halfway);
  expect(offset(pivot, {})).toBeGreaterThan(1);
  expect(offset(pivot, {}, 0.1)).toBeCloseTo(0);
  offset(pivot, halfway);
  expect(offset(pivot, { surface: 'road' })).toBeCloseTo(0);
});
