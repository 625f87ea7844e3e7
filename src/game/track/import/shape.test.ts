// @module-tag slow
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createRandom, distance, dot, randomBetween } from '../../../base/math/index.ts';
import { stationAt } from '../../world/index.ts';
import { buildTrack } from '../build.ts';
import { findProblems } from '../problems.ts';
import { importTrack } from './index.ts';

const { cos, sin, PI } = Math;
const trace = (count, pointAt, laps = 1) =>
  Array.from({ length: count * laps }, (_, index) => pointAt((2 * PI * index) / count));
const lengthOf = (points) =>
  points.reduce(
    (sum, [x, y], at) => sum + Math.hypot(x - points.at(at - 1)[0], y - points.at(at - 1)[1]),
    0,
  );
const oval = (t) => [200 * cos(t), 100 * sin(t)];
const corners = (text) => text.split(' ').map((pair) => pair.split(',').map(Number));

function imported(points, options = {}, header = 'x,y') {
  const result = importTrack([header, ...points].join('\n'), options);
  const track = buildTrack(result.file);
  return { ...result, track, main: track.course.routes[0] };
}

function expectSound({ track }, metres) {
  expect(findProblems(track)).toEqual([]);
  expect(Math.abs(track.course.lengthMetres / metres - 1)).toBeLessThan(0.03);
}

test('a clockwise circuit turns right, and north is -Z', () => {
  const clockwise = trace(40, (t) => [100 * sin(t), 100 * cos(t)]);
  const leftTurn = ({ main }) => dot(stationAt(main, 30).forward, stationAt(main, 0).left);
  expect(imported(clockwise).file.points[0].position).toEqual([0, 0, expect.closeTo(-100, 0)]);
  expect(leftTurn(imported(clockwise))).toBeLessThan(-0.2);
  expect(leftTurn(imported(clockwise, { reverse: true }))).toBeGreaterThan(0.2);
});

test('scale and width are as asked, and few points are written', () => {
  const result = imported(trace(2000, oval), { scale: 2, widthMetres: 22 });
  expectSound(result, 2 * lengthOf(trace(2000, oval)));
  expect(result.file.road.widthMetres).toBe(22);
  expect(result.file.points.length).toBeLessThan(50);
});

test('unequal widths move the middle of the road', () => {
  const anticlockwise = trace(80, (t) => [300 * cos(t), 300 * sin(t), 12, 6]);
  const { file } = imported(anticlockwise, {}, 'x,y,right,left');
  expect(file.road.widthMetres).toBe(18);
  expect(Math.hypot(...file.points[2].position)).toBeCloseTo(303, 0);
});

test.each(
  Object.entries({
    'a square': corners('0,0 150,0 150,150 0,150'),
    'a needle': corners('0,0 400,0 0,50'),
    'two lanes of one street': corners('0,0 400,0 400,6 0,6'),
    switchbacks: corners('0,0 120,0 120,18 30,18 30,36 120,36 120,54 0,54'),
    'a hairpin whose legs cross': corners('0,-90 100,-5 300,4 300,-4 100,5 0,90'),
    'a trefoil': trace(200, (t) => [
      60 * (sin(t) + 2 * sin(2 * t)),
      60 * (cos(t) - 2 * cos(2 * t)),
    ]),
  }),
)('%s becomes a sound track of its own length', (_, points) => {
  expectSound(imported(points), lengthOf(points));
});

test('a hairpin swells where it is, and is not cut off', () => {
  const { main } = imported(corners('0,-100 200,-100 200,-5 300,-5 300,5 200,5 200,100 0,100'));
  expect(Math.max(...main.stations.map(({ position }) => position.x))).toBeGreaterThan(290);
});

test('a crossing gets 7 m of headroom and gentle ramps, and the higher road stays on top', () => {
  for (const tilt of [2, -2]) {
    const eight = trace(120, (t) => [250 * cos(t), 100 * sin(2 * t), tilt * sin(t)]);
    const { main } = imported(eight, {}, 'x,y,z');
    const heightAt = (share) => stationAt(main, share * main.lengthMetres).position.y;
    expect((heightAt(0.25) - heightAt(0.75)) * Math.sign(tilt)).toBeGreaterThan(7);
    expect(Math.max(...main.stations.map(({ forward }) => Math.abs(forward.y)))).toBeLessThan(0.08);
  }
});

test('the grid moves off a corner, and straights get pads', () => {
  const { main, changes, file } = imported(corners('0,0 500,0 500,200 0,200'));
  expect(dot(stationAt(main, -36).forward, stationAt(main, 0).forward)).toBeGreaterThan(0.97);
  expect(changes.join()).toMatch(/Moved the start line/);
  expect(file.features.filter(({ kind }) => kind === 'pad').length).toBeGreaterThanOrEqual(2);
  expect(file.features.filter(({ kind }) => kind === 'boxes')).toHaveLength(3);
});

test.each([0.95, 1.05, 3.4])('a noisy recording of %d laps gives one smooth lap', (laps) => {
  const random = createRandom(7);
  const jitter = (point) => point.map((value) => value + randomBetween(random, -2.5, 2.5));
  const recording = trace(300, oval, laps);
  recording.splice(90, 0, ...Array(60).fill(recording[90]));
  recording[200] = [5000, 5000];
  const result = imported(recording.map(jitter));
  expectSound(result, lengthOf(trace(300, oval)));
  expect(result.file.points.length).toBeLessThan(70);
  expect(distance(result.track.world.start.position, { x: 200, y: 0, z: 0 })).toBeLessThan(60);
});

test('a scribble is refused', () => {
  const random = createRandom(1);
  const scribble = trace(30, () => [
    randomBetween(random, 0, 2000),
    randomBetween(random, 0, 2000),
  ]);
  expect(() => imported(scribble)).toThrow(/crosses or passes itself too often/);
});

test('any winding circuit becomes a sound track of its own length', () => {
  const wave = fc.tuple(fc.integer({ min: 2, max: 9 }), fc.nat(20), fc.nat(6));
  const circuits = fc.property(
    fc.array(wave, { maxLength: 3 }),
    fc.integer({ min: 80, max: 300 }),
    (waves, size) => {
      const points = trace(200, (t) => {
        const swell = waves.reduce(
          (sum, [turns, percent, phase]) => sum + percent * sin(turns * t + phase),
          100,
        );
        return [cos(t), sin(t)].map((value) => (value * size * swell) / 100);
      });
      expectSound(imported(points), lengthOf(points));
    },
  );
  fc.assert(circuits, { seed: 1, numRuns: 15 });
});
