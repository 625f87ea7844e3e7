import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { distance, vector } from '../../../../base/math/index.ts';
import { buildTrack, NO_MESHES } from '../../../../game/track/index.ts';
import { stationAt } from '../../../../game/world/index.ts';
import { createBuilder, layoutOf } from '../building.ts';
import { changeKind, moveStart, reshape } from '../shaping.ts';
import { figuresOf } from './grips.ts';
import { groundAt } from './ground.ts';
import { arenaWithin } from './new-arena.ts';
import { placeThing, WORLD_TOOLS } from './world-tools.ts';

const build = createBuilder(NO_MESHES);
const starter = () => JSON.parse(readFileSync('content/starter/tracks/my-track.json', 'utf8'));
const mainOf = (file) => layoutOf(file).routes[0];
const roadAt = (file, metres) => stationAt(mainOf(file), metres).position;

function place(file, label, places) {
  const tool = WORLD_TOOLS.find((each) => each.label === label);
  const palette = { model: 'cone', motion: 'path' };
  return placeThing(file, tool, { places, main: mainOf(file), palette });
}

const figureOf = (file, { kind }) =>
  figuresOf({ file, layout: layoutOf(file), built: build(file) }).find(
    ({ at }) => at.kind === kind,
  );

const ring = (middle) =>
  [
    [-20, -20],
    [20, -20],
    [20, 20],
    [-20, 20],
  ].map(([x, z]) => vector(middle.x + x, middle.y, middle.z + z));

test.each(WORLD_TOOLS.filter(({ needs }) => needs !== 'arena').map(({ label }) => label))(
  '%s leaves a track that builds, and its pin goes where it is dragged',
  (label) => {
    const file = starter();
    const [from, to] = [roadAt(file, 300), roadAt(file, 420)];
    const at = place(file, label, label === 'Area' ? ring(from) : [from]);
    figureOf(file, at).pin.move(file, to);
    expect(distance(figureOf(file, at).pin.place, to)).toBeLessThan(2.5);
  },
);

test('a row stays where it is when an earlier corner moves, and when the start does', () => {
  const file = starter();
  place(file, 'Row', [roadAt(file, 600)]);
  const firstProp = () => buildTrack(file).look.props[0].frame.position;
  const before = firstProp();
  reshape(file, (points) => points[2].position.splice(2, 1, 260));
  expect(file.propRows[0].fromMetres).toBeGreaterThan(630);
  expect(distance(before, firstProp())).toBeLessThan(3);
  const line = roadAt(file, 500);
  moveStart(file, mainOf(file), 500);
  expect(distance(buildTrack(file).world.start.position, line)).toBeLessThan(1);
  expect(distance(before, firstProp())).toBeLessThan(4);
});

test('an area across the start line counts as the short stretch beside it', () => {
  const file = starter();
  place(file, 'Area', ring(roadAt(file, 0)));
  const { fromMetres, toMetres } = file.areas[0];
  expect(mainOf(file).lengthMetres - fromMetres + toMetres).toBeLessThan(70);
});

test('a circuit becomes a stage with all that lay on it, and closes again', () => {
  const file = starter();
  const lapMetres = mainOf(file).lengthMetres;
  file.features.push({ kind: 'pad', atMetres: Math.floor(lapMetres) - 10 });
  changeKind(file, 'stage');
  expect(buildTrack(file).course.routes[0].closed).toBe(false);
  changeKind(file, 'circuit');
  expect(buildTrack(file).course.lengthMetres).toBe(lapMetres);
});

test('a drawn arena of any shape has its spawns and boxes on its ground', () => {
  const head = { format: 'whirlkart-track', version: 1, id: 'bend', name: 'Bend' };
  const corners = [
    [0, 0],
    [150, 0],
    [150, 30],
    [30, 30],
    [30, 150],
    [0, 150],
  ].map(([x, z]) => vector(x, 0, z));
  const file = arenaWithin(head, corners);
  const places = [...file.spawns, ...file.zones].map(({ position }) => position);
  expect(new Set(places.map(String)).size).toBe(12);
  expect(places.filter(([x, , z]) => x > 30 && z > 30)).toEqual([]);
  expect(buildTrack(file).navigation).toBeDefined();
  expect(() =>
    arenaWithin(
      head,
      corners.map(({ x, z }) => vector(x / 20, 0, z / 20)),
    ),
  ).toThrow(/no room/);
});

test('what is dragged under a bridge stays under it', () => {
  const head = { format: 'whirlkart-track', version: 1, id: 'decks', name: 'Decks' };
  const file = arenaWithin(head, ring(vector()));
  file.areas.push({ outline: ring(vector()).map(({ x, z }) => [x, 12, z]) });
  const sight = { origin: vector(3, 100, 1), direction: vector(0, -1, 0) };
  expect(groundAt(build(file), sight).y).toBeCloseTo(12, 0);
  expect(groundAt(build(file), sight, 1).y).toBeCloseTo(0, 0);
});
