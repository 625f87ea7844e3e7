import { describe, expect, test } from 'vitest';
import { measureBalance } from '../bench/balance.ts';
import { createKeyDriver } from '../bench/people.ts';
import { meanLapSeconds, measureReliability, measureTricks } from '../bench/tracks.ts';
import { along, cross, distance, moveTowards, sumOf, vector } from '../src/base/math/index.ts';
import { entrantOf, findTrack, racerOf } from '../src/game/content/index.ts';
import {
  checkTrack,
  createRace,
  finishSeconds,
  hasFound,
  runBots,
  SKILLS,
  SPEED_CLASSES,
} from '../src/game/race/index.ts';
import { driveBot } from '../src/game/simulation/index.ts';
import { buildTrack, mirrorTrack } from '../src/game/track/index.ts';
import { createFrame, frameAt } from '../src/game/world/index.ts';
import { builtInTrack, content, scene } from './support/scenes.ts';

describe.each(content.tracks.map(({ id }) => id))('%s', (id) => {
  const track = builtInTrack(id);
  const [main, ...branches] = track.course.routes;

  test('is a full track that passes its check', () => {
    expect(track.course.lengthMetres).toBeGreaterThan(900);
    expect(track.course.lengthMetres).toBeLessThan(1800);
    const heights = main.stations.map(({ position }) => position.y);
    expect(Math.max(...heights) - Math.min(...heights)).toBeGreaterThan(12);
    expect(new Set(main.stations.map(({ section }) => section)).size).toBeGreaterThanOrEqual(4);
    expect(branches.length + track.course.areas.length).toBeGreaterThanOrEqual(2);
    expect(
      branches.some(
        (branch) => branch.lengthMetres < branch.lapToMetres - branch.lapFromMetres - 20,
      ),
    ).toBe(true);
    expect(track.world.zones.filter(({ kind }) => kind === 'find')).toHaveLength(3);
    expect(checkTrack(track).problems).toEqual([]);
  });

  test('its risky line saves over half a second a lap', () => {
    const lapSecondsBy = (route) => {
      const { kart, run } = scene(track, { entrants: [{ skill: 'hard' }], laps: 2 });
      run(60 * 130, undefined, () => {
        kart.bot.nextRoute = route;
        return kart.progress.finished ? 'stop' : undefined;
      });
      return finishSeconds(kart) / 2;
    };
    expect(lapSecondsBy(1)).toBeLessThan(lapSecondsBy(0) - 0.5);
  });

  test.each(
    track.world.zones.filter(({ kind }) => kind === 'find').map((find) => [find.name, find]),
  )('%s can be reached', (_, find) => {
    const route = track.course.routes[find.onRoad.route];
    // A bot brings the kart near, and then it drives straight at the find.
    const isReachedFrom = (metres) => {
      const { kart, run } = scene(track, { drift: false });
      const { location } = kart;
      run(60 * 70, undefined, () => {
        kart.bot.nextRoute = find.onRoad.route;
        const isNear =
          location.route === find.onRoad.route &&
          location.metres > find.onRoad.metres - metres &&
          kart.progress.metres > 0;
        return isNear ? 'stop' : undefined;
      });
      const approach = () => {
        const aheadMetres = Math.min(find.onRoad.metres, location.metres + 18);
        const leftMetres = moveTowards(location.leftMetres, find.onRoad.leftMetres, 12);
        const { position } =
          distance(kart.position, find.position) < 30
            ? find
            : frameAt(createFrame(), route, aheadMetres, leftMetres);
        const aside = along(position, kart.position, cross(vector(), kart.up, kart.forward));
        return {
          throttle: 1,
          steer: kart.mode === 'flight' ? find.onRoad.leftMetres - location.leftMetres : aside / 3,
        };
      };
      run(300, approach, () => (hasFound(kart, find) ? 'stop' : undefined));
      return hasFound(kart, find);
    };
    expect([40, 60, 90].some(isReachedFrom)).toBe(true);
  });

  test('a full grid with items finishes with hardly a rescue', () => {
    const result = measureReliability(content, track, 2);
    expect(result).toMatchObject({ unfinished: 0, repeatedRescues: 0 });
    expect(result.rescues).toBeLessThanOrEqual(result.kartLaps / 20);
  });

  test.each(SPEED_CLASSES)(
    'its jumps and flights work in the %s class, mirrored too',
    (speedClass) => {
      const mirrored = buildTrack(mirrorTrack(findTrack(content, id)));
      // The slowest and the fastest kart, each with the most and the least careful of the bots.
      const entrants = ['thimble', 'meteor'].flatMap((kart) =>
        ['easy', 'expert'].map((skill) => entrantOf(racerOf(content, kart, 'juniper'), skill)),
      );
      for (const side of [track, mirrored]) {
        const { karts } = runBots(createRace(side, { entrants, laps: 1, speedClass }), side);
        expect(karts.map(({ progress, rescue }) => [progress.finished, rescue.count])).toEqual(
          entrants.map(() => [true, 0]),
        );
      }
    },
  );

  test('skill and drifting both pay', () => {
    const [easy, normal, hard, expert] = SKILLS.map((skill) =>
      meanLapSeconds(content, track, skill),
    );
    expect(expert).toBeLessThan(hard * 0.97);
    expect(hard).toBeLessThan(normal);
    expect(normal).toBeLessThan(easy);
    expect(hard).toBeLessThan(meanLapSeconds(content, track, 'hard', { drift: false }) * 0.97);
  });

  test('someone with on/off keys and 200 ms reactions earns nitro on most drifts', () => {
    const { kart, run, eventsOf } = scene(track, { laps: 2 });
    const decide = createKeyDriver(track);
    let [side, tier, earned] = [0, 0, 0];
    run(
      60 * 150,
      () => decide(kart),
      () => {
        if (side !== 0 && kart.drift.side === 0 && tier > 0 && kart.boostTicks.nitro > 0) earned++;
        ({ side, tier } = kart.drift);
        return kart.progress.finished ? 'stop' : undefined;
      },
    );
    const drifts = eventsOf('drift').filter((event) => event.tier === 0).length;
    expect(kart.progress.finished).toBe(true);
    expect(drifts).toBeGreaterThanOrEqual(8);
    expect(earned / drifts).toBeGreaterThan(0.7);
  });
});

test.each(['clover-hills', 'dune-drop', 'neon-walls'])(
  'on %s, no press for a trick drops a kart into a gap',
  (id) => {
    const track = builtInTrack(id);
    const ramps = track.course.routes[0].features.filter(({ kind }) => kind === 'ramp');
    const falls = [];
    for (const { atMetres } of ramps)
      for (const speedClass of SPEED_CLASSES)
        for (let pressMetres = atMetres - 16; pressMetres < atMetres + 12; pressMetres += 2) {
          const { race, kart, run, place, launch } = scene(track, { speedClass });
          place(atMetres - 45);
          launch(26 * kart.speedScale);
          const input = () => ({
            ...driveBot(race, kart, track, 'course'),
            throttle: 1,
            drift: kart.location.metres > pressMetres,
          });
          run(400, input, () =>
            kart.mode === 'ground' && kart.location.metres > atMetres + 20 ? 'stop' : undefined,
          );
          if (kart.rescue.count > 0) falls.push({ speedClass, pressMetres });
        }
    expect(falls).toEqual([]);
  },
);

test('someone with on/off keys and 200 ms reactions lands most tricks', () => {
  const results = content.tracks.map(({ id }) => measureTricks(builtInTrack(id)));
  const [jumps, tricks] = ['jumps', 'tricks'].map((key) => sumOf(results, (result) => result[key]));
  expect(jumps).toBeGreaterThanOrEqual(15);
  expect(tricks / jumps).toBeGreaterThan(0.7);
});

test('each body is best somewhere, and no kart is always near the top or far behind', () => {
  const tracks = content.tracks.map(({ id }) => builtInTrack(id));
  const balance = measureBalance(content, tracks, [1, 2, 3]);
  expect(balance.bodiesThatWin).toBe(5);
  expect(balance.mostTopThreeTracks).toBeLessThanOrEqual(tracks.length / 2);
  expect(balance.mostBehindPercent).toBeLessThan(3);
}, 120_000);

test('the tracks have six different themes', () => {
  expect(new Set(content.tracks.map(({ theme }) => theme)).size).toBe(6);
});

test.each([
  ['karts', 20],
  ['drivers', 10],
])('none of the %s is at least as good as another in every way', (kind, count) => {
  const figures = content[kind].map((entry) =>
    Object.values(entry).filter((value) => typeof value === 'number'),
  );
  const outclassed = content[kind].filter((_, index) =>
    figures.some(
      (other, otherIndex) =>
        otherIndex !== index && other.every((value, figure) => value >= figures[index][figure]),
    ),
  );
  expect([figures.length, outclassed.map(({ id }) => id)]).toEqual([count, []]);
});
