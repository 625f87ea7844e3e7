// The studio's server, as it changes a mod.
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { parseJson } from '../src/base/text/index.ts';
import { EditedMod } from '../src/studio/server/edited-mod.ts';
import { scratchFolder, whirlkart } from './support/processes.ts';
import { actAsPage, serveStudio } from './support/studio.ts';

const folder = scratchFolder();
const [mod, outside] = [join(folder, 'mod'), join(folder, 'outside')];
let [server, page] = [];

const post = async (...request) => (await page.post(...request)).status;
const change = { data: btoa('{}'), madeFrom: [null], madeAtMilliseconds: 0 };
const keep = (path, headers) => post('change', { ...change, path }, headers);

beforeAll(async () => {
  server = await serveStudio(mod);
  page = await actAsPage(server);
});
afterAll(() => {
  page?.leave();
  return server?.stop();
});

test('a fresh mod passes every check', async () => {
  expect(await (await fetch(`${server.url}api/mod/pack-news`)).json()).toEqual({
    inWhirlkart: [],
    inTa: null,
  });
  expect(
    JSON.parse(whirlkart('track', 'check', join(mod, 'tracks/my-track.json'), '--json').stdout)
      .problems,
  ).toEqual([]);
});

test('every built-in file fits the schema that ships for it, and a slip does not', () => {
  const checks = Object.fromEntries(
    readdirSync(join(mod, '.schemas')).map((name) => {
      const schema = JSON.parse(readFileSync(join(mod, '.schemas', name), 'utf8'));
      return [
        schema.title,
        new Ajv({ strictTuples: false, allowUnionTypes: true }).compile(schema),
      ];
    }),
  );
  const paths = ['content', 'dist/models'].flatMap((root) =>
    readdirSync(root, { recursive: true }).map((name) => join(root, name)),
  );
  const files = paths
    .filter((path) => /\.json$/.test(path) && !/translations/.test(path))
    .map((path) => parseJson(readFileSync(path)).value);
  expect(new Set(files.map(({ format }) => format))).toEqual(new Set(Object.keys(checks)));
  for (const file of files) {
    const check = checks[file.format];
    expect([check(file), check.errors]).toEqual([true, null]);
    expect(check({ ...file, colour: 'red' })).toBe(false);
  }
});

test('only its own page may write, and only data, inside the mod', async () => {
  mkdirSync(outside);
  symlinkSync(outside, join(mod, 'linked'), 'junction');
  const strangers = [{ Origin: 'http://mods.example' }, { 'X-Whirlkart-Studio': '' }];
  for (const headers of strangers) expect(await keep('a.json', headers)).toBe(403);
  for (const path of [
    '../a.json',
    join(outside, 'a.json'),
    'a\\b.json',
    '.git/a.json',
    'a.js',
    'nul.json',
  ])
    expect(await keep(path), path).toBe(400);
  expect(await keep('linked/deep/a.json')).toBe(403);
  expect([await keep('new/a.json'), await post('pack', null), await post('save', [])]).toEqual([
    200, 409, 200,
  ]);
  expect(readFileSync(join(mod, 'new/a.json'), 'utf8')).toBe('{}');
  expect([readdirSync(outside), readdirSync(folder).sort()]).toEqual([[], ['mod', 'outside']]);
});

test('a page of another mod is refused, and so is a save by a page that does not edit', async () => {
  for (const id of ['another', ''])
    expect(await keep('b.json', { 'X-Whirlkart-Mod': id })).toBe(412);
  expect(await post('save', [], { 'X-Whirlkart-Studio': 'second' })).toBe(409);
  const outcomeOf = async (data, name) => {
    const body = { ...change, path: 'b.json', data: btoa(data) };
    return (await page.post('change', body, { 'X-Whirlkart-Studio': name })).json();
  };
  expect(await outcomeOf('[1]', 'test')).toBe('unsaved');
  expect(await outcomeOf('[2]', 'second')).toBe('set-aside');
  expect(await post('save', [])).toBe(200);
  expect(readFileSync(join(mod, 'b.json'), 'utf8')).toBe('[1]');
});

function seated(name) {
  mkdirSync(join(mod, name));
  const edited = new EditedMod(join(mod, name));
  edited.editLock.request('page', false, () => undefined);
  return edited;
}

test('version 1 drafts open whole, and save', () => {
  const edited = seated('drafted');
  cpSync('test/fixtures/drafts-1', edited.folder.locate('.drafts'), { recursive: true });
  for (const path of ['changed.json', 'deleted.json']) edited.folder.write(path, '"old"');
  expect(
    edited
      .list()
      .unsaved.map(([path]) => path)
      .sort(),
  ).toEqual(['changed.json', 'deleted.json', 'new/added.json']);
  expect(edited.save('page', [])).toEqual([]);
  const texts = edited.list().files.map(({ path, data }) => [path, atob(data)]);
  expect(texts).toEqual([
    ['changed.json', '"changed"'],
    ['new/added.json', '"added"'],
  ]);
});

test("a file's last ten saves are kept, and what was deleted is kept however many follow", () => {
  const edited = seated('busy');
  const write = (text) => {
    const madeFrom = [edited.read('a.json').tag];
    edited.change('page', { ...change, path: 'a.json', madeFrom, data: text && btoa(text) });
    edited.save('page', []);
  };
  writeFileSync(edited.folder.locate('a.json'), 'first');
  write(null);
  for (let version = 0; version < 13; version++) write(`version ${version}`);
  const textOf = ({ id }) => readFileSync(edited.folder.locate(`.backups/${id}/a.json`), 'utf8');
  const versions = Array.from({ length: 10 }, (_, age) => `version ${11 - age}`);
  expect(edited.list().backups.map(textOf)).toEqual([...versions, 'first']);
});
