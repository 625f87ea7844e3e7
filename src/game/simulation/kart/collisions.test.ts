import { describe, expect, test } from 'vitest';
import {
  floor,
  GAS,
  meshTrack,
  oval,
  quad,
  scene,
  wallAt,
} from '../../../../test/support/scenes.ts';
import { distance, length, normalize, set, vector } from '../../../base/math/index.ts';
import { BODY, speedMph } from '../../race/index.ts';
import { hitWall } from './wall.ts';

const TOP_METRES_PER_SECOND = 26.8;

/** Meets a wall at z = 6, at an angle to it. */
function atWall(degrees, metresPerSecond) {
  const radians = (degrees * Math.PI) / 180;
  const forward = vector(degrees === 90 ? 0 : Math.cos(radians), 0, Math.sin(radians));
  const world = scene(meshTrack([...floor(), ...wallAt(6)], { forward }));
  world.launch(metresPerSecond);
  return world;
}

describe('walls', () => {
  test.each([
    [5, 0.95],
    [15, 0.85],
    [30, 0.68],
  ])('a graze at %i degrees keeps %f of the speed', (degrees, share) => {
    const world = atWall(degrees, TOP_METRES_PER_SECOND);
    let least = Infinity;
    world.run(240, GAS, () => {
      least = Math.min(least, length(world.kart.velocity));
    });
    expect(world.eventsOf('wall')).toHaveLength(1);
    expect(least / TOP_METRES_PER_SECOND).toBeGreaterThan(share);
    expect(least).toBeLessThan(TOP_METRES_PER_SECOND);
    expect(world.kart.forward.x).toBeGreaterThan(0.99);
  });

  test('a head-on hit has bounced by the end of the tick in which it touches', () => {
    const world = atWall(90, TOP_METRES_PER_SECOND);
    world.run(60, GAS, () => (world.eventsOf('wall').length > 0 ? 'stop' : undefined));
    expect(world.kart.velocity.z).toBeCloseTo(-0.35 * TOP_METRES_PER_SECOND, 0);
  });

  test.each([10, 35, 60, 80, 90])(
    'a kart at full boost, at %i degrees, neither passes nor sticks',
    (degrees) => {
      const world = atWall(degrees, 38.5);
      let furthest = 0;
      world.run(300, GAS, (tick) => {
        if (tick < 120) world.kart.boostTicks.item = 60;
        furthest = Math.max(furthest, world.kart.position.z);
      });
      expect(furthest).toBeLessThan(6 - BODY.radiusMetres + 0.05);
      expect(speedMph(world.kart)).toBeGreaterThan(45);
      expect(world.kart.mode).toBe('ground');
      expect(world.eventsOf('rescue')).toEqual([]);
    },
  );

  test('a wall stops a kart at 300 m/s', () => {
    const world = atWall(90, 300);
    world.run(5, GAS);
    expect(world.kart.position.z).toBeLessThan(5.4);
  });

  test('steering into a wall does not stop the kart, and is slower than the open road', () => {
    const world = atWall(10, TOP_METRES_PER_SECOND);
    world.run(300, { throttle: 1, steer: -1 });
    expect(speedMph(world.kart)).toBeGreaterThan(25);
    expect(speedMph(world.kart)).toBeLessThan(50);
  });

  test('a kart driven into a sharp corner stays inside it, and gets out or is rescued', () => {
    const side = (x) => quad([x, -1, 0], [x, 4, 0], [0, 4, 40], [0, -1, 40]);
    const world = scene(meshTrack([...floor(), ...side(8), ...side(-8)]));
    let furthest = 0;
    let nearestAfter = Infinity;
    world.run(600, GAS, (tick) => {
      furthest = Math.max(furthest, world.kart.position.z);
      if (tick > 200) nearestAfter = Math.min(nearestAfter, world.kart.position.z);
    });
    expect(furthest).toBeLessThan(38);
    expect(nearestAfter).toBeLessThan(20);
  });
});

describe('kart against kart', () => {
  function duel(firstKilograms, secondKilograms) {
    const entrants = [firstKilograms, secondKilograms].map((weightKilograms) => ({
      spec: { weightKilograms },
    }));
    const world = scene(meshTrack(floor()), { entrants });
    const [first, second] = world.race.karts;
    set(second.position, 0, 0, 6);
    set(second.forward, 0, 0, -1);
    world.launch(15, first);
    world.launch(15, second);
    world.run(60, {}, () => (world.eventsOf('bump').length > 0 ? 'stop' : undefined));
    return [first.velocity.z, second.velocity.z];
  }

  test('equal weights bounce equally', () => {
    const [first, second] = duel(160, 160);
    expect(first).toBeLessThan(-5);
    expect(second).toBeCloseTo(-first, 6);
  });

  test('the heavier carries on and the lighter is thrown back', () => {
    const [heavy, light] = duel(300, 100);
    expect(heavy).toBeGreaterThan(0);
    expect(light).toBeGreaterThan(14);
  });

  test('two karts in the very same place come apart', () => {
    const world = scene(meshTrack(floor()), { entrants: [{}, {}] });
    const [first, second] = world.race.karts;
    set(second.position, 0, 0, 0);
    world.run(10, {});
    expect(distance(first.position, second.position)).toBeGreaterThan(1.39);
  });

  test('twelve karts driven into one spot by a wall stay on the road and apart, then all finish', () => {
    const entrants = Array.from({ length: 12 }, (_, index) => ({
      spec: { weightKilograms: 90 + index * 18 },
    }));
    const world = scene(oval(), { entrants, laps: 1 });
    const { karts } = world.race;
    const spot = vector(13, 0, 60);
    for (const kart of karts) {
      const radians = (kart.index / 11) * Math.PI;
      world.place(60 + 16 * Math.cos(radians), 10 - 18 * Math.sin(radians), kart);
      normalize(kart.forward, vector(spot.x - kart.position.x, 0, spot.z - kart.position.z));
      world.launch(35, kart);
    }
    let [nearest, widest, fastest, highest] = [Infinity, 0, 0, 0];
    world.run(90, GAS, () => {
      for (const kart of karts) {
        widest = Math.max(widest, Math.abs(kart.location.leftMetres));
        fastest = Math.max(fastest, length(kart.velocity));
        highest = Math.max(highest, Math.abs(kart.position.y));
        for (const other of karts.slice(0, kart.index))
          nearest = Math.min(nearest, distance(kart.position, other.position));
      }
    });
    expect(world.eventsOf('bump').length).toBeGreaterThanOrEqual(12);
    expect(nearest).toBeGreaterThan(BODY.radiusMetres);
    expect(widest).toBeLessThan(12 - BODY.radiusMetres + 0.05);
    expect(fastest).toBeLessThan(45);
    expect(highest).toBeLessThan(0.1);
    world.run(60 * 70, undefined);
    expect(world.race.phase).toBe('finished');
    expect(world.eventsOf('rescue')).toEqual([]);
  });
});

test('a kart that falls straight down a wall keeps a real speed', () => {
  const track = meshTrack(floor());
  const { race, kart } = scene(track);
  kart.velocity.y = -5;
  hitWall(race, kart, track, { x: 1, y: 1e-17, z: 0 });
  expect(kart.velocity).toEqual({ x: 0, y: -5, z: 0 });
});
