import { describe, expect, test } from 'vitest';
import {
  bakeLevel,
  block,
  curve,
  eight,
  ellipse,
  field,
  PLAIN_LEVEL,
  ribbon,
  roadAlong,
  strip,
} from '../../../test/support/levels.ts';
import { COUNTDOWN_TICKS, createRace, runBots, stepRace } from '../race/index.ts';
import { buildTrack } from '../track/index.ts';
import { importLevel } from './index.ts';

const lengthOf = (line) =>
  line
    .slice(1)
    .reduce(
      (sum, to, from) => sum + Math.hypot(...to.map((part, axis) => part - line[from][axis])),
      0,
    );
const between = (from, to, count = 30) =>
  curve((share) => from.map((part, axis) => part + (to[axis] - part) * share), count);
const road = (triangles, name = 'More') => ({ name, material: 'Blacktop', triangles });
const other = (name, triangles) => ({ name, material: name, triangles });
const wall = (line, left) => strip(line, left, left, 2);

async function raceOn(entries, options = {}) {
  const baked = await bakeLevel(entries);
  const imported = importLevel(baked, {
    id: 'level',
    name: 'Level',
    road: ['Blacktop'],
    ...options,
  });
  const track = buildTrack(imported.file, { get: () => baked.mesh });
  const race = runBots(
    createRace(track, { entrants: Array(4).fill({ skill: 'hard' }), laps: 1 }),
    track,
  );
  const outcome = race.karts.map(({ progress, rescue }) => [progress.finished, rescue.count]);
  return { ...imported, mesh: baked.mesh, track, outcome };
}
const CLEAN = Array(4).fill([true, 0]);

const OVAL = ellipse();
const HILLS = ellipse(110, 70, (share) => 8 * Math.sin(4 * Math.PI * share) + 8);
const SPIRAL = curve((share) => {
  const [angle, radius] = [4 * Math.PI * share, 55 + 22 * Math.cos(2 * Math.PI * share)];
  return [
    radius * Math.cos(angle),
    5 + 5 * Math.sin(2 * Math.PI * share),
    radius * Math.sin(angle),
  ];
}, 240);
const CORNERS = [
  [0, 0],
  [120, 0],
  [120, 60],
  [60, 60],
  [60, 120],
  [0, 120],
  [0, 0],
];
const TILES = CORNERS.slice(1).flatMap(([x, z], from) => {
  const [fromX, fromZ] = CORNERS[from];
  return block(
    [(x + fromX) / 2, -1, (z + fromZ) / 2],
    [Math.abs(x - fromX) + 12, 1, Math.abs(z - fromZ) + 12],
  );
});
const JUMP = ellipse(140, 70, (share) =>
  share > 0.22 && share < 0.245 ? 100 * (share - 0.22) : 0,
);

describe('a lap is found on its road, and bots drive it', () => {
  test.each([
    ['a plain oval', PLAIN_LEVEL, lengthOf(OVAL)],
    [
      'a road that lies exactly in the ground',
      [{ ...field(), at: [0, 0.05, 0] }, roadAlong(OVAL)],
      lengthOf(OVAL),
    ],
    ['a road in the air, over hills', [roadAlong(HILLS)], lengthOf(HILLS)],
    ['a figure of eight with a bridge', [field(), roadAlong(eight(9))], lengthOf(eight(9))],
    ['a figure of eight with a crossing', [field(), roadAlong(eight(0))], lengthOf(eight(0))],
    ['a road that winds twice round, over itself', [roadAlong(SPIRAL)], lengthOf(SPIRAL)],
    ['a banked road', [road(strip(OVAL, -7, 7, 3))], lengthOf(OVAL)],
    [
      'a narrow road between walls',
      [field(), roadAlong(OVAL, 7), road([...wall(OVAL, 3.5), ...wall(OVAL, -3.5)])],
      lengthOf(OVAL),
    ],
    ['square tiles with right-angled corners', [road(TILES)], 450],
    [
      'a tunnel under a slab',
      [...PLAIN_LEVEL, other('Hill', block([0, 5, 60], [60, 12, 40]))],
      lengthOf(OVAL),
    ],
    [
      'a pit lane, a side road and a car park',
      [
        ...PLAIN_LEVEL,
        road(
          ribbon(
            between([-55, 0, 47], [55, 0, 47]).map(([x, y, z]) => [
              x,
              y,
              z - 12 * Math.cos(x / 36),
            ]),
            7,
          ),
        ),
        road(ribbon(between([90, 0, 0], [150, 0, 0]))),
        road(block([0, -1, -130], [50, 1, 40])),
      ],
      lengthOf(OVAL),
    ],
    [
      'a painted line of another material',
      [
        field(),
        road([...strip(OVAL, -7, -0.5), ...strip(OVAL, 0.5, 7)]),
        other('White', ribbon(OVAL, 1)),
      ],
      lengthOf(OVAL),
    ],
    [
      'a long bridge of another material',
      [road(ribbon(OVAL).slice(30 * 18)), other('Planks', ribbon(OVAL).slice(0, 30 * 18))],
      lengthOf(OVAL),
    ],
    [
      'a pillar in the road',
      [field(), roadAlong(OVAL, 18), other('Pillar', block([0, 0, 60], [3, 6, 3]))],
      lengthOf(OVAL),
    ],
    [
      'a jump',
      [road([...ribbon(JUMP).slice(0, 29 * 18), ...ribbon(JUMP).slice(31 * 18)])],
      lengthOf(JUMP),
    ],
    [
      'a trench across the road',
      [{ ...field(), at: [0, -0.6, 0] }, road(ribbon(OVAL).slice(18))],
      lengthOf(OVAL),
    ],
  ])('%s', async (_, entries, metres) => {
    const { file, lengthMetres, outcome } = await raceOn(entries);
    expect(file.kind).toBeUndefined();
    expect(Math.abs(lengthMetres / metres - 1)).toBeLessThan(0.05);
    expect(file.features.map(({ kind }) => kind)).not.toContain('flight');
    expect(outcome).toEqual(CLEAN);
  });
});

describe('a rescued kart is put on top of the ground', () => {
  const STEEP = [road(strip(OVAL, -8, 8, -10))];

  /** Rescues a kart in each lane, and counts their rescues once they have had time to fall again. */
  function rescuesAfterAsking(track) {
    const race = createRace(track, { entrants: [{}, {}, {}] });
    for (let tick = 0; tick < COUNTDOWN_TICKS + 200; tick++) {
      const input = { throttle: 0, steer: 0, rescue: tick === COUNTDOWN_TICKS + 5 };
      stepRace(race, [input, input, input], track);
    }
    return race.karts.map(({ rescue, mode }) => [rescue.count, mode]);
  }
  const ONCE = Array(3).fill([1, 'ground']);

  test('on a bank of 32°, which the course follows', async () => {
    const { file, track } = await raceOn(STEEP);
    for (const { rollDegrees } of file.points)
      expect(Math.abs(Math.abs(rollDegrees) - 32)).toBeLessThan(2);
    expect(rescuesAfterAsking(track)).toEqual(ONCE);
  });

  test('where a corrected course has lost its roll', async () => {
    const { file, mesh } = await raceOn(STEEP);
    const points = file.points.map((point) => ({ ...point, rollDegrees: 0 }));
    expect(rescuesAfterAsking(buildTrack({ ...file, points }, { get: () => mesh }))).toEqual(ONCE);
  });

  test('where the course is wider than its road', async () => {
    const line = between([0, 0, 0], [0, 0, 400]);
    const { file } = await raceOn([roadAlong(line, 20)]);
    const { mesh } = await bakeLevel([roadAlong(line, 3)]);
    expect(rescuesAfterAsking(buildTrack(file, { get: () => mesh }))).toEqual(ONCE);
  });

  test('and in another lane each time, so that it does not repeat one fall for ever', async () => {
    const { track } = await raceOn(PLAIN_LEVEL);
    const race = createRace(track, { entrants: [{}] });
    const [kart] = race.karts;
    const lanes = new Set();
    while (kart.rescue.count < 4) {
      const wasRescued = kart.mode === 'rescue';
      stepRace(race, [{ throttle: 0, steer: 0, rescue: true }], track);
      if (wasRescued && kart.mode !== 'rescue') {
        stepRace(race, [{ throttle: 0, steer: 0 }], track);
        lanes.add(Math.round(kart.location.leftMetres) + 0);
      }
    }
    expect([...lanes].sort((a, b) => a - b)).toEqual([-2, 0, 2]);
  });
});

describe('a road that does not close', () => {
  const PASS = curve((share) => [500 * share, 60 * (1 - share), 50 * Math.sin(12 * share)], 200);

  test('is a stage that runs downhill, if its ends are far apart', async () => {
    const { file, lengthMetres, outcome } = await raceOn([roadAlong(PASS)]);
    expect([file.kind, Math.round(file.points[0].position[1] / 10)]).toEqual(['stage', 6]);
    expect(lengthMetres / lengthOf(PASS)).toBeGreaterThan(0.95);
    expect(outcome).toEqual(CLEAN);
  });

  test('is a stage if it zigzags down a mountain, and a kart that falls at a hairpin gets past it', async () => {
    const zigzag = curve(
      (share) => [110 * Math.sin(7 * Math.PI * share), 120 * (1 - share), 330 * share],
      500,
    );
    const { file, track } = await raceOn([roadAlong(zigzag, 12)]);
    expect(file.kind).toBe('stage');
    const { karts } = runBots(
      createRace(track, { entrants: Array(8).fill({ skill: 'hard' }) }),
      track,
    );
    expect(karts.map(({ progress }) => progress.finished)).toEqual(Array(8).fill(true));
    expect(Math.max(...karts.map(({ rescue }) => rescue.count))).toBeLessThan(8);
  });

  test('is told what stands across it', async () => {
    const { changes } = await raceOn([
      ...PLAIN_LEVEL,
      other('Plane', block([0, 0, 60], [0.1, 5, 18])),
    ]);
    expect(changes.join()).toContain('"Plane" stands across the road');
  });

  test('runs uphill when it is reversed', async () => {
    const { file } = await raceOn([roadAlong(PASS)], { reverse: true });
    expect(file.points[0].position[1]).toBeLessThan(5);
  });

  test('is closed by a flight that clears what is in the way, if its ends are near', async () => {
    const line = ellipse(160, 110).slice(0, 96);
    const hill = other('Hill', block([130, 0, -65], [30, 20, 30]));
    const { file, track, outcome } = await raceOn([field(300), roadAlong(line), hill]);
    expect(file.features.map(({ kind }) => kind)).toContain('flight');
    const overHill = track.course.routes[0].stations.filter(
      ({ position: { x, z } }) => Math.hypot(x - 130, z + 65) < 15,
    );
    expect(Math.min(...overHill.map(({ position }) => position.y))).toBeGreaterThan(20);
    expect(overHill.length).toBeGreaterThan(0);
    expect(outcome).toEqual(CLEAN);
  });
});

test('where one material covers everything, the course goes round walls between picked points', async () => {
  const entries = [field(110), other('Green', block([0, 0, 0], [120, 8, 90]))];
  const via = [
    [85, 0, 0],
    [0, 0, 75],
    [-85, 0, 0],
    [0, 0, -75],
  ];
  const { file, lengthMetres, outcome } = await raceOn(entries, { road: undefined, via });
  expect(file.level.ground).toBe('road');
  expect(lengthMetres).toBeGreaterThan(2 * (120 + 90));
  expect(outcome).toEqual(CLEAN);
});

test.each([
  [{ road: undefined }, /nothing in the level is named as road.*materials are "Blacktop", "Green"/],
  [{ road: ['Blaktop'] }, /no node or material called "Blaktop"; did you mean "Blacktop"/],
  [{ scale: 0.05 }, /no course .* was found on "Blacktop": the level is 16 by 16 m at this scale/],
  [{ scale: 1000 }, /over 50 km .* smaller scale/],
  [
    {
      via: [
        [0, 0, 0],
        [9, 0, 0],
      ],
    },
    /at least 3 points/,
  ],
  [
    {
      via: [
        [0, 0, 0],
        [90, 0, 0],
        [900, 0, 0],
      ],
    },
    /point 3 of the course is not on ground/,
  ],
])('%j is refused with its cause', async (options, message) => {
  await expect(raceOn(PLAIN_LEVEL, options)).rejects.toThrow(message);
});
