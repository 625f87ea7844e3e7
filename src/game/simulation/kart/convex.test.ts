// A kart that leaves a surface which curves away from it must come back, and not go into orbit.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { GAS, meshTrack, quad, scene } from '../../../../test/support/scenes.ts';
import { vector } from '../../../base/math/index.ts';
import { SPEED_CLASSES } from '../../race/index.ts';
import { buildTrack } from '../../track/index.ts';

/** Drives for some ticks, and returns the longest time in the air, in ticks. */
function longestAirTicks({ kart, run }, ticks, input) {
  let longest = 0;
  run(ticks, input, () => {
    longest = Math.max(longest, kart.airTicks);
    return kart.mode === 'rescue' ? 'stop' : undefined;
  });
  return longest;
}

const releasedEmberLoops = buildTrack(
  JSON.parse(
    readFileSync(new URL('../../../../test/fixtures/ember-loops-1.json', import.meta.url), 'utf8'),
  ),
);

test.each(SPEED_CLASSES)(
  'a kart that is nudged on the tube of Ember Loops stays on: %s',
  (speedClass) => {
    const tries = [];
    for (let metres = 960; metres <= 1100; metres += 14)
      for (const ticks of [30, 45])
        for (const steer of [1, -1]) {
          const world = scene(releasedEmberLoops, { speedClass });
          world.place(metres);
          world.launch(26.8 * world.kart.speedScale);
          const nudge = (tick) => ({
            throttle: 1,
            steer: tick < ticks ? steer : 0,
            drift: tick === 60,
          });
          const airTicks = longestAirTicks(world, 300, nudge);
          tries.push({ metres, ticks, steer, airTicks, rescues: world.kart.rescue.count });
        }
    expect(tries).toHaveLength(44);
    expect(tries.filter(({ airTicks, rescues }) => airTicks > 60 || rescues > 0)).toEqual([]);
  },
);

/** A closed surface from a function of two shares, each from 0 to 1. */
const surface = (rows, columns, at) =>
  Array.from({ length: rows * columns }, (_, index) => {
    const corner = (row, column) =>
      at((Math.floor(index / columns) + row) / rows, ((index % columns) + column) / columns);
    return quad(corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1));
  }).flat();

const pipe = (radius) =>
  surface(1, 32, (long, round) => [
    radius * Math.sin(2 * Math.PI * round),
    radius * (Math.cos(2 * Math.PI * round) - 1),
    1200 * long - 600,
  ]);

const ball = (radius) =>
  surface(32, 64, (long, round) => [
    radius * Math.sin(Math.PI * long) * Math.sin(2 * Math.PI * round),
    radius * (Math.sin(Math.PI * long) * Math.cos(2 * Math.PI * round) - 1),
    -radius * Math.cos(Math.PI * long),
  ]);

test.each([
  ['a pipe of 5 m', pipe(5)],
  ['a pipe of 12 m', pipe(12)],
  ['a ball of 8 m', ball(8)],
  ['a ball of 25 m', ball(25)],
])('on %s in a mesh, a kart lands within a second of a nudge or a hop', (_, positions) => {
  const track = meshTrack(positions, { position: vector() }, { allTerrain: true });
  for (const speedClass of ['normal', 'fast'])
    for (const ticks of [30, 45, 75]) {
      const world = scene(track, { speedClass });
      world.run(180, GAS);
      const input = (tick) => ({
        throttle: 1,
        steer: tick < ticks ? 1 : 0,
        drift: tick % 70 === 69,
      });
      expect(longestAirTicks(world, 400, input)).toBeLessThanOrEqual(60);
      expect(world.kart.rescue.count).toBe(0);
    }
});
