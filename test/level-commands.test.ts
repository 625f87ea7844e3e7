import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { block, ellipse, field, PLAIN_LEVEL, roadAlong, writeLevel } from './support/levels.ts';
import { scratchFolder, whirlkart } from './support/processes.ts';

const folder = scratchFolder();
const at = (name) => join(folder, name);
const level = await writeLevel(at('My Level.glb'), PLAIN_LEVEL);
const importTo = (out, ...flags) => whirlkart('track', 'import', level, '--out', out, ...flags);
const json = ({ stdout, stderr, status }) => {
  expect([stderr, status]).toEqual(['', 0]);
  return JSON.parse(stdout);
};

test('a level is imported, checked, raced and verified, and a replay says when it is missing', () => {
  const out = at('new/folder/level.json');
  const report = json(importTo(out, '--road', 'blacktop', '--json'));
  expect(report).toMatchObject({ id: 'level', name: 'My Level', kind: 'circuit', addedMetres: 0 });
  expect(json(whirlkart('track', 'check', out, '--json'))).toEqual({
    ok: true,
    lengthMetres: report.lengthMetres,
    problems: [],
  });
  const replay = at('new/folder/race.wkreplay');
  const { hash, karts } = json(
    whirlkart('race', '--track', out, '--laps', '1', '--record', replay, '--json'),
  );
  expect(karts.every(({ finished }) => finished)).toBe(true);
  expect(json(whirlkart('replay', 'verify', replay, '--json'))).toEqual({ valid: true, hash });
  rmSync(report.mesh);
  expect(JSON.parse(whirlkart('replay', 'verify', replay, '--json').stdout).reason).toMatch(
    /the level of "My Level" is missing/,
  );
});

test("a second import keeps the maker's comments and props, and will not drop a corrected course unasked", async () => {
  const out = at('kept.json');
  json(importTo(out, '--road', 'Blacktop', '--json'));
  const prop = json(
    whirlkart(
      'track',
      'mesh',
      await writeLevel(at('hut.glb'), [{ name: 'Hut', triangles: block([0, 0, 0], [4, 3, 4]) }]),
      '--track',
      out,
      '--json',
    ),
  );
  const props = `  // My hut\n  "props": [{ "model": "${prop.model}", "position": [0, 0, 0] }],\n  "points"`;
  writeFileSync(out, readFileSync(out, 'utf8').replace('  "points"', props));
  const larger = await writeLevel(at('larger.glb'), [field(), roadAlong(ellipse(120, 60))]);
  expect(
    json(whirlkart('track', 'import', larger, '--out', out, '--json')).lengthMetres,
  ).toBeGreaterThan(560);
  expect(readFileSync(out, 'utf8')).toContain(props);

  const corrected = readFileSync(out, 'utf8').replace(/"widthMetres": [\d.]+/, '"widthMetres": 9');
  writeFileSync(out, corrected);
  expect(importTo(out, '--reverse').stderr).toMatch(/corrected by hand.*--find-course/);
  expect(readFileSync(out, 'utf8')).toBe(corrected);
  expect(importTo(out, '--reverse', '--find-course').status).toBe(0);
});

test('an arena is listed only with --all, and is roamed', () => {
  const out = at('arena/yard.json');
  json(importTo(out, '--kind', 'arena', '--scale', '0.4', '--json'));
  const listed = (...flags) =>
    json(whirlkart('track', 'list', '--mod', out, '--json', ...flags)).find(
      ({ id }) => id === 'yard',
    );
  expect([listed(), listed('--all').modes]).toEqual([undefined, ['roam']]);
  expect(json(whirlkart('race', '--track', out, '--minutes', '1', '--json')).mode).toBe('roam');
});

test('a refused import leaves nothing behind', () => {
  const out = at('refused/level.json');
  const refusals = [
    importTo(out),
    importTo(out, '--road', 'Blacktop', '--width', '9'),
    importTo(out, '--via', '1,2'),
  ];
  expect(refusals.map(({ status }) => status)).toEqual([1, 2, 2]);
  expect(refusals[0].stderr).toMatch(/My Level\.glb: nothing in the level is named as road/);
  expect(existsSync(at('refused'))).toBe(false);
  writeFileSync(at('notes.json'), '{ "mine": true }');
  expect(importTo(at('notes.json'), '--road', 'Blacktop').stderr).toMatch(/--force/);
  expect(readFileSync(at('notes.json'), 'utf8')).toBe('{ "mine": true }');
});

const corpus = process.env.WHIRLKART_CORPUS;

describe.skipIf(!corpus)("other people's levels", { tags: ['slow'] }, () => {
  const town = 'town/town_model.gltf';
  const imported = (name, id, ...flags) =>
    json(
      whirlkart(
        'track',
        'import',
        join(corpus, 'levels', name),
        '--out',
        at(`${id}.json`),
        '--json',
        ...flags,
      ),
    );

  test.each([
    ['canyon.glb', 'canyon', 1, ['--road', 'track']],
    [town, 'streets', 0, ['--road', 'CementMaterial', '--scale', '3']],
  ])(
    'eight hard bots drive three laps of %s with at most one rescue each',
    (name, id, movers, flags) => {
      const report = imported(name, id, ...flags);
      expect(report).toMatchObject({ kind: 'circuit', movers });
      const { karts } = json(
        whirlkart('race', '--track', report.file, '--skill', 'hard', '--json'),
      );
      expect(karts.map(({ lapSeconds, rescues }) => [lapSeconds.length, rescues <= 1])).toEqual(
        Array(8).fill([3, true]),
      );
    },
  );

  test('the town is an arena that bots find their way round', () => {
    const { file } = imported(town, 'town', '--kind', 'arena');
    expect(json(whirlkart('track', 'check', file, '--json')).ok).toBe(true);
  });
});
