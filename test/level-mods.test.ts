// A mod's meshes on the command line and on a host.
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readGameFiles } from '../src/cli/content.ts';
import { decodeReplay, encodeReplay } from '../src/game/replay/index.ts';
import { mirrorTrack } from '../src/game/track/index.ts';
import {
  CRATE,
  LEVEL,
  levelMeshes,
  writeLevelMod,
  YARD,
  YARD_ARENA,
  YARD_STAGE,
} from './support/level-mod.ts';
import { scratchFolder, serve, whirlkart } from './support/processes.ts';
import { driveRace, recordsAt } from './support/replays.ts';

const folder = scratchFolder();
const mod = writeLevelMod(join(folder, 'mod'));
const trackFile = join(mod, 'tracks/yard.json');
const problemsIn = (path) =>
  readGameFiles([path]).problems.map(({ file, message }) => `${file}: ${message}`);

test('a level gives the same race from a folder, an archive, a single file and --track', () => {
  const archive = join(folder, 'yard.ufo');
  expect(whirlkart('hpi', 'pack', mod, '--target', archive).status).toBe(0);
  const ways = [mod, archive, trackFile].map((path) => ['yard', '--mod', path]);
  const [first, ...others] = [...ways, [trackFile]].map((way) => {
    const { stdout } = whirlkart('race', '--bots', '2', '--laps', '1', '--json', '--track', ...way);
    return JSON.parse(stdout);
  });
  expect(first.karts.map(({ finished }) => finished)).toEqual([true, true]);
  expect(others).toEqual([first, first, first]);
});

test('a mesh that is missing or damaged is named, and the rest of the mod loads', () => {
  const broken = writeLevelMod(join(folder, 'broken'), [YARD, { ...YARD_STAGE, props: [] }]);
  const crate = join(broken, 'tracks', CRATE.path);
  writeFileSync(crate, CRATE.bytes.slice(0, -1));
  expect(problemsIn(broken)).toEqual([
    expect.stringContaining(`tracks/yard.json: tracks/${CRATE.path}: the mesh is damaged`),
  ]);
  expect(readGameFiles([broken]).modTracks.map(({ id }) => id)).toEqual(['yard-stage']);
  // A whole copy in another mod will do.
  expect(readGameFiles([broken, mod]).problems).toEqual([]);
  rmSync(crate);
  expect(problemsIn(broken)).toEqual([expect.stringContaining(`is the file ${CRATE.path}`)]);
});

test('a cup cannot have an arena, by naming one or by one that replaces its track', () => {
  const cupMod = writeLevelMod(join(folder, 'cup'), [
    YARD_ARENA,
    { ...YARD_ARENA, id: 'clover-hills' },
  ]);
  const cups = [{ id: 'odd', name: 'Odd Cup', tracks: ['ember-loops', 'yard-arena'] }];
  const file = { format: 'whirlkart-cups', version: 1, cups };
  writeFileSync(join(cupMod, 'cups.json'), JSON.stringify(file));
  expect(problemsIn(cupMod)).toEqual([
    expect.stringContaining('clover-hills.json: an arena cannot replace "clover-hills"'),
    'cups.json: "yard-arena" is an arena, and a cup has only circuits and stages',
  ]);
});

test('a replay names its level, and is verified with the mod or with meshes beside it', () => {
  const replay = join(folder, 'sent/race.wkreplay');
  mkdirSync(join(folder, 'sent'));
  whirlkart('race', '--track', trackFile, '--bots', '2', '--laps', '1', '--record', replay);
  expect(decodeReplay(readFileSync(replay)).plan.track.level.mesh).toBe(LEVEL.hash);
  const alone = whirlkart('replay', 'verify', replay);
  expect(alone.status).toBe(1);
  expect(alone.stderr).toMatch(`the level of "Yard" is missing; it is the file ${LEVEL.path}`);
  expect(alone.stderr).toMatch('--mod');
  // No track uses these meshes any more, as after a new import.
  const stale = writeLevelMod(join(folder, 'stale'), []);
  expect(whirlkart('replay', 'verify', replay, '--mod', stale).status).toBe(0);
  cpSync(join(stale, 'tracks'), join(folder, 'sent'), { recursive: true });
  expect(whirlkart('replay', 'verify', replay).stdout).toMatch('The replay is valid');
});

test('a host serves whole meshes for good, and ranks runs on a level and on a stage', async () => {
  const hosted = writeLevelMod(join(folder, 'hosted'));
  const damagedHash = 'a'.repeat(32);
  writeFileSync(join(hosted, `tracks/meshes/${damagedHash}.wkmesh`), LEVEL.bytes);
  const { url, stop } = await serve(['--mod', hosted]);
  onTestFinished(stop);
  // An import while the host runs may take its files away.
  rmSync(hosted, { recursive: true });
  const names = [LEVEL.hash, damagedHash, 'b'.repeat(32), 'constructor'];
  const answers = await Promise.all(names.map((name) => fetch(`${url}api/meshes/${name}`)));
  expect(answers.map(({ status, headers }) => [status, headers.get('Cache-Control')])).toEqual([
    [200, 'public, max-age=31536000, immutable'],
    [500, 'no-cache'],
    [404, 'no-cache'],
    [404, 'no-cache'],
  ]);
  expect(new Uint8Array(await answers[0].arrayBuffer())).toEqual(LEVEL.bytes);

  for (const track of [YARD, mirrorTrack(YARD), YARD_STAGE]) {
    const { replay } = driveRace({ track, mirror: track.mirrored === true, meshes: levelMeshes });
    const entry = await recordsAt(url, track.id).submit(encodeReplay(replay), 'Ada');
    expect(entry).toMatchObject({ status: 201, seconds: replay.finishSeconds[0] });
  }
  expect(await recordsAt(url, 'yard-stage').board('')).toMatchObject({ laps: 1 });
  expect(await recordsAt(url, 'yard-arena').board('')).toMatchObject({ status: 404 });
});
