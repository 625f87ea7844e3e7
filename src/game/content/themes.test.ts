import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { OVAL, trackFile } from '../../../test/support/scenes.ts';
import { folderOf, themeFiles } from '../../../test/support/sources.ts';
import { encodeUtf8 } from '../../base/text/index.ts';
import { mount } from '../../kit/ta/index.ts';
import { findTheme, jsonSchemaOf, layerMods } from './index.ts';

const builtIn = { files: themeFiles('meadow', 'space'), bank: mount([folderOf({}, 'built-in')]) };
const read = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url), 'utf8');
const theme = (id, keys) =>
  JSON.stringify({ format: 'whirlkart-theme', version: 1, id, ...keys }, null, 1);

function load(...mods) {
  const { content, problems } = layerMods(
    builtIn,
    mods.map((contents) => mount([folderOf(contents, 'mod')])),
  );
  return {
    ids: content.themes.map(({ id }) => id),
    find: (id) => findTheme(content.themes, id),
    told: problems.map(({ file, line, message }) => `${file}:${line}: ${message}`),
  };
}

const MEADOW = load().find('meadow');
const MANUAL = read('docs/themes.md');

test("the manual's example loads, and a track may name it", () => {
  const { find, told } = load({
    'themes/autumn.json': /```json\n(.*?)```/s.exec(MANUAL)[1],
    'loop.json': JSON.stringify({ ...trackFile(OVAL), theme: 'autumn' }),
  });
  expect(told).toEqual([]);
  expect(find('autumn').road).toEqual({
    ...MEADOW.road,
    kerb: ['#e8762a', '#fff6df'],
    pavement: { ...MEADOW.road.pavement, wetness: 0.3 },
  });
});

test('the manual names every key and every choice', () => {
  const wordsIn = (schema) =>
    Object.entries(schema ?? {}).flatMap(([key, part]) => {
      if (key === 'enum') return part;
      if (typeof part !== 'object') return [];
      return [...(key === 'properties' ? Object.keys(part) : []), ...wordsIn(part)];
    });
  const words = wordsIn(jsonSchemaOf('whirlkart-theme'));
  expect(words).toContain('snowPine');
  expect(words.filter((word) => !new RegExp(`[\`".]${word}[\`".]`).test(MANUAL))).toEqual([]);
});

test('objects are merged, a list is replaced, and null removes a key', () => {
  const { sky, flyers, landscape } = load({ 'a.json': read('test/fixtures/theme-1.json') }).find(
    'moonlit-meadow',
  );
  expect(sky.sun).toEqual({ ...MEADOW.sky.sun, colour: '#e0ecff', isMoon: true });
  expect([sky.clouds, flyers]).toEqual([undefined, undefined]);
  expect(landscape.scatter).toMatchObject([{ prop: 'pine', tints: ['#ffffff'] }]);
});

test("a theme may extend one of a later mod, and sees that mod's change to a built-in one", () => {
  const { find, told } = load(
    { 'a.json': theme('child', { extends: 'parent', light: { rim: '#000001' } }) },
    {
      'b.json': theme('parent', { extends: 'meadow', light: { fill: '#000002' } }),
      'c.json': theme('meadow', { extends: 'meadow', light: { key: '#000003' } }),
    },
  );
  expect(told).toEqual([]);
  expect(find('child')).toMatchObject({
    ancestors: ['parent', 'meadow'],
    light: { ...MEADOW.light, rim: '#000001', fill: '#000002', key: '#000003' },
  });
});

describe('a faulty theme is left out, with its line and its cause', () => {
  const dense = [{ prop: 'oak', clumpsPerKilometre: 1000, perClump: 11 }];
  test.each([
    [{ extends: 'medow' }, /^a.json:5: .*no such theme; choose from meadow, space$/],
    [{ extends: 'mine' }, /no such theme/],
    [{ light: {} }, /card is missing; add it, or add "extends": "meadow"/],
    [{ extends: 'space', sky: { clouds: { heaps: 3 } } }, /^a.json:7: sky.clouds.veil is missing/],
    [
      { extends: 'meadow', sky: { zenith: 'blue' } },
      /^a.json:7: sky.zenith is "blue": use a colour/,
    ],
    [{ extends: 'meadow', sky: { zenit: '#000000' } }, /sky has the unknown key "zenit"/],
    [{ extends: 'meadow', sky: null }, /sky is null/],
    [{ extends: 'meadow', landscape: { landmarks: ['castle'] } }, /"castle": use "windmill" or/],
    [{ extends: 'meadow', landscape: { scatter: dense } }, /limit of 10000 props a kilometre/],
  ])('%j', (keys, cause) => {
    const { ids, told } = load({ 'a.json': theme('mine', keys) });
    expect([ids, told]).toEqual([['meadow', 'space'], [expect.stringMatching(cause)]]);
  });

  test('as are themes in a circle, and a chain over the limit', () => {
    const circle = {
      'a.json': theme('a', { extends: 'b' }),
      'b.json': theme('b', { extends: 'a' }),
    };
    expect(load(circle).told[0]).toMatch(/circle \(a extends b extends a\)/);
    const chain = Array.from({ length: 17 }, (_, at) => [
      `${at}.json`,
      theme(`t${at}`, { extends: at === 0 ? 'meadow' : `t${at - 1}` }),
    ]);
    expect(load(Object.fromEntries(chain)).told).toEqual([
      expect.stringMatching(/^16.json:5: .*limit of 16/),
    ]);
  });

  test('and the theme that it would have replaced still serves those that extend it', () => {
    const { find, told } = load({
      'a.json': theme('meadow', { light: {} }),
      'b.json': theme('mine', { extends: 'meadow' }),
    });
    expect(told).toEqual([expect.stringMatching(/^a.json/)]);
    expect(find('mine')).toEqual({ ...MEADOW, id: 'mine', ancestors: ['meadow'] });
  });
});

test('a mod that is one faulty theme is refused', () => {
  const bytes = encodeUtf8(theme('mine', { extends: 'nothing' }));
  expect(() => layerMods(builtIn, [{ path: 'mine.json', bytes }])).toThrow(/no such theme/);
});
