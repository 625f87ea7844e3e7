import { expect, test } from 'vitest';
import { builtInTrack, content, oval, scene } from '../../../../test/support/scenes.ts';
import { scale } from '../../../base/math/index.ts';
import { hashRace, SPEED_CLASSES } from '../../race/index.ts';
import { driveBot } from './bot.ts';

const ASSISTED = { throttle: 1, assist: true };

function lap(track, input, options) {
  const world = scene(track, { laps: 1, ...options });
  const seen = { offRoadTicks: 0 };
  world.run(60 * 100, input, () => {
    if (['grass', 'sand'].includes(world.kart.surface)) seen.offRoadTicks++;
    return world.kart.progress.finished ? 'stop' : undefined;
  });
  return { ...seen, finished: world.kart.progress.finished, rescues: world.kart.rescue.count };
}

test.each(content.tracks.map(({ id }) => id))(
  'a driver who only accelerates, or who also leans on one key, stays on %s in every class',
  (id) => {
    for (const speedClass of SPEED_CLASSES)
      for (const steer of [0, 1, -1])
        expect(lap(builtInTrack(id), { ...ASSISTED, steer }, { speedClass })).toMatchObject({
          finished: true,
          rescues: 0,
          offRoadTicks: 0,
        });
  },
);

test.each(content.tracks.map(({ id }) => id))(
  'a driver who aims for a branch of %s gets it',
  (id) => {
    const track = builtInTrack(id);
    for (const { index } of track.course.routes.slice(1)) {
      const { race, kart, run, place, launch } = scene(track, { entrants: [{ skill: 'hard' }] });
      place(track.course.routes[index].lapFromMetres - 40);
      launch(26);
      kart.bot.nextRoute = index;
      run(260, () => ({ ...driveBot(race, kart, track, 'course'), assist: true }));
      expect([kart.location.route, kart.rescue.count]).toEqual([index, 0]);
    }
  },
);

test('it leaves a kart alone in the middle of the road', () => {
  const hashBy = (assist) => {
    const { race, run, place } = scene(oval());
    place(10);
    run(240, (tick) => ({ throttle: 1, steer: 0.3 * Math.cos(tick / 10), assist }));
    run(1, {});
    return hashRace(race);
  };
  expect(hashBy(true)).toBe(hashBy(false));
});

test('it turns round a kart that faces the wrong way', () => {
  const { kart, run, place } = scene(oval());
  place(100);
  scale(kart.forward, kart.forward, -1);
  run(480, ASSISTED);
  expect(kart.progress.metres).toBeGreaterThan(150);
  expect(kart.rescue.count).toBe(0);
});
