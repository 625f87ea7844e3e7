import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { decodeSound, faultInGame } from '../src/kit/ta/index.ts';
import { scratchFolder, whirlkart } from './support/processes.ts';
import { archiveOf } from './support/sources.ts';
import { GAME_FILES, lineWav } from './support/voices.ts';

const MP3 = 'test/fixtures/recordings/tone.mp3';
const folder = scratchFolder();
process.env.XDG_CONFIG_HOME = join(folder, 'settings');

function setUp(name) {
  const [game, mod] = ['game', 'mod'].map((part) => join(folder, name, part));
  mkdirSync(game, { recursive: true });
  writeFileSync(join(game, 'totala1.hpi'), archiveOf(GAME_FILES));
  return { game, mod, add: (...args) => whirlkart('sounds', 'add', mod, ...args, '--base', game) };
}

function recording(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

test('an MP3 is added, installed and heard, and adding it again changes nothing', () => {
  const { game, mod, add } = setUp('whole');
  const run = add('armpw', 'select', MP3, '--own-category');
  expect([run.status, run.stderr]).toEqual([0, '']);
  expect(run.stdout.trimEnd().split('\n').at(-1)).toContain(
    `whirlkart sounds install ${mod} ${game}`,
  );
  expect(faultInGame(readFileSync(join(mod, 'sounds/tone.wav')))).toBeUndefined();

  expect(whirlkart('sounds', 'install', mod, game).status).toBe(0);
  const units = JSON.parse(whirlkart('sounds', 'units', game, '--json').stdout);
  const speakers = units.filter(({ sounds }) => sounds.select2 === 'tone');
  expect(speakers.map(({ name }) => name)).toEqual(['armpw']);
  const again = JSON.parse(add('armpw', 'select', MP3, '--own-category', '--json').stdout);
  expect(again).toMatchObject({ files: [], lines: [{ key: 'select2', made: null }] });
});

test('a dry run, one bad file, a slip and an archive write nothing', () => {
  const { mod, game, add } = setUp('nothing');
  expect(add('armcom', 'select', MP3, '--dry-run').stdout).toMatch(/Would write .*tone\.wav/);
  const bad = add('armcom', 'select', MP3, recording('notes.mp3', 'these are my notes'));
  expect([bad.status, bad.stderr]).toEqual([1, expect.stringMatching(/notes\.mp3: this is text/)]);
  expect(add('armcom', 'selct', MP3).stderr).toContain('did you mean select');
  const packed = whirlkart('sounds', 'add', join(game, 'totala1.hpi'), 'armcom', 'ok', MP3);
  expect(packed.stderr).toContain('hpi extract');
  expect(existsSync(mod)).toBe(false);
});

test('commands that run at once lose no line', async () => {
  const { mod, game } = setUp('racing');
  const adding = ['a', 'b', 'c'].map((name) => {
    const args = ['sounds', 'add', mod, 'armcom', 'ok', recording(`${name}.wav`, lineWav())];
    return promisify(execFile)(process.execPath, ['dist/cli/main.js', ...args, '--base', game]);
  });
  await Promise.all(adding);
  const table = readFileSync(join(mod, 'gamedata/sound.tdf'), 'latin1');
  expect(table.match(/(?<=ok[123]=)\w/g).toSorted()).toEqual(['a', 'b', 'c']);
  expect(readdirSync(mod)).toEqual(['gamedata', 'sounds']);
});

test("one of Whirlkart's drivers keeps its own lines, and the flags keep a take as it is", () => {
  const mod = join(folder, 'ours');
  const wav = lineWav({ silence: 0.5 });
  const args = [mod, 'pixel', 'ok', recording('yay.wav', wav), '--no-trim', '--no-level'];
  expect(whirlkart('sounds', 'add', ...args).stdout).toContain(`whirlkart --mod ${mod}`);
  expect(readFileSync(join(mod, 'gamedata/sound.tdf'), 'utf8')).toMatch(
    /ok1=pixel-ok1;.*ok4=yay;/s,
  );
  expect(decodeSound(readFileSync(join(mod, 'sounds/yay.wav')))).toEqual(decodeSound(wav));
});
