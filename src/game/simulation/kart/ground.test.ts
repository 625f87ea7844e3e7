import { describe, expect, test } from 'vitest';
import {
  floor,
  GAS,
  meshTrack,
  oval,
  profile,
  quad,
  scene,
} from '../../../../test/support/scenes.ts';
import {
  along,
  createRandom,
  length,
  normalize,
  randomBetween,
  scale,
  set,
  vector,
} from '../../../base/math/index.ts';
import { cloneRace, copyRace, speedMph } from '../../race/index.ts';

/** Drives flat out, and measures the ride once the kart is up to speed. */
function ride(positions, ticks = 420, input = GAS) {
  const world = scene(meshTrack(positions));
  const { kart } = world;
  const heights = [];
  const result = { airTicks: 0, leastMph: Infinity, mostTiltDegrees: 0, mostJoltMetres: 0, world };
  world.run(ticks, input, (tick) => {
    heights.push(kart.position.y);
    if (kart.mode !== 'ground') result.airTicks++;
    if (tick < 180) return;
    result.leastMph = Math.min(result.leastMph, speedMph(kart));
    result.mostTiltDegrees = Math.max(
      result.mostTiltDegrees,
      (Math.acos(kart.up.y) * 180) / Math.PI,
    );
    const jolt = heights[tick] - 2 * heights[tick - 1] + heights[tick - 2];
    result.mostJoltMetres = Math.max(result.mostJoltMetres, Math.abs(jolt));
  });
  return result;
}

describe('adhesion', () => {
  test.each([1, 2, 3, 4, 5])('holds over tiles with %i cm steps and open cracks', (centimetres) => {
    const random = createRandom(centimetres);
    const tiles = [];
    for (let x = -30; x < 30; x += 3) {
      for (let z = -9; z < 240; z += 3) {
        const y = randomBetween(random, 0, 1) < 0.5 ? 0 : centimetres / 100;
        const [right, far] = [x + 2.99, z + 2.99];
        tiles.push(...quad([x, y, z], [x, y, far], [right, y, far], [right, y, z]));
        tiles.push(...quad([x, y, z], [right, y, z], [right, -1, z], [x, -1, z]));
      }
    }
    const result = ride(tiles);
    expect(result.airTicks).toBe(0);
    expect(result.world.eventsOf('wall')).toEqual([]);
    expect(result.leastMph).toBeGreaterThan(59.9);
    // No more than standing with one side on the step would tilt it.
    expect(result.mostTiltDegrees).toBeLessThan(centimetres * 0.55);
    // The suspension passes on well under half of a step.
    expect(result.mostJoltMetres).toBeLessThan((centimetres / 100) * 0.4);
  });

  test.each([0.7, 1, 1.6, 2.3, 4])(
    'holds on a washboard with ridges 10 cm high and %f m apart',
    (metres) => {
      const points = Array.from({ length: 2400 }, (_, index) => {
        const z = index / 10 - 5;
        return [z, 0.05 * Math.sin((2 * Math.PI * z) / metres)];
      });
      const result = ride(profile(points));
      expect(result.airTicks).toBe(0);
      expect(result.leastMph).toBeGreaterThan(59.9);
      expect(result.mostTiltDegrees).toBeLessThan(4);
      expect(result.mostJoltMetres).toBeLessThan(0.035);
    },
  );

  test('circles the side of a bowl without leaving it or slowing', () => {
    const radius = 45;
    const point = (ring, segment) => {
      const [slope, angle] = [(ring / 24) * 1.1, (segment / 64) * 2 * Math.PI];
      const across = radius * Math.sin(slope);
      return [across * Math.cos(angle), radius * (1 - Math.cos(slope)), across * Math.sin(angle)];
    };
    const bowl = Array.from({ length: 24 * 64 }, (_, index) => {
      const [ring, segment] = [Math.floor(index / 64), index % 64];
      return quad(
        point(ring, segment),
        point(ring, segment + 1),
        point(ring + 1, segment + 1),
        point(ring + 1, segment),
      );
    }).flat();
    const result = ride(bowl, 900, { throttle: 1, steer: 1 });
    expect(result.airTicks).toBe(0);
    expect(result.mostTiltDegrees).toBeGreaterThan(35);
    expect(result.leastMph).toBeGreaterThan(55);
    const { position } = result.world.kart;
    expect(Math.hypot(position.x, position.y - radius, position.z)).toBeCloseTo(radius, 0);
  });

  test('climbs 40 degrees from a standstill at its foot', () => {
    const result = ride(
      profile([
        [-10, 0],
        [2, 0],
        [302, 252],
      ]),
    );
    expect(result.airTicks).toBe(0);
    expect(result.leastMph).toBeGreaterThan(59.9);
    expect(result.world.kart.position.y).toBeGreaterThan(90);
  });

  test('holds over a rounded crest, and lets go at a sharp one', () => {
    const hill = Array.from({ length: 200 }, (_, z) => [
      z - 5,
      4 * Math.exp(-(((z - 100) / 22) ** 2)),
    ]);
    expect(ride(profile(hill)).airTicks).toBe(0);
    const kicker = [
      [-5, 0],
      [80, 0],
      [90, 2.5],
      [100, 0],
      [300, 0],
    ];
    expect(ride(profile(kicker)).airTicks).toBeGreaterThan(30);
  });

  test('a ramp throws the kart, and it lands with its speed', () => {
    const world = scene(oval({ features: [{ kind: 'ramp', atMetres: 90 }] }));
    let highest = 0;
    world.run(400, GAS, () => {
      highest = Math.max(highest, world.kart.position.y);
    });
    expect(highest).toBeGreaterThan(2.8);
    expect(world.eventsOf('land')).toHaveLength(1);
    expect(world.eventsOf('wall')).toEqual([]);
    expect(speedMph(world.kart)).toBeCloseTo(60, 0);
  });

  test('a hop leaves the ground and comes back', () => {
    const world = scene(meshTrack(floor()));
    const modes = [];
    world.run(30, { drift: true }, () => void modes.push(world.kart.mode));
    expect(modes.filter((mode) => mode === 'air').length).toBeGreaterThan(10);
    expect(modes.at(-1)).toBe('ground');
  });

  test('works with gravity along any axis', () => {
    const side = quad([0, -300, -300], [0, 300, -300], [0, 300, 300], [0, -300, 300]);
    const world = scene(meshTrack(side, { position: vector(6, 0, 0), up: vector(1, 0, 0) }));
    world.run(300, GAS);
    expect(world.kart.mode).toBe('ground');
    expect(world.kart.position.x).toBeCloseTo(0, 3);
    expect(world.kart.position.y).toBeCloseTo(0, 6);
    expect(speedMph(world.kart)).toBeCloseTo(60, 3);
  });
});

test('10,000 drops at up to 300 m/s onto a sheet with no thickness all end on top of it', () => {
  const random = createRandom(2026);
  const between = (low, high) => randomBetween(random, low, high);
  // Tilted, and made of many triangles, so that drops meet edges and corners too.
  const corner = (x, z) => [x * 8, x * 8 * 0.2, z * 8];
  const sheet = Array.from({ length: 60 * 60 }, (_, index) => {
    const [x, z] = [(index % 60) - 30, Math.floor(index / 60) - 30];
    return quad(corner(x, z), corner(x, z + 1), corner(x + 1, z + 1), corner(x + 1, z));
  }).flat();
  const normal = normalize(vector(), vector(-0.2, 1, 0));
  const world = scene(meshTrack(sheet));
  const { kart, race } = world;
  const start = cloneRace(race);
  const failures = [];
  for (let drop = 0; drop < 10_000; drop++) {
    copyRace(race, start);
    world.events.length = 0;
    const isOntoVertex = drop % 10 === 0;
    const sway = isOntoVertex ? 0 : 1;
    kart.mode = 'air';
    set(kart.position, sway * between(-8, 8), between(4, 12), sway * between(-8, 8));
    normalize(kart.up, vector(between(-1, 1), between(-0.3, 1), 0));
    normalize(kart.velocity, vector(sway * between(-1, 1), -1, sway * between(-1, 1)));
    scale(kart.velocity, kart.velocity, drop % 3 === 0 ? 300 : between(20, 300));
    let lowest = Infinity;
    world.run(120, {}, () => {
      lowest = Math.min(
        lowest,
        along(kart.position, vector(), normal) + 0.9 * along(kart.up, vector(), normal),
      );
      return kart.mode === 'air' ? undefined : 'stop';
    });
    if (lowest <= 0 || kart.mode !== 'ground' || !(length(kart.velocity) < 310))
      failures.push({ drop, lowest, mode: kart.mode });
  }
  expect(failures.slice(0, 5)).toEqual([]);
});
