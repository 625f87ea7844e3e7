import { describe, expect, test } from 'vitest';
import { arc, asGeoJson, lonLat, oval, way } from '../../../../test/support/venues.ts';
import { createRandom, randomBetween } from '../../../base/math/index.ts';
import { importTrack } from './index.ts';
import { lapOf } from './lap.ts';

const LAP_METRES = 800 + 160 * Math.PI;

/** The place this far round an oval whose south straight runs from 0,0 to 400,0. */
function placeAt(distance) {
  const metres = ((distance % LAP_METRES) + LAP_METRES) % LAP_METRES;
  const along = metres % (LAP_METRES / 2);
  const angle = Math.max(0, along - 400) / 80;
  const [east, north] = [Math.min(along, 400) + 80 * Math.sin(angle), 80 - 80 * Math.cos(angle)];
  return metres < LAP_METRES / 2 ? [east, north] : [400 - east, 160 - north];
}

const drive = (from, to, step = 10) =>
  Array.from({ length: Math.floor((to - from) / step) + 1 }, (_, at) => placeAt(from + at * step));
/** Along the pit lane, `aside` metres south of the straight, and out onto it at 300 m. */
const pitExit = (from, aside) =>
  drive(from, 290).map(([east]) => [east, -aside * Math.min(1, (300 - east) / 60)]);

/** A receiver at rest strays by about 3 m, and slowly. */
function parkedAt(place) {
  const random = createRandom(3);
  let offset = [0, 0];
  return Array.from({ length: 600 }, () => {
    offset = offset.map((metres) => 0.9 * metres + randomBetween(random, -2.2, 2.2));
    return place.map((metres, axis) => metres + offset[axis]);
  });
}

/** As a receiver logs them, in degrees. */
const logOf = (points, heightAt = () => '') =>
  ['lon,lat,alt', ...points.map((point, at) => [...lonLat(point), heightAt(at)])].join('\n');

function lap(points) {
  const notes = [];
  const line = { points: points.map(([east, north]) => ({ east, north })) };
  const { metres, addedMetres } = lapOf(line, false, 1, notes);
  return { metres, addedMetres, notes: notes.join(' ') };
}

const ONE_LAP = { metres: expect.toSatisfy((metres) => Math.abs(metres / LAP_METRES - 1) < 0.01) };

describe('a log gives one lap, with no new road, when it', () => {
  test.each(
    Object.entries({
      'stops one step short of its start': drive(0, LAP_METRES - 5),
      'overshoots by a few metres': drive(100, LAP_METRES + 125),
      'leaves the pits and overshoots': [...pitExit(50, 16), ...drive(300, LAP_METRES + 390)],
      'leaves the pits, overshoots and pulls off': [
        ...pitExit(50, 25),
        ...drive(300, LAP_METRES + 380),
        ...arc([380, -40], 40, 80, 0, 6),
        [420, -90],
      ],
      'is a session from the paddock and back': [
        ...drive(0, 100).map(([east]) => [50, east - 130]),
        ...pitExit(60, 20),
        ...drive(300, 4 * LAP_METRES),
        ...arc([0, -50], 50, 80, 0, 6),
      ],
      'starts at the last place that the receiver knew': [
        [6000, 0],
        [6001, 2],
        [6002, 1],
        ...drive(0, LAP_METRES),
      ],
      'comes from far away, and overshoots': [
        ...Array.from({ length: 400 }, (_, at) => [100, at * 20 - 8000]),
        ...drive(100, LAP_METRES + 350),
      ],
      'first circles the paddock': [
        ...arc([0, -60], 45, 90, 90 + 3 * 360, 90),
        ...drive(0, 3 * LAP_METRES),
      ],
      'leaves the road on the first lap': [
        ...drive(0, 500),
        ...arc([480, 80], 70, -80, 80),
        ...drive(570, 4 * LAP_METRES),
      ],
      'is parked for ten minutes on the way round': [
        ...drive(0, 200),
        ...parkedAt([200, 0]),
        ...drive(210, LAP_METRES),
      ],
      'goes on for 2,000 km': drive(0, 2_000_000, 20),
      'loses its signal on the first lap only': [...drive(0, 380), ...drive(680, 3 * LAP_METRES)],
    }),
  )('%s', (_, points) => {
    expect(lap(points)).toMatchObject({ ...ONE_LAP, addedMetres: 0 });
  });

  test('circles a track that is shorter than the proof of a second lap', () => {
    const laps = [30, 31.5, 30].flatMap((radius) => arc([0, 0], radius, 0, 350, 35));
    expect(lap(laps).metres / (60 * Math.PI)).toBeCloseTo(1, 1);
  });
});

describe('new road', () => {
  test('closes a short gap, and is reported', () => {
    expect(lap(drive(200, LAP_METRES + 105))).toMatchObject({
      ...ONE_LAP,
      addedMetres: expect.closeTo(103, -1),
      notes: expect.stringMatching(/Closed the loop with 10\d m of new road/),
    });
  });

  test('joins the straight to the pit lane, if the log stops before they merge', () => {
    const found = lap([...pitExit(50, 25), ...drive(300, LAP_METRES + 200)]);
    expect(found).toMatchObject(ONE_LAP);
    expect(found.addedMetres).toBeGreaterThan(25);
    expect(found.addedMetres).toBeLessThan(100);
  });

  test('crosses a hole in a recording, and is reported', () => {
    const found = lap([...drive(0, 400), ...drive(650, LAP_METRES)]);
    expect(found.addedMetres).toBeCloseTo(160, -1);
    expect(found.notes).toMatch(/Crossed 1 hole in the recording/);
  });

  test('crosses a hole of a few points at one a second, but not a hole of half the lap', () => {
    expect(lap([...drive(0, 400, 40), ...drive(650, LAP_METRES, 40)]).addedMetres).toBeGreaterThan(
      159,
    );
    const log = logOf([...arc([0, 0], 300, 0, 120, 60), ...arc([0, 0], 300, 300, 358, 29)]);
    expect(() => importTrack(log)).toThrow(/recording leaps 600 m/);
  });

  test('is never more than a short straight', () => {
    expect(() => lap(drive(300, LAP_METRES))).toThrow(/ends 30\d m from its start.*not a circuit/);
    const stage = asGeoJson([{ points: arc([0, 0], 500, 0, 180, 20), tags: {} }]);
    expect(importTrack(stage).addedMetres).toBe(0);
    // The straight that is missing is no longer than the one that is there.
    const open = way([...arc([600, 150], 150, -90, 90), ...arc([0, 150], 150, 90, 270)]);
    expect(() => importTrack(asGeoJson([open]))).toThrow(/ends 600 m from its start/);
  });

  test('is the last side of a shape whose corners were typed', () => {
    const corners = [
      [0, 0],
      [500, 0],
      [500, 300],
      [0, 300],
    ];
    expect(lap(corners).addedMetres).toBe(300);
    expect(lap([...corners, corners[0]]).addedMetres).toBe(0);
  });

  test("is not a closed line's last step, however long", () => {
    const points = [
      ...oval()
        .slice(1)
        .flatMap((piece) => piece.points),
      [600, 0],
    ];
    const { addedMetres, changes } = importTrack(asGeoJson([way(points)]));
    expect(addedMetres).toBe(0);
    expect(changes.join()).not.toMatch(/new road/);
  });
});

test.each(
  Object.entries({
    'heights that settle after the first lap': [3, (at) => 300 + 120 * Math.exp(-at / 20)],
    'a barometer that drifts over one lap': [1, (at) => 300 + at / 5],
    'a height that is held in mid-lap': [
      1,
      (at) => (at > 40 && at < 70 ? -1 : 300 + (at % 3) / 10),
    ],
    'zeros before the fix, on low ground': [1, (at) => (at < 20 ? 0 : 5)],
  }),
)('flat ground stays flat despite %s', (_, [laps, heightAt]) => {
  const { file } = importTrack(logOf(drive(0, laps * LAP_METRES), heightAt));
  expect(Math.max(...file.points.map(({ position }) => position[1]))).toBeLessThan(2.5);
});

describe('a scale model', () => {
  const lobes = (size, ...widths) =>
    arc([0, 0], 1, 0, 358, 179).map(([east, north], at) => {
      const radius = size * (1 + 0.25 * Math.sin((at * 9 * Math.PI) / 90));
      return [east * radius, north * radius, ...widths];
    });
  const csv = (header, rows) => [header, ...rows].join('\n');

  test('is known by its width, and the advised scale keeps its shape', () => {
    const model = csv('x,y,width', lobes(30, 2));
    expect(() => importTrack(model)).toThrow(/scale model, as it is 2 m wide.*--scale 10 /);
    const { lengthMetres, sourceLengthMetres, changes } = importTrack(model, { scale: 10 });
    expect(lengthMetres / sourceLengthMetres).toBeCloseTo(1, 1);
    expect(changes.join()).not.toMatch(/Resized/);
    expect(() => importTrack(csv('x,y,width', lobes(3, 0.2)))).toThrow(/--scale 100 /);
  });

  test('with no widths is known by what the road would do to it, and --scale 1 insists', () => {
    const model = csv('x,y', lobes(30));
    expect(() => importTrack(model)).toThrow(/very tight for its size.*--scale [2-5] /);
    expect(importTrack(model, { scale: 1 }).changes.join()).toMatch(/Resized/);
  });
});
