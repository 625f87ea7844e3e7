import { expect, test } from 'vitest';
import { content, OVAL, trackFile } from '../../../test/support/scenes.ts';
import { formatJson } from '../../base/text/index.ts';
import { drawRivals, layerContent, parseContent, racerOf } from './index.ts';

const loadContent = (files) => layerContent(files.map(parseContent));
const file = (value, before = '') => ({
  path: 'mod.json',
  bytes: Buffer.from(before + formatJson(value)),
});
const [fizz, crate] = content.items;
const items = (extra) => ({
  format: 'whirlkart-items',
  version: 1,
  items: [fizz, crate],
  ...extra,
});

test('a later file replaces an entry in its place, whatever its comments say', () => {
  const mod = file(
    items({ items: [{ ...fizz, name: 'Pop' }] }),
    '// not "format": "whirlkart-track"\n',
  );
  expect(loadContent([file(items()), mod]).items.map(({ name }) => name)).toEqual([
    'Pop',
    'Fizz Crate',
  ]);
});

test.each([
  [items({ format: 'whirlkart-item' }), /^mod.json:2: "format" must be .*"whirlkart-items"/],
  [items({ format: undefined }), /^mod.json:1: "format" must be/],
  [items({ version: 2 }), /^mod.json:3: version 2 is newer/],
  [
    items({ items: [fizz, fizz] }),
    /^mod.json:\d+: items\[1\].id is "fizz": an earlier entry has this id/,
  ],
  [items({ items: [{ ...fizz, name: null }] }), /name is null: give text in quotes/],
  [
    {
      format: 'whirlkart-cups',
      version: 1,
      cups: [{ id: 'c', name: 'A cup with a name long enough', tracks: ['nowhere'] }],
    },
    /^mod.json:4: there is no track "nowhere"; choose from test/,
  ],
])('mistake %# is named with its file and line', (value, message) => {
  const refusal = () => {
    try {
      loadContent([file(trackFile(OVAL)), file(value)]);
    } catch (error) {
      return error.describe();
    }
  };
  expect(refusal()).toMatch(message);
});

test("rivals all have their own name, and leave the player's kart and driver alone while they can", () => {
  const player = racerOf(content, 'anvil', 'vesper');
  expect(new Set(drawRivals(content, 12, 5).map(({ name }) => name)).size).toBe(12);
  const rivals = drawRivals(content, 9, 5, player);
  expect(
    rivals.filter(({ kart, driver }) => kart === player.kart || driver === player.driver),
  ).toEqual([]);
});

test.each([
  [
    { shots: [{ frame: 0, anchor: 'raod', from: { position: [0, 1, 0], target: [0, 0, 1] } }] },
    /raod.*choose from road, road 25%, podium/,
  ],
  [
    { animations: [{ frame: 0, target: 'winner', trigger: 'cheer' }] },
    /winner.*choose from player, first/,
  ],
  [{ animations: [{ frame: 0, target: 'first', trigger: 'dance' }] }, /dance.*choose from cheer/],
])('a cutscene that names what the game lacks is refused', (tracks, message) => {
  const scene = { format: 'whirlkart-cutscene', version: 1, id: 'intro', frames: 60, ...tracks };
  expect(() => parseContent(file(scene))).toThrow(message);
});
