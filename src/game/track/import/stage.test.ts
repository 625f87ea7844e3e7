import { describe, expect, test } from 'vitest';
import {
  asGpx,
  climbing,
  pass,
  rideMetres,
  valley,
  withJitter,
} from '../../../../test/support/rides.ts';
import { arc, asGeoJson, oval, way } from '../../../../test/support/venues.ts';
import { buildTrack, findProblems } from '../index.ts';
import { importTrack } from './index.ts';

const VALLEY = valley(1800);
const BACK = VALLEY.toReversed().map(([east, north, height]) => [east + 1, north + 3, height]);
const heightsOf = ({ file: { points } }) => [points[0].position[1], points.at(-1).position[1]];
const street = (points) => way(points, { highway: 'secondary', oneway: 'no' });

function expectStage(imported, metres) {
  expect(imported).toMatchObject({ file: { kind: 'stage', laps: 1 }, addedMetres: 0 });
  expect(Math.abs(imported.lengthMetres / metres - 1)).toBeLessThan(0.03);
  expect(findProblems(buildTrack(imported.file))).toEqual([]);
}

describe('with no kind', () => {
  const zigzag = pass({ legs: 13, gradient: 0, apartMetres: 30 });
  test.each(
    Object.entries({
      'a ride along a valley': VALLEY,
      'a climb whose hairpins keep its ends near together': pass(),
      'a stack of hairpins with no heights': zigzag,
      'a road that spirals over itself': climbing(
        [
          ...Array.from({ length: 60 }, (_, at) => [at * 6 - 360, 0]),
          ...arc([0, 45], 45, -90, 180, 36),
          ...Array.from({ length: 70 }, (_, at) => [-45, 39 - at * 6]),
        ],
        0.01,
      ),
    }),
  )('%s is a stage, and the report says how to get a circuit', (_, ride) => {
    const imported = importTrack(asGpx(withJitter(ride, 1.5)));
    expectStage(imported, rideMetres(ride));
    expect(imported.changes.join()).toMatch(/became a stage. --kind circuit/);
  });

  test('a lap that stops a little short is a circuit, even if its heights drifted', () => {
    const { file, addedMetres } = importTrack(asGpx(climbing(arc([0, 0], 300, 0, 340, 170), 0.04)));
    expect(file.kind).toBeUndefined();
    expect(addedMetres).toBeCloseTo(104, -1);
  });

  test('a line that could be either is refused, with both ways on', () => {
    const ride = asGpx(climbing(arc([0, 0], 300, 0, 290, 145), 0));
    expect(() => importTrack(ride)).toThrow(/--kind circuit.*--kind stage/);
    expect(importTrack(ride, { kind: 'circuit' }).addedMetres).toBeCloseTo(344, -1);
    expectStage(importTrack(ride, { kind: 'stage' }), 1518);
  });
});

test('a pass keeps its climb, and in reverse it is a descent from the other end', () => {
  const ride = pass({ legs: 5, apartMetres: 16 });
  const [up, down] = [false, true].map((reverse) => importTrack(asGpx(ride), { reverse }));
  const riseMetres = ride.at(-1)[2] - ride[0][2];
  for (const imported of [up, down]) expectStage(imported, rideMetres(ride));
  expect(heightsOf(up)).toEqual([0, expect.closeTo(riseMetres, -1)]);
  expect(heightsOf(down)).toEqual([expect.closeTo(riseMetres, -1), 0]);
});

test('boxes and pads lie between the start and the finish', () => {
  const { file } = importTrack('x,y\n0,0\n1500,0', { kind: 'stage' });
  const { startMetres, finishMetres } = buildTrack(file).course;
  expect(new Set(file.features.map(({ kind }) => kind))).toEqual(new Set(['pad', 'boxes']));
  for (const { atMetres } of file.features) {
    expect(atMetres).toBeGreaterThan(startMetres + 50);
    expect(atMetres).toBeLessThan(finishMetres - 50);
  }
});

test('a ride out and back gives the way out as a stage, and a circuit says so', () => {
  const ride = asGpx(withJitter([...VALLEY, ...BACK], 2));
  const stage = importTrack(ride, { kind: 'stage' });
  expectStage(stage, rideMetres(VALLEY));
  expect(stage.changes.join()).toMatch(/Left out the last 19\d\d m/);
  expect(importTrack(ride).changes.join()).toMatch(/--kind stage keeps only the way out/);
});

test('a circuit as a stage stops short of its start', () => {
  expectStage(importTrack(asGeoJson(oval()), { kind: 'stage' }), 2100);
});

test("a receiver's last known place is no part of the stage", () => {
  expectStage(importTrack(asGpx([[-3000, 4000, 900], ...VALLEY])), rideMetres(VALLEY));
});

test("a map's ways are joined in any order, without their side roads", () => {
  const pieces = [VALLEY.slice(200), VALLEY.slice(0, 61).toReversed(), VALLEY.slice(60, 201)];
  const imported = importTrack(asGeoJson([...pieces, [VALLEY[150], [900, 400]]].map(street)));
  expectStage(imported, rideMetres(VALLEY));
  const [first, last] = [0, -1].map((at) => imported.file.points.at(at).position[0]);
  expect(last - first).toBeCloseTo(1800, -2);
});

test('the road across a pause in the recording is reported', () => {
  const { file, addedMetres } = importTrack(asGpx(VALLEY.slice(0, 200), VALLEY.slice(205)));
  expect(file.kind).toBe('stage');
  expect(addedMetres).toBeCloseTo(rideMetres(VALLEY.slice(199, 206)), 0);
});

test('a stage that is too short or too long is refused', () => {
  const straight = (metres) => () => importTrack(`x,y\n0,0\n${metres},0`, { kind: 'stage' });
  expect(straight(100)).toThrow(/the stage is 100 m long/);
  for (const metres of [81_000, 1e30]) expect(straight(metres)).toThrow(/the stage is over 80 km/);
});
