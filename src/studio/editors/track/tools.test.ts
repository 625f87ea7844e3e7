import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { distance } from '../../../base/math/index.ts';
import { checkTrack } from '../../../game/race/index.ts';
import { buildTrack } from '../../../game/track/index.ts';
import { stationAt } from '../../../game/world/index.ts';
import { reshape } from './shaping.ts';
import { makeTwoSided, TOOLS } from './tools.ts';

const starter = () => JSON.parse(readFileSync('content/starter/tracks/my-track.json', 'utf8'));
const errorsOf = (file) =>
  checkTrack(buildTrack(file)).problems.filter(({ severity }) => severity === 'error');

function place(file, label, metres, leftMetres = -3) {
  const [route] = buildTrack(file).course.routes;
  return TOOLS.find((tool) => tool.label === label).place(file, { route, metres, leftMetres });
}

const MARK_OF_TOOL = {
  'Wall ride': ({ up }) => up.y < 0.1,
  Underside: ({ up }) => up.y < -0.99,
  Flight: ({ flight }) => flight,
};

test.each([90, 300, 560])('a wall, an underside or a flight at %i m can be raced', (metres) => {
  for (const [label, isMarked] of Object.entries(MARK_OF_TOOL)) {
    const file = starter();
    place(file, label, metres);
    const { stations } = buildTrack(file).course.routes[0];
    expect(stations.some(isMarked), label).toBe(true);
    expect(errorsOf(file), label).toEqual([]);
  }
});

test('a branch, a jump and two faces can be raced, and every tool leaves a track that builds', () => {
  const file = starter();
  place(file, 'Branch', 330, 3);
  place(file, 'Jump', 90);
  expect(errorsOf(file)).toEqual([]);
  const twisted = starter();
  makeTwoSided(twisted);
  expect(errorsOf(twisted)).toEqual([]);
  for (const { label } of TOOLS) {
    const each = starter();
    place(each, label, 300);
    expect(each).not.toEqual(starter());
    expect(buildTrack(each).course.lengthMetres).toBeGreaterThan(900);
  }
  expect(() => place(starter(), 'Wall ride', 5)).toThrow(/clear of the start/);
});

test('features stay where they are when an earlier corner moves', () => {
  const file = starter();
  const whereIs = () =>
    stationAt(buildTrack(file).course.routes[0], file.features[2].atMetres).position;
  const before = whereIs();
  reshape(file, (points) => points[2].position.splice(2, 1, 260));
  expect(file.features[2].atMetres).toBeGreaterThan(600);
  expect(distance(before, whereIs())).toBeLessThan(3);
});
