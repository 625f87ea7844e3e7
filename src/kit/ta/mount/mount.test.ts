import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { scratchFolder } from '../../../../test/support/processes.ts';
import { archiveOf, folderOf } from '../../../../test/support/sources.ts';
import { openArchive } from '../hpi/index.ts';
import { mountPaths, openFolder } from '../node/index.ts';
import { FileSystem, mount } from './index.ts';

const scratch = scratchFolder();
const layersOf = ({ files }) => files.layers.map(({ name }) => name.replace('game/', ''));
const codesOf = ({ problems }) => problems.map(({ code, file }) => `${code} ${file}`);
const holding = (text, options) => archiveOf({ 'a.txt': text }, options);

function onDisk(name, contents) {
  for (const [path, content] of Object.entries(contents)) {
    mkdirSync(dirname(join(scratch, name, path)), { recursive: true });
    writeFileSync(join(scratch, name, path), content);
  }
  return join(scratch, name);
}

const TREE = { 'Sounds/Hum.WAV': 'hum', 'Sounds/Deep/é.txt': '', 'top.txt': 'top' };

describe.each([
  ['memory', () => folderOf(TREE)],
  ['a folder', () => openFolder(onDisk('tree', TREE))],
  ['an archive', () => openArchive(archiveOf(TREE))],
  ['a Kingdoms archive', () => openArchive(archiveOf(TREE, { version: 2 }))],
])('files in %s', (_, open) => {
  test('are found whatever the case or the slash, and keep their spelling', () => {
    const files = new FileSystem([open()]);
    const hum = files.find('\\SOUNDS\\hum.wav');
    expect([hum.path, hum.size, Buffer.from(hum.read()).toString()]).toEqual([
      'Sounds/Hum.WAV',
      3,
      'hum',
    ]);
    expect(files.find('sounds/deep/é.txt').read()).toHaveLength(0);
    expect(
      files
        .list('sounds/')
        .map(({ name, file }) => [name, file !== undefined])
        .sort(),
    ).toEqual([
      ['Deep', false],
      ['Hum.WAV', true],
    ]);
    expect([files.find('sounds'), files.find('../top.txt'), files.list('nowhere')]).toEqual([
      undefined,
      undefined,
      undefined,
    ]);
  });
});

test('loose files win, then the patch, .ccx, .ufo and .hpi, each by upper-case name', () => {
  const names = ['a.hpi', '_.ufo', 'b.ufo', 'A.UFO', 'z.ccx', 'REV31.GP3'];
  const mounted = mount([
    folderOf({
      ...Object.fromEntries(names.map((name) => [name, holding(name)])),
      'A.TXT': 'loose',
      'deep/x.ufo': holding('x'),
    }),
  ]);
  expect(mounted.files.copies('a.txt').map((file) => Buffer.from(file.read()).toString())).toEqual([
    'loose',
    'REV31.GP3',
    'z.ccx',
    'A.UFO',
    'b.ufo',
    '_.ufo',
    'a.hpi',
  ]);
  expect([mounted.problems, mounted.files.find('a.hpi')]).toEqual([[], undefined]);
});

test('what the game would skip is left out and named, and the rest is mounted', () => {
  const mounted = mount([
    folderOf({
      'bare.ufo': holding('', { trailer: false }),
      'cut.ufo': holding('').subarray(0, 24),
      'good.ufo': holding(''),
      'kingdoms.hpi': holding('', { version: 2 }),
      'other.gp3': holding(''),
      'rev31.gp3': holding(''),
    }),
  ]);
  expect(layersOf(mounted)).toEqual(['game', 'rev31.gp3', 'good.ufo']);
  expect(codesOf(mounted)).toEqual([
    'bad-archive cut.ufo',
    'missing-trailer bare.ufo',
    'archive-not-mounted kingdoms.hpi',
    'archive-not-mounted other.gp3',
  ]);
});

test('an archive that is named by itself is mounted whatever the game would do', () => {
  const mounted = mount([openArchive(holding('', { trailer: false }), 'bare.ufo')]);
  expect([layersOf(mounted), codesOf(mounted)]).toEqual([
    ['bare.ufo'],
    ['missing-trailer bare.ufo'],
  ]);
});

test("a mod over a game takes its place in the game's order", () => {
  const game = folderOf({ 'rev31.gp3': holding(''), 'totala1.hpi': holding('') });
  expect(layersOf(mount([openArchive(holding(''), 'mine.ufo'), game]))).toEqual([
    'game',
    'rev31.gp3',
    'mine.ufo',
    'totala1.hpi',
  ]);
});

test('in Kingdoms the later name wins', () => {
  const kingdoms = holding('', { version: 2 });
  expect(layersOf(mount([folderOf({ 'a.hpi': kingdoms, 'B.hpi': kingdoms })]))).toEqual([
    'game',
    'B.hpi',
    'a.hpi',
  ]);
});

test('renamed parts are found when there is one candidate, and can be named', () => {
  const parts = {
    'UnitsM/a.fbi': '',
    'weaponM/a.tdf': '',
    'gamedata/a.tdf': '',
    'mod.gp3': holding(''),
  };
  const guessed = mount([folderOf(parts)]);
  expect([guessed.folders, layersOf(guessed)]).toEqual([
    { units: 'UnitsM', weapons: 'weaponM', guis: 'guis', gamedata: 'gamedata' },
    ['game', 'mod.gp3'],
  ]);
  const both = folderOf({ ...parts, 'units/b.fbi': '', 'rev31.gp3': holding('') });
  expect(mount([both]).folders.units).toBe('units');
  expect(
    mount([both])
      .problems.map(({ message }) => message)
      .join(),
  ).toMatch(/--gp3.*--units-dir/);
  const named = mount([both], { unitsFolder: 'unitsm', gp3: 'MOD' });
  expect([named.folders.units, layersOf(named)]).toEqual(['unitsm', ['game', 'mod.gp3']]);
});

test.skipIf(process.platform === 'win32')('links that loop or dangle hide nothing else', () => {
  const folder = onDisk('links', { 'sounds/a.wav': 'a', '.git/config': '', 'sounds/._a.wav': '' });
  symlinkSync(folder, join(folder, 'loop'));
  symlinkSync(join(folder, 'sounds'), join(folder, 'alias'));
  symlinkSync(join(folder, 'gone'), join(folder, 'dangling.tdf'));
  const { files } = mountPaths(folder);
  expect(files.files().map(({ path }) => path)).toEqual(['dangling.tdf', 'sounds/a.wav']);
  expect(() => files.find('dangling.tdf').read()).toThrow(/no such file/);
});
