// Stages, arenas and courses over levels, as karts meet them.
import { describe, expect, test } from 'vitest';
import {
  bakeLevel,
  block,
  eight,
  field,
  PLAIN_LEVEL,
  roadAlong,
} from '../../../test/support/levels.ts';
import { GAS, scene, trackFile } from '../../../test/support/scenes.ts';
import { copy, distance, set, vector } from '../../base/math/index.ts';
import { importLevel } from '../level/index.ts';
import { driveBot } from '../simulation/index.ts';
import { buildTrack, mirrorTrack } from '../track/index.ts';
import { checkTrack, createRace, createRaceInMode, runBots, stepRace } from './index.ts';

async function levelTrack(entries, options) {
  const baked = await bakeLevel(entries);
  const { file } = importLevel(baked, { id: 'level', name: 'Level', ...options });
  const meshes = { get: () => baked.mesh };
  return { file, meshes, track: buildTrack(file, meshes) };
}

describe('a stage', () => {
  const points = [
    [0, 0, 0],
    [0, 0, 150],
    [60, 5, 250],
    [120, 5, 150],
    [120, 0, 0],
    [40, 0, -40],
  ];
  const track = buildTrack(trackFile(points, { kind: 'stage' }));

  test('is driven once, and karts stop between its finish and its end', () => {
    const race = runBots(createRace(track, { entrants: Array(12).fill({}), laps: 3 }), track);
    for (let tick = 0; tick < 900; tick++) stepRace(race, [], track);
    for (const { progress, rescue, velocity } of race.karts) {
      expect([progress.lapsDone, rescue.count]).toEqual([1, 0]);
      expect(progress.metres).toBeGreaterThan(track.course.finishMetres);
      expect(distance(velocity, vector())).toBeLessThan(1);
    }
  });

  test('has a wall behind the grid, and cannot be won backwards', () => {
    const play = scene(track);
    play.run(600, { throttle: -1 });
    expect(play.kart.position.z).toBeGreaterThan(0);
    expect(play.kart.progress.finished).toBe(false);
  });

  test('may have a branch, which passes its check', () => {
    const branches = [
      {
        fromMetres: 70,
        toMetres: 470,
        points: [{ position: [30, 0, 130] }, { position: [90, 0, 130] }],
      },
    ];
    expect(checkTrack(buildTrack(trackFile(points, { kind: 'stage', branches }))).problems).toEqual(
      [],
    );
  });
});

describe('an arena', () => {
  const outline = [
    [-60, 0, -60],
    [60, 0, -60],
    [60, 0, 60],
    [-60, 0, 60],
  ];
  /** A long wall, with a way round one end, stands between the two spawns. */
  const wall = Array.from({ length: 12 }, (_, index) => ({
    model: 'block',
    position: [-56 + 8 * index, 0, 0],
    scale: 2,
  }));
  const spawns = [{ position: [-40, 0, -30] }, { position: [-40, 0, 30] }];
  const file = trackFile([], {
    kind: 'arena',
    areas: [{ outline, surface: 'road' }],
    spawns,
    props: wall,
    zones: [{ kind: 'box', position: [-40, 0, 45] }],
  });
  const track = buildTrack(file);

  test('has no lap race', () => {
    expect(() =>
      createRaceInMode(track, { mode: 'race', options: {} }, { entrants: [{}] }),
    ).toThrow(/has no course/);
  });

  test('a bot finds its way round a wall to a goal', () => {
    const play = scene(track);
    const goal = vector(-40, 0, 30);
    play.run(
      1200,
      () => driveBot(play.race, play.kart, track, goal),
      () => distance(play.kart.position, goal) < 3 && 'stop',
    );
    expect(distance(play.kart.position, goal)).toBeLessThan(3);
    expect(play.eventsOf('wall')).toEqual([]);
  });

  test('passes its check, which finds a box that is walled off', () => {
    expect(checkTrack(track)).toEqual({ ok: true, lengthMetres: 0, problems: [] });
    const closed = [...wall, ...[40, 48, 56].map((x) => ({ ...wall[0], position: [x, 0, 0] }))];
    const { problems } = checkTrack(buildTrack({ ...file, props: closed }));
    expect(problems.map(({ message }) => message).join()).toMatch(
      /no way from the first spawn to the box at \[-40, 1, 45\]/,
    );
  });

  test('on a level is fenced, and a kart that gets out is put on the nearest spawn', async () => {
    const built = await levelTrack(
      [
        field(2000),
        { name: 'House', triangles: block([0, 0, 0], [20, 8, 20]) },
        { name: 'Shed', triangles: block([70, 0, 50], [8, 4, 8]) },
      ],
      { kind: 'arena' },
    );
    const { bounds, spawns: all } = built.track.world;
    expect(bounds.max.x - bounds.min.x).toBeLessThan(150);
    const play = scene(built.track);
    play.run(600, GAS);
    expect(play.kart.rescue.count).toBe(0);
    set(play.kart.position, bounds.max.x + 5, 0, 0);
    play.run(100, {});
    expect(play.eventsOf('rescue').length).toBe(1);
    expect(
      Math.min(...all.map(({ position }) => distance(position, play.kart.position))),
    ).toBeLessThan(8);
  });
});

describe('on a level', () => {
  const road = { road: ['Blacktop'] };
  /** Puts the kart on the course, and then moves it in a straight line as if it drove there. */
  function cutAcross(track, fromMetres, toMetres) {
    const play = scene(track);
    play.place(toMetres);
    const to = { ...play.kart.position };
    play.place(fromMetres);
    const from = { ...play.kart.position };
    play.run(300, {}, (tick) => {
      if (play.kart.mode === 'rescue') return 'stop';
      const share = Math.min(1, tick / 280);
      copy(
        play.kart.position,
        vector(from.x + (to.x - from.x) * share, 0, from.z + (to.z - from.z) * share),
      );
    });
    return play;
  }

  test('a kart may cut a corner over the grass, but not leave out a loop', async () => {
    const { track } = await levelTrack([field(), roadAlong(eight(0))], road);
    const { stations } = track.course.routes[0];
    const [first, second] = [0, 1].map(
      (half) =>
        stations.filter(({ position }) => Math.hypot(position.x, position.z) < 1.5).at(-half)
          .metres,
    );
    const corner = cutAcross(track, first + 60, first + 150);
    expect(corner.eventsOf('rescue')).toEqual([]);
    expect(corner.kart.progress.metres).toBeCloseTo(first + 150, 0);
    expect(cutAcross(track, first - 25, second + 25).eventsOf('rescue')[0].reason).toBe('shortcut');
  });

  test('a kart that wanders far off is brought back, unless it is roaming', async () => {
    const { track } = await levelTrack(PLAIN_LEVEL, road);
    const rescues = [3, 0].map((laps) => {
      const play = scene(track, { laps });
      play.run(540, GAS);
      return play.kart.rescue.count > 0;
    });
    expect(rescues).toEqual([true, false]);
  });

  test('a cliff is a wall, and is not climbed', async () => {
    const cliff = {
      name: 'Cliff',
      triangles: [
        -200, 0, 130, -200, 40, 150, 200, 40, 150, -200, 0, 130, 200, 40, 150, 200, 0, 130,
      ],
    };
    const { track } = await levelTrack([...PLAIN_LEVEL, cliff], road);
    const play = scene(track, { laps: 0 });
    set(play.kart.position, 0, 0, 100);
    set(play.kart.forward, 0, 0, 1);
    play.run(240, GAS, () => expect(play.kart.position.y).toBeLessThan(2));
  });

  test('the mirror image is raced as fast, on the other side', async () => {
    const { file, meshes, track } = await levelTrack(
      [field(), { ...roadAlong(eight(9)), at: [20, 0, 0] }],
      road,
    );
    const mirrored = buildTrack(mirrorTrack(file), meshes);
    const [plain, other] = [track, mirrored].map(
      (each) =>
        runBots(createRace(each, { entrants: [{ skill: 'hard' }], laps: 1 }), each).karts[0],
    );
    expect(mirrored.world.start.position.x).toBeCloseTo(-track.world.start.position.x, 6);
    expect(Math.abs(other.progress.finishSeconds - plain.progress.finishSeconds)).toBeLessThan(1);
  });
});
