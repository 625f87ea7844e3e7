import { spawnSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { pathMatcher } from '../src/cli/hpi/pattern.ts';
import { extractFiles, openArchiveFile, openFolder } from '../src/kit/ta/node/index.ts';
import { ROOT, scratchFolder } from './support/processes.ts';
import { archiveOf, folderOf } from './support/sources.ts';

const cwd = scratchFolder();
const at = (...path) => join(cwd, ...path);
const hpi = (words, options) =>
  spawnSync(process.execPath, [join(ROOT, 'dist/cli/main.js'), 'hpi', ...words.split(' ')], {
    cwd,
    encoding: 'utf8',
    ...options,
  });
const save = (folder, contents) => extractFiles(folderOf(contents).files, at(folder));
const contentsOf = ({ files }) =>
  Object.fromEntries(files.map((file) => [file.path, Buffer.from(file.read()).toString()]));

const MOD = {
  'gamedata/sound.tdf': '[ARM_COM]{select1=grunt;}',
  'sounds/Café.WAV': 'a sound '.repeat(10_000),
  'sounds/empty.wav': '',
};
save('mymod', { ...MOD, '.git/HEAD': 'x', 'sounds/Thumbs.db': 'x' });
writeFileSync(at('plain.ufo'), archiveOf(MOD));

test('a folder packs for the game by default, and extracts as it was, without litter', () => {
  expect(hpi('pack ./mymod --target mymod.ufo').status).toBe(0);
  expect(JSON.parse(hpi('info mymod.ufo --json').stdout)).toMatchObject({
    version: 1,
    key: 0xbf,
    trailer: 'Copyright 1997 Cavedog Entertainment',
    mounts: true,
    methods: { lz77: 2 },
  });
  expect(hpi('list mymod.ufo').stdout).toBe(`${Object.keys(MOD).join('\n')}\n`);
  expect(hpi('extract mymod.ufo').status).toBe(0);
  expect(contentsOf(openFolder(at('extracted')))).toEqual(MOD);
});

test.for([
  ['--method none --key 0 --trailer 2001', { method: 'none', key: 0, trailer: '2001' }],
  [
    '--method zlib --compression 1 --key 0x7D --encode-chunks=false --no-trailer',
    { method: 'zlib', level: 1, key: 0x7d, scramble: false, trailer: false },
  ],
  ['--format v2', { version: 2 }],
])('pack %s writes that archive to standard output', ([flags, options]) => {
  const { stdout } = hpi(`pack mymod ${flags}`, { encoding: 'buffer' });
  expect(stdout).toEqual(Buffer.from(archiveOf(MOD, options)));
});

test('an archive streams in, a pattern picks from it, and only --force replaces a file', () => {
  const input = archiveOf(MOD);
  save('picked', { 'gamedata/sound.tdf': 'mine' });
  expect(hpi('extract --stream *.TDF -t picked', { input }).stdout).toMatch(/Skipped 1 file/);
  expect(contentsOf(openFolder(at('picked')))).toEqual({ 'gamedata/sound.tdf': 'mine' });
  hpi('extract --stream *.TDF -t picked -f', { input });
  expect(Object.values(contentsOf(openFolder(at('picked'))))).toEqual([MOD['gamedata/sound.tdf']]);
  expect(hpi('list --stream -v -p c*.wav', { input }).stdout).toBe(
    '     80000  sounds/Café.WAV\n1 file, 80,000 bytes. Total Annihilation would mount it.\n',
  );
});

test.for([
  ['arm?om.*', 'units/ARMCOM.FBI', true],
  ['[!a-c]*', 'units/armcom.fbi', false],
  ['units*', 'units/armcom.fbi', false],
  ['units\\*.fbi', 'units/armcom.fbi', true],
  ['units/', 'units/old/armcom.fbi', true],
  ['a+(1).wav', 'a+(1).wav', true],
  [`${'*a'.repeat(30)}b`, 'a'.repeat(200), false],
])('the pattern %s on %s gives %s', ([pattern, path, matches]) => {
  expect(pathMatcher(pattern)(path)).toBe(matches);
});

test('neither a name nor a link leads out of the target, and the other files arrive', () => {
  const contents = { 'up/a': '1', xx_b: '2', 'link/c': '3', good: '4' };
  const bytes = Buffer.from(archiveOf(contents, { key: 0 }));
  bytes.write('..', bytes.indexOf('up\0'));
  bytes.write('..\\', bytes.indexOf('xx_b'));
  writeFileSync(at('climbing.ufo'), bytes);
  mkdirSync(at('yard/target'), { recursive: true });
  symlinkSync(at('yard'), at('yard/target/link'), 'junction');
  const { status, stdout } = hpi('extract climbing.ufo -t yard/target --force --json');
  const { written, refused } = JSON.parse(stdout);
  expect([status, written, refused.length]).toEqual([1, ['good'], 3]);
  expect(readdirSync(at('yard'))).toEqual(['target']);
});

test('a cut archive gives its whole files, and one line for the rest', () => {
  const whole = archiveOf({ a: '1', b: '2', c: '3', d: '4', e: '5' }, { method: 'none' });
  writeFileSync(at('cut.ufo'), whole.subarray(0, -40));
  const { status, stderr } = hpi('extract cut.ufo -t cut');
  expect([status, readdirSync(at('cut'))]).toEqual([1, ['a']]);
  expect(stderr).toMatch(/^whirlkart: cut.ufo: b, c and 2 more: the data runs past the end.*\n$/);
});

test('a file that fails its checksum is named by --verify, and is not extracted', () => {
  const contents = { 'a.txt': 'HELLO', 'b.txt': 'whole' };
  const bytes = Buffer.from(archiveOf(contents, { version: 2, method: 'none' }));
  bytes.write('J', bytes.indexOf('HELLO'));
  writeFileSync(at('changed.kmp'), bytes);
  const refusal = {
    status: 1,
    stderr: expect.stringMatching(/a.txt: the file fails its checksum/),
  };
  expect(hpi('info changed.kmp --verify')).toMatchObject(refusal);
  expect(hpi('extract changed.kmp -t changed')).toMatchObject(refusal);
  expect(readdirSync(at('changed'))).toEqual(['b.txt']);

  writeFileSync(at('stored.ufo'), archiveOf(contents, { method: 'none' }));
  expect(hpi('info stored.ufo --verify').stdout).toMatch(/Unchecked +2 files/);
});

test('an archive is not packed into itself, and a failed pack leaves it whole', () => {
  save('own', { a: '1', 'own.ufo': 'an older one' });
  expect(hpi('pack own --target own/own.ufo --force').status).toBe(0);
  expect(contentsOf(openArchiveFile(at('own/own.ufo')))).toEqual({ a: '1' });

  const before = readFileSync(at('own/own.ufo'));
  // This fails only when its turn comes, after other files have been packed.
  symlinkSync(at('nowhere'), at('own/z'), 'junction');
  const { status, stderr } = hpi('pack own --target own/own.ufo');
  expect([status, stderr]).toEqual([1, expect.stringMatching(/z: there is no such file/)]);
  expect(readFileSync(at('own/own.ufo'))).toEqual(before);
  expect(readdirSync(at('own')).sort()).toEqual(['a', 'own.ufo', 'z']);
});

test.for([
  ['list', 2, /name one archive/],
  ['pack mymod --key 255 --target none', 2, /0 to 254/],
  ['info mymod/gamedata/sound.tdf', 1, /sound.tdf: this is not an HPI archive/],
  ['extract plain.ufo *.mp3 -t none', 1, /no file matches/],
])('%s exits with %i, and writes nothing', ([words, status, cause]) => {
  expect(hpi(words)).toMatchObject({ status, stdout: '', stderr: expect.stringMatching(cause) });
  expect(existsSync(at('none'))).toBe(false);
});
