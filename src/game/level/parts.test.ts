import { expect, test } from 'vitest';
import { bakeLevel, block, ellipse, ribbon } from '../../../test/support/levels.ts';
import { narrowedRoad } from './parts.ts';

test.each([
  ['Track', 'Terrain', ['Track']],
  ['Track', 'Kerb', ['Palette']],
  ['Loop', 'Terrain', ['Palette']],
])('a palette that paints %s and %s stands for %j', async (first, second, road) => {
  const { mesh } = await bakeLevel([
    { name: first, material: 'Palette', triangles: ribbon(ellipse()) },
    { name: second, material: 'Palette', triangles: block([0, -2, 0], [300, 1, 300]) },
    { name: 'Shed', material: 'Wood', triangles: block([0, 0, 0], [4, 4, 4]) },
  ]);
  expect(narrowedRoad(mesh, ['Palette'])).toEqual(road);
  expect(narrowedRoad(mesh, ['Wood'])).toEqual(['Wood']);
});
