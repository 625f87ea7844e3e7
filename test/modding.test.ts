// The studio's server, as it changes a mod.
import { mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { parseJson } from '../src/text/index.ts';
import { scratchFolder, whirlkart } from './support/processes.ts';
import { serveStudio } from './support/studio.ts';

const folder = scratchFolder();
const [mod, outside] = [join(folder, 'mod'), join(folder, 'outside')];
let server;

async function post(route, body, changed = {}) {
  const own = {
    Origin: server.url.slice(0, -1),
    'X-Whirlkart-Studio': 'yes',
    'Content-Type': 'application/json',
  };
  const response = await fetch(`${server.url}api/mod/${route}`, {
    method: 'POST',
    headers: { ...own, ...changed },
    body: JSON.stringify(body),
  });
  return response.status;
}

const keep = (path, headers) =>
  post('drafts', { keep: [{ path, base: null, data: btoa('{}') }], drop: [] }, headers);

beforeAll(async () => {
  server = await serveStudio(mod);
});
afterAll(() => server?.stop());

test('a fresh mod passes every check', async () => {
  expect(await (await fetch(`${server.url}api/mod/problems`)).json()).toEqual([]);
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
