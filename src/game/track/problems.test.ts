import { expect, test } from 'vitest';
import { buildTrack } from './build.ts';
import { findProblems } from './problems.ts';

const HEAD = { format: 'whirlkart-track', version: 1, id: 'test', name: 'Test' };
const round = (count, pointAt) =>
  Array.from({ length: count }, (_, index) => pointAt((2 * Math.PI * index) / count, index));
const ring = round(16, (t) => ({ position: [100 * Math.cos(t), 0, 100 * Math.sin(t)] }));
const eight = (rise) =>
  round(32, (t) => ({
    position: [200 * Math.cos(t), (rise / 2) * Math.sin(t), 80 * Math.sin(2 * t)],
  }));
const problemsOf = (file) => findProblems(buildTrack({ ...HEAD, points: ring, ...file }));
const problem = (severity, message, atMetres) => ({
  severity,
  message: expect.stringMatching(message),
  atMetres: expect.toSatisfy((metres) => Math.abs(metres - atMetres) < 15),
});

test('a ring and a bridged figure of eight have no problems', () => {
  expect(problemsOf({})).toEqual([]);
  expect(problemsOf({ points: eight(8) })).toEqual([]);
});

test('a crossing is one problem, whether level or too low', () => {
  const quarter = buildTrack({ ...HEAD, points: eight(0) }).course.lengthMetres / 4;
  expect(problemsOf({ points: eight(0) })).toEqual([problem('error', /overlaps/, quarter)]);
  expect(problemsOf({ points: eight(3) })).toEqual([problem('error', /headroom/, quarter)]);
});

test('each folded corner is one problem, also across the start line', () => {
  const points = round(32, (t) => ({ position: [150 * Math.cos(t), 0, 30 * Math.sin(t)] }));
  const folds = problemsOf({ points }).filter(({ message }) => message.includes('folds'));
  expect(folds).toHaveLength(2);
});

test('a gap needs a ramp or a drop, unless it is flown', () => {
  const gap = { kind: 'gap', fromMetres: 200, toMetres: 216 };
  expect(problemsOf({ features: [gap] })).toEqual([problem('error', /no ramp/, 200)]);
  expect(problemsOf({ features: [gap, { kind: 'ramp', atMetres: 200 }] })).toEqual([]);
  const track = buildTrack({ ...HEAD, points: ring, features: [gap] });
  for (const station of track.course.routes[0].stations) station.flight = !station.solid;
  expect(findProblems(track)).toEqual([]);
  const cliff = ring.map(({ position: [x, , z] }, index) => ({
    position: [x, index === 4 || index === 5 ? 12 : 0, z],
  }));
  expect(problemsOf({ points: cliff, features: [{ ...gap, fromMetres: 190 }] })).toEqual([]);
});

test('the grid must be solid and free of ramps', () => {
  const jump = [
    { kind: 'ramp', atMetres: 580 },
    { kind: 'gap', fromMetres: 580, toMetres: 600 },
  ];
  expect(problemsOf({ features: jump })).toEqual([problem('error', /grid.*gap/, 592)]);
  expect(problemsOf({ features: [{ kind: 'ramp', atMetres: 610 }] })).toEqual([
    problem('error', /grid.*ramp/, 610),
  ]);
});

test('a pad beside the road is a warning', () => {
  expect(problemsOf({ features: [{ kind: 'pad', atMetres: 90, leftMetres: 40 }] })).toEqual([
    problem('warning', /beside/, 90),
  ]);
});

test('forks are no overlap', () => {
  const branch = { fromMetres: 80, toMetres: 390, points: [{ position: [-20, 0, 20] }] };
  expect(problemsOf({ branches: [{ ...branch, road: { widthMetres: 8 } }] })).toEqual([]);
});

test('walls and tubes are judged in their own frames', () => {
  for (const shape of [{ rollDegrees: 90 }, { bendDegrees: 360 }, { bendDegrees: -360 }]) {
    const road = { widthMetres: 40, vergeMetres: 0, edge: 'open' };
    expect(problemsOf({ road, points: ring.map((point) => ({ ...point, ...shape })) })).toEqual([]);
  }
});

test('the two faces of a road may lie back to back, but not face to face', () => {
  const band = (offset) =>
    round(96, (t) => {
      // Twice round a Möbius band, each time a little off its middle.
      const [angle, roll] = [2 * t, t];
      const radius = 150 + offset * Math.sin(roll);
      return {
        position: [radius * Math.cos(angle), offset * Math.cos(roll), radius * Math.sin(angle)],
        rollDegrees: (-roll * 180) / Math.PI,
      };
    });
  expect(problemsOf({ points: band(0.3) })).toEqual([]);
  expect(problemsOf({ points: band(-1) })[0].message).toMatch(/headroom/);
});
