import { describe, expect, test } from 'vitest';
import { floor, GAS, meshTrack, quad, scene, trackFile } from '../../../../test/support/scenes.ts';
import { buildTrack } from '../../track/index.ts';

const ring = (radius, count) =>
  Array.from({ length: count }, (_, index) => {
    const turn = (2 * Math.PI * index) / count;
    return [radius * (1 - Math.cos(turn)), 0, radius * Math.sin(turn)];
  });

describe('in a bend', () => {
  const track = buildTrack(trackFile(ring(30, 12), { road: { widthMetres: 24 } }));

  function nitroAfter(ticks, input = {}, spec = {}) {
    const { kart, run, place, launch } = scene(track, { entrants: [{ spec }] });
    place(10, -3);
    launch(26);
    run(ticks, (tick) => ({ throttle: 1, steer: tick < 2 ? 1 : 0.1, drift: true, ...input }));
    const { tier } = kart.drift;
    run(1, GAS);
    return [tier, kart.boostTicks.nitro];
  }

  test.each([
    [15, 0, 0],
    [40, 1, 36],
    [85, 2, 81],
    [140, 3, 138],
  ])('a drift of %i ticks is at tier %i and releases %i ticks of nitro', (ticks, ...expected) => {
    expect(nitroAfter(ticks)).toEqual(expected);
  });

  test('the assist gives up the top tier', () => {
    expect(nitroAfter(200, { assist: true })).toEqual([2, 81]);
  });

  test('a kart that turns better charges sooner', () => {
    const tiers = [62, 88].map((turn) => nitroAfter(33, {}, { maxTurnDegreesPerSecond: turn })[0]);
    expect(tiers).toEqual([0, 1]);
  });
});

test('on open ground a drift charges once it has turned a right angle', () => {
  const { kart, run } = scene(meshTrack(floor()));
  run(240, GAS);
  run(55, { throttle: 1, steer: 1, drift: true });
  expect(kart.drift.chargeTicks).toBe(0);
  run(140, { throttle: 1, steer: 1, drift: true });
  expect(kart.drift.tier).toBe(3);
});

describe('snaking', () => {
  const along = (x, zs) => zs.map((z) => [x, 0, z]);
  const zs = Array.from({ length: 11 }, (_, index) => index * 200 - 200);
  const lap = [
    ...along(0, zs.slice(1)),
    [100, 0, 1900],
    ...along(200, zs.toReversed()),
    [100, 0, -300],
    [0, 0, -200],
  ];
  const strip = quad([-10, 0, -20], [-10, 0, 2000], [10, 0, 2000], [10, 0, -20]);

  /** Drifts to each side in turn. It steers into a drift, then out, and changes sides at `swing`. */
  function metresIn40Seconds(track, { intoTicks, swing, restTicks, outSteer } = {}, spec = {}) {
    const { kart, run } = scene(track, { entrants: [{ spec }] });
    let [side, ticks] = [1, -180];
    run(2400, () => {
      const heading = kart.forward.x + kart.position.x / 60;
      if (ticks++ > 0 && heading * side > swing) [side, ticks] = [-side, -restTicks];
      if (ticks <= 0 || !swing) return { throttle: 1, steer: -4 * heading };
      return { throttle: 1, drift: true, steer: ticks <= intoTicks ? side : outSteer * side };
    });
    return kart.position.z;
  }

  const patterns = [2, 10, 25].flatMap((intoTicks) =>
    [0.08, 0.2, 0.35, 0.6].flatMap((swing) =>
      [1, 12].flatMap((restTicks) =>
        [-1, 0].map((outSteer) => ({ intoTicks, swing, restTicks, outSteer })),
      ),
    ),
  );

  test.each([
    ['a road', buildTrack(trackFile(lap, { road: { widthMetres: 20 } })), patterns],
    ['a mesh', meshTrack(strip), patterns],
    [
      'a plain, however wide the swings',
      meshTrack(floor()),
      [0.75, 0.85, 0.95, 0.99].map((swing) => ({ intoTicks: 999, swing, restTicks: 1 })),
    ],
  ])('gains almost nothing on %s', (_, track, tried) => {
    const spec = { maxTurnDegreesPerSecond: 88, turnAccelerationDegreesPerSecondSquared: 660 };
    const straight = metresIn40Seconds(track, {}, spec);
    const best = Math.max(...tried.map((pattern) => metresIn40Seconds(track, pattern, spec)));
    expect(straight).toBeGreaterThan(1000);
    expect(best / straight).toBeLessThan(1.02);
  });
});
