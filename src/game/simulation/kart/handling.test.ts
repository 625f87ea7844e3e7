import { describe, expect, test } from 'vitest';
import { floor, GAS, meshTrack, oval, scene } from '../../../../test/support/scenes.ts';
import { clone, cross, distance, dot, vector } from '../../../base/math/index.ts';
import { COUNTDOWN_TICKS, createRace, hashRace, speedMph, stepRace } from '../../race/index.ts';
import { startBoost } from './boost.ts';

const plain = meshTrack(floor());
const degrees = (radians) => (radians * 180) / Math.PI;

function atSpeed(options) {
  const world = scene(plain, options);
  world.run(240, GAS);
  return world;
}

describe('engine power', () => {
  test("1 accelerates by the kart's own figure, up to its own top speed", () => {
    const world = scene(plain, {
      entrants: [{ spec: { accelerationMetresPerSecondSquared: 8, topSpeedMph: 50 } }],
    });
    world.run(60, GAS);
    expect(world.speed()).toBeCloseTo(8, 6);
    world.run(240, GAS);
    expect(speedMph(world.kart)).toBeCloseTo(50, 6);
  });

  test('0 holds the kart in the countdown', () => {
    const race = createRace(plain, { entrants: [{}] });
    for (let tick = 0; tick < COUNTDOWN_TICKS; tick++)
      stepRace(race, [{ throttle: 1, steer: 1, drift: true }], plain);
    expect(distance(race.karts[0].position, vector())).toBeLessThan(1e-9);
    expect(race.karts[0].forward.z).toBe(1);
  });

  test('0 stops and holds a frozen kart, until it thaws', () => {
    const world = atSpeed();
    world.kart.frozenTicks = 90;
    world.run(20, GAS);
    const stoppedAt = clone(world.kart.position);
    world.run(60, GAS);
    expect(distance(world.kart.position, stoppedAt)).toBeLessThan(1e-9);
    world.run(60, GAS);
    expect(world.speed()).toBeGreaterThan(5);
  });

  test.each([
    [true, -9],
    [false, 0],
  ])('-1 brakes and, with reverse %s, settles at %i m/s', (reverse, settled) => {
    const world = atSpeed({ reverse });
    world.run(58, { throttle: -1 });
    expect(world.speed()).toBeCloseTo(0, 0);
    world.run(120, { throttle: -1 });
    expect(world.speed()).toBeCloseTo(settled, 6);
  });

  test('letting go coasts to a stop', () => {
    const world = atSpeed();
    world.run(60, {});
    expect(world.speed()).toBeCloseTo(21.8, 1);
    world.run(300, {});
    expect(world.speed()).toBe(0);
  });

  test('speed above the top speed decays smoothly', () => {
    const world = scene(plain);
    world.launch(40);
    const speeds = [40];
    world.run(240, GAS, () => void speeds.push(world.speed()));
    const drops = speeds.slice(1).map((speed, index) => speeds[index] - speed);
    expect(Math.min(...drops)).toBeGreaterThan(0);
    expect(Math.max(...drops)).toBeLessThan(0.5);
    expect(speedMph(world.kart)).toBeCloseTo(60, 1);
  });

  test('grass slows a kart', () => {
    const world = scene(oval({ road: { surface: 'grass' } }));
    world.run(240, GAS);
    expect(speedMph(world.kart)).toBeCloseTo(36, 3);
  });
});

describe('steering', () => {
  test.each([
    [1, 90],
    [-1, -90],
    [0.5, 45],
  ])('power %f turns left at %i degrees a second', (steer, expected) => {
    const spec = { maxTurnDegreesPerSecond: 90, turnAccelerationDegreesPerSecondSquared: 300 };
    const world = atSpeed({ entrants: [{ spec }] });
    world.run(6, { throttle: 1, steer });
    expect(degrees(world.kart.turnRadiansPerSecond)).toBeCloseTo(30 * Math.sign(steer), 6);
    world.run(30, { throttle: 1, steer });
    expect(degrees(world.kart.turnRadiansPerSecond)).toBeCloseTo(expected, 0);
    // Facing +z with +y up, left is +x.
    expect(Math.sign(world.kart.position.x)).toBe(Math.sign(steer));
  });

  test('input that is out of range or not a number is brought into range', () => {
    const [wild, tame] = [atSpeed(), atSpeed()];
    wild.run(30, { throttle: 7, steer: Infinity });
    wild.run(30, { throttle: NaN, steer: NaN });
    tame.run(30, { throttle: 1, steer: 1 });
    tame.run(30, {});
    expect(hashRace(wild.race)).toBe(hashRace(tame.race));
  });
});

describe('drift', () => {
  test.each([1, -1])('the button and direction %i slide the kart away from the turn', (steer) => {
    const { kart, run } = atSpeed();
    run(60, { throttle: 1, steer, drift: true });
    expect(kart.drift.side).toBe(steer);
    const outward = -steer * dot(kart.velocity, cross(vector(), kart.up, kart.forward));
    expect(outward).toBeGreaterThan(8);
    expect(speedMph(kart)).toBeCloseTo(60, 0);
  });

  test('steering against a drift widens it but keeps its side', () => {
    const { kart, run } = atSpeed();
    run(10, { throttle: 1, steer: 1, drift: true });
    run(60, { throttle: 1, steer: -1, drift: true });
    expect(kart.drift.side).toBe(1);
    expect(degrees(kart.turnRadiansPerSecond)).toBeCloseTo(11.5, 0);
  });

  test('it needs a direction, speed and the rule', () => {
    const cases = [
      [atSpeed(), 0],
      [scene(plain), 1],
      [atSpeed({ drift: false }), 1],
    ];
    for (const [world, steer] of cases) {
      world.run(20, { throttle: 1, steer, drift: true });
      expect(world.kart.drift.side).toBe(0);
    }
  });
});

describe('boosts', () => {
  test.each([
    ['pad', 82, 45],
    ['item', 86, 55],
    ['nitro', 77, 32],
  ])('%s reaches %i MPH at %i m/s²', (kind, mph, acceleration) => {
    const world = atSpeed();
    const before = world.speed();
    startBoost(world.race, world.kart, kind, 60);
    world.run(6, GAS);
    expect(world.speed() - before).toBeCloseTo(acceleration / 10, 6);
    world.run(40, GAS);
    expect(speedMph(world.kart)).toBeCloseTo(mph, 6);
    world.run(300, GAS);
    expect(speedMph(world.kart)).toBeCloseTo(60, 1);
  });

  test('of two kinds the stronger acts, then the longer; one kind keeps the longer time', () => {
    const { race, kart, run } = atSpeed();
    startBoost(race, kart, 'pad', 40);
    startBoost(race, kart, 'nitro', 240);
    startBoost(race, kart, 'nitro', 30);
    expect(kart.boostTicks.nitro).toBe(240);
    run(35, GAS);
    expect(speedMph(kart)).toBeCloseTo(82, 6);
    run(195, GAS);
    expect(speedMph(kart)).toBeCloseTo(77, 1);
  });

  test.each([
    [0, 1],
    [2.8, 1],
    [3.1, 0],
  ])('a kart %f m beside a pad gets %i boosts from its trigger box', (leftMetres, count) => {
    const world = scene(oval({ features: [{ kind: 'pad', atMetres: 40 }] }));
    world.place(20, leftMetres);
    world.run(180, GAS);
    expect(world.eventsOf('boost')).toHaveLength(count);
  });
});
