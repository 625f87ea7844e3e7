import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { OVAL, trackFile } from '../../../test/support/scenes.ts';
import { archiveOf, folderOf, themeFiles } from '../../../test/support/sources.ts';
import { mount } from '../../kit/ta/index.ts';
import { layerMods } from './index.ts';

const builtIn = { files: themeFiles('meadow', 'desert'), bank: mount([folderOf({}, 'built-in')]) };
const load = (...mods) =>
  layerMods(
    builtIn,
    mods.map((contents) => mount([folderOf(contents, 'mod')])),
  );
const track = (id, name, more) => JSON.stringify({ ...trackFile(OVAL), id, name, ...more });
const warningsOf = ({ problems }) =>
  problems
    .filter(({ code }) => code === 'same-id')
    .map(({ file, message }) => `${file}: ${message}`);

test.for([
  ['loop', 'tracks/loop.json', 'tracks/loop_old.json'],
  ['loop', 'loop.json', 'loop.v2.json'],
  ['loop', 'loop.json', 'Loop.json'],
  ['my-loop', 'My Loop.track.json', 'untitled.json'],
  ['loop', 'tracks/loop.json', 'tracks/old/loop.json'],
  ['old-town', 'old-town.json', 'x-backup/old-town.json'],
  ['loop', 'circuit.json', 'circuit2.json'],
  ['loop', 'circuit.json', 'the backup.json'],
])('for the track %s, %s wins over %s', ([id, real, copy]) => {
  const entries = [
    [real, track(id, 'Real')],
    [copy, track(id, 'Stale')],
  ];
  for (const listed of [entries, entries.toReversed()]) {
    const game = load(Object.fromEntries(listed));
    expect([...game.content.tracks, ...game.modTracks].map(({ name }) => name)).toEqual([
      'Real',
      'Real',
    ]);
    expect(warningsOf(game)).toEqual([
      expect.stringContaining(`${copy}: ${real} also has the track "${id}", and wins`),
    ]);
  }
});

test.for(['roster', 'items', 'mix', 'effects', 'cutscenes/podium'])(
  'a copy of %s.json loses, with one warning',
  (name) => {
    const text = readFileSync(`content/${name}.json`);
    const game = load({ 'mine.json': text, 'mine2.json': text });
    expect(warningsOf(game)).toEqual([expect.stringMatching(/^mine2.json: mine.json also has/)]);
    expect(game.content).toEqual(load({ 'mine.json': text }).content);
  },
);

test('a file that loses one entry keeps its others', () => {
  const cups = (name, ...ids) =>
    JSON.stringify({
      format: 'whirlkart-cups',
      version: 1,
      cups: ids.map((id) => ({ id, name, tracks: ['loop'] })),
    });
  const { content } = load({
    'loop.json': track('loop', 'Loop'),
    'cups.json': cups('Real', 'gold'),
    'cups_old.json': cups('Stale', 'gold', 'tin'),
  });
  expect(content.cups.map(({ id, name }) => `${id} ${name}`)).toEqual(['gold Real', 'tin Stale']);
});

test("a copy of a model's controller loses", () => {
  const stored = JSON.parse(readFileSync('test/fixtures/controller-1.json', 'utf8'));
  const controller = (model) => JSON.stringify({ ...stored, model });
  const glb = (mark) => Buffer.from(`glTF\x02\0\0\0\x0d\0\0\0${mark}`);
  const game = load({
    'car.controller.json': controller('real.glb'),
    'car_old.controller.json': controller('stale.glb'),
    'real.glb': glb('R'),
    'stale.glb': glb('S'),
  });
  expect([...game.models.values()].map(({ bytes }) => bytes)).toEqual([glb('R')]);
  expect(warningsOf(game)).toHaveLength(1);
});

test('a loose file wins over a packed one, and a later mod wins without a warning', () => {
  const packed = archiveOf({ 'loop.json': track('loop', 'Packed') });
  const game = load({ 'circuit.json': track('loop', 'Loose'), 'mod.ufo': packed });
  expect([game.content.tracks[0].name, warningsOf(game).length]).toEqual(['Loose', 1]);
  const two = load({ 'loop.json': track('loop', 'First') }, { 'a.json': track('loop', 'Second') });
  expect([two.content.tracks[0].name, two.problems]).toEqual(['Second', []]);
});

test('a mistyped theme is warned of', () => {
  expect(load({ 'loop.json': track('loop', 'Loop', { theme: 'dessert' }) }).problems).toMatchObject(
    [{ file: 'loop.json', line: 1, message: expect.stringMatching(/no theme "dessert".*desert/) }],
  );
});

test('a copy does not stand in for an emptied file unseen', () => {
  const { problems } = load({ 'loop.json': '', 'loop_old.json': track('loop', 'Stale') });
  expect(problems).toMatchObject([{ file: 'loop.json', message: expect.stringMatching(/empty/) }]);
});
