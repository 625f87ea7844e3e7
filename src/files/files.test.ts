import { join, resolve, sep } from 'node:path';
import { expect, test } from 'vitest';
import { isInside } from './files.ts';

test('a folder holds itself and what is beneath it, but no neighbour whose name starts alike', () => {
  const folder = resolve('mod');
  expect(isInside(folder, folder)).toBe(true);
  expect(isInside(folder, join(folder, 'models', 'kart.glb'))).toBe(true);
  expect(isInside(resolve(sep), folder)).toBe(true);
  expect(isInside(folder, resolve('mod-old', 'kart.glb'))).toBe(false);
  expect(isInside(folder, resolve('.'))).toBe(false);
});
