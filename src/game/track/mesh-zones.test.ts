import { expect, test } from 'vitest';
import { content, floor, GAS, meshTrack, oval, quad, scene } from '../../../test/support/scenes.ts';
import { vector } from '../../base/math/index.ts';
import { createRaceInMode, speedMph } from '../race/index.ts';

const at = (z, y = 0) => vector(0, y, z);
const withZones = (zones, ground = floor()) => meshTrack(ground, {}, { zones });

test('a mesh and a spline give the same kind of world, and only the spline has a course', () => {
  const [mesh, spline] = [withZones([]), oval()];
  expect(Object.keys(mesh.world)).toEqual(Object.keys(spline.world));
  expect([mesh.course, spline.course.usualLaps]).toEqual([undefined, 3]);
  expect(() => createRaceInMode(mesh, { mode: 'race', options: {} }, { entrants: [{}] })).toThrow(
    'has no course',
  );
});

test('a pad, a box and a find work on a mesh, and one beside the way is missed', () => {
  const track = withZones([
    { kind: 'pad', position: at(20) },
    { kind: 'box', position: at(60) },
    { kind: 'find', name: 'Shell', position: at(90) },
    { kind: 'find', name: 'Aside', position: vector(8, 0, 90) },
  ]);
  const { kart, run, eventsOf } = scene(track, { items: content.items });
  run(360, GAS);
  expect(eventsOf('boost')[0].kind).toBe('pad');
  expect(kart.gear.item).toBeGreaterThanOrEqual(0);
  expect([eventsOf('find').map(({ name }) => name), kart.progress.score]).toEqual([['Shell'], 1]);
});

test('gravity is a zone’s while a kart is in it, and the world’s again afterwards', () => {
  const ceiling = quad([-50, 6, 0], [50, 6, 0], [50, 6, 400], [-50, 6, 400]);
  const zone = {
    kind: 'gravity',
    position: at(120),
    size: vector(100, 7, 160),
    down: vector(0, 2, 0),
  };
  const { kart, run } = scene(withZones([zone], [...floor(), ...ceiling]));
  run(900, GAS, () => kart.position.z > 170 && 'stop');
  expect([kart.gravity.y, kart.mode]).toEqual([1, 'ground']);
  expect(kart.position.y).toBeCloseTo(6, 1);
  run(300, GAS);
  expect([kart.gravity.y, kart.mode, kart.rescue.count]).toEqual([-1, 'ground', 0]);
});

test('a flight carries a kart over a gap to a higher ledge, with no leap as it begins', () => {
  const ledge = (from, to, y) => quad([-60, y, from], [-60, y, to], [60, y, to], [60, y, from]);
  const flight = {
    kind: 'flight',
    position: at(40),
    path: [vector(10, 12, 100), vector(20, 20, 170), vector(20, 20, 200)],
  };
  const { kart, run, eventsOf } = scene(
    withZones([flight], [...ledge(-20, 50, 0), ...ledge(180, 600, 20)]),
  );
  let [lastZ, longestStep] = [0, 0];
  run(800, GAS, () => {
    longestStep = Math.max(longestStep, kart.position.z - lastZ);
    lastZ = kart.position.z;
  });
  expect([eventsOf('takeOff').length, eventsOf('touchDown').length]).toEqual([1, 1]);
  expect([kart.mode, kart.rescue.count]).toEqual(['ground', 0]);
  expect(kart.position.y).toBeCloseTo(20, 1);
  expect(speedMph(kart)).toBeGreaterThan(50);
  expect(longestStep).toBeLessThan(0.6);
});

test.each([
  [{ kind: 'pads', position: at(0) }, 'kind'],
  [{ kind: 'pad', position: at(Number.NaN) }, 'zones[0].position.z'],
  [{ kind: 'gravity', position: at(0), size: vector(1, 1, 1), down: vector() }, 'zones[0].down'],
  [{ kind: 'flight', position: at(0), path: [at(0)] }, 'zones[0]'],
])('the zone %j is refused', (zone, cause) => {
  expect(() => withZones([zone])).toThrow(cause);
});
