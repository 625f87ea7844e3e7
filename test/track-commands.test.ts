import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { asGpx, pass, withJitter } from './support/rides.ts';
import { asOverpass, elementsOf, venue } from './support/venues.ts';

const folder = mkdtempSync(join(tmpdir(), 'whirlkart-track-'));
afterAll(() => rmSync(folder, { recursive: true }));

const track = (...words) =>
  spawnSync(process.execPath, ['--import', 'tsx', 'src/cli/main.ts', 'track', ...words], {
    encoding: 'utf8',
  });

function saved(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

const source = saved('Yard.csv', 'x,y\n0,0\n200,0\n200,100\n0,100\n');

test('an imported track passes its check, and fails it once it has a hole', () => {
  const out = join(folder, 'My Yard.json');
  const imported = track('import', source, '--out', out, '--json');
  expect([imported.status, imported.stderr]).toEqual([0, '']);
  const report = JSON.parse(imported.stdout);
  expect(report).toMatchObject({ id: 'my-yard', name: 'Yard', sourceLengthMetres: 600 });

  const sound = track('check', 'my-yard', '--mod', out, '--json');
  expect(sound.status).toBe(0);
  expect(JSON.parse(sound.stdout)).toEqual({
    ok: true,
    lengthMetres: report.lengthMetres,
    problems: [],
  });

  const features = [{ kind: 'gap', fromMetres: 60, toMetres: 120 }];
  const holed = saved(
    'holed.json',
    JSON.stringify({ ...JSON.parse(readFileSync(out, 'utf8')), features }),
  );
  const broken = track('check', holed);
  expect(broken.status).toBe(1);
  expect(broken.stdout).toMatch(/^error at 60 m: the 60 m gap has no ramp/);
});

test("a venue's layouts are listed, and --layout picks one", () => {
  const map = saved('heath.json', asOverpass(elementsOf(venue())));
  const out = join(folder, 'karts.json');
  const report = JSON.parse(track('import', map, '--out', out, '--layout', '3', '--json').stdout);
  expect(report).toMatchObject({ name: 'Hire Karts', sourceLengthMetres: 501, addedMetres: 0 });
  expect(report.layouts[2]).toEqual({ name: 'Hire Karts', lengthMetres: 501 });
  expect(track('import', map, '--out', out).stdout).toMatch(
    /layout 1 of 3.*2 +13\d\d m +Via Short Course/s,
  );
});

test('a refused import names file and line, and leaves the output as it was', () => {
  const bad = saved('bad.csv', 'x,y\n0,0\n200,oops\n200,100\n');
  const out = saved('kept.json', 'earlier work');
  const before = readdirSync(folder);
  const { status, stdout, stderr } = track('import', bad, '--out', out, '--json');
  expect([status, stdout]).toEqual([1, '']);
  expect(stderr).toMatch(/^whirlkart: .*bad\.csv:3: y \(column 2\) is "oops"; .*\n$/);
  expect(readFileSync(out, 'utf8')).toBe('earlier work');
  expect(readdirSync(folder)).toEqual(before);
});

test('the source is never overwritten', () => {
  expect(track('import', source, '--out', source).status).toBe(1);
  expect(readFileSync(source, 'utf8')).toMatch(/^x,y/);
});

test('wrong usage exits with 2', () => {
  expect(track('import', source, '--out', join(folder, 'no.json'), '--scale', '0').status).toBe(2);
});

test('an unreadable track still gives the JSON document', () => {
  const { status, stdout, stderr } = track('check', saved('cut.json', '{\n"format":'), '--json');
  expect(status).toBe(1);
  expect(stderr).toMatch(/^whirlkart: .*cut\.json:2: not valid JSON.*\n$/);
  expect(JSON.parse(stdout)).toMatchObject({ ok: false, problems: [{ severity: 'error' }] });
});

test("a ride down a pass becomes a stage in a mod's theme, and bots finish it", () => {
  const [ride, out] = [join(folder, 'pass.gpx'), join(folder, 'pass.json')];
  writeFileSync(ride, asGpx(withJitter(pass({ legs: 5, apartMetres: 18, gradient: 0.12 }), 1.5)));
  const words = ['import', ride, '--out', out, '--reverse', '--theme', 'moonlit-meadow', '--json'];
  expect(track(...words).stderr).toMatch(/no theme "moonlit-meadow".*--mod/);
  const { stdout } = track(...words, '--mod', 'test/fixtures/theme-1.json');
  expect(JSON.parse(stdout)).toMatchObject({ kind: 'stage', addedMetres: 0 });
  expect(JSON.parse(readFileSync(out, 'utf8')).theme).toBe('moonlit-meadow');
  expect(JSON.parse(track('check', out, '--json').stdout)).toMatchObject({
    ok: true,
    problems: [],
  });
});
