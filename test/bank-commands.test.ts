import { spawnSync } from 'node:child_process';
import { readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { encodeWav } from '../src/kit/ta/index.ts';
import { extractFiles, openFolder } from '../src/kit/ta/node/index.ts';
import { ROOT, scratchFolder } from './support/processes.ts';
import { archiveOf, folderOf } from './support/sources.ts';

const cwd = realpathSync(scratchFolder());
const save = (folder, contents) => extractFiles(folderOf(contents).files, join(cwd, folder));

function run(words, { settings = 'no-settings', context = '', input = '' } = {}) {
  const env = { ...process.env, XDG_CONFIG_HOME: join(cwd, settings), WHIRLKART_CONTEXT: context };
  const command = [join(ROOT, 'dist/cli/main.js'), ...words.split(' ')];
  return spawnSync(process.execPath, command, { cwd, env, input, encoding: 'utf8' });
}
const json = (words, options) => JSON.parse(run(`${words} --json`, options).stdout);

const wav = encodeWav({ sampleRate: 22050, channels: [new Float32Array(2205)] }, 8);
const COPYRIGHT = 'Copyright=Copyright 1997 Humongous Entertainment. All rights reserved.;';
const fbi = (name, category) =>
  `[UNITINFO]{${COPYRIGHT}UnitName=${name};\nSoundCategory=${category};}`;

const RETAIL = {
  'totala1.hpi': archiveOf({
    'Units/ARMCOM.FBI': fbi('ARMCOM', 'ARM_COM'),
    'Units/ARMPW.FBI': fbi('ARMPW', 'NONE'),
    'Sounds/CMDSEL1.WAV': wav,
    'Sounds/kbot.wav': wav,
  }),
  'rev31.gp3': archiveOf({
    'gamedata/SOUND.TDF': '[ARM_KBOT]{ok=KBOT;ok1=;ok3=kbot;}\n[ARM_COM]{select1=cmdsel1;}',
  }),
};
const MOD = {
  'gamedata/sound.tdf': '[ARM_COM]\n{\nselect1=cmdsel1;\nselect2=grunt;\nselect2text=Hm;\n}',
  'sounds/grunt.wav': wav,
};
save('mymod', MOD);
save('retail', RETAIL);
save('modded', { ...RETAIL, 'mymod.ufo': archiveOf(MOD) });

describe('sounds', () => {
  test('units gives exactly the keys that play, in lower case', () => {
    const units = json('sounds units retail');
    expect(units.map(({ name, category, sounds }) => [name, category, sounds])).toEqual([
      ['armcom', 'arm_com', { select1: 'cmdsel1' }],
      ['armpw', 'arm_kbot', { ok: 'kbot', ok1: '' }],
    ]);
  });

  test('explain follows the chain through the layers', () => {
    const { stdout } = run('sounds explain mymod ArmCom select --base retail');
    expect(stdout.split('\n').map((line) => line.trim().replace(/ +/g, ' '))).toEqual([
      'ARMCOM',
      'Units/ARMCOM.FBI:2 in totala1.hpi: SoundCategory=ARM_COM',
      'gamedata/SOUND.TDF:2 in rev31.gp3: [ARM_COM], category 1',
      'line 2 select1=cmdsel1 -> Sounds/CMDSEL1.WAV in totala1.hpi (0.10 s, 22050 Hz 8-bit PCM mono)',
      'line 4 in mymod select2=grunt -> sounds/grunt.wav in mymod (0.10 s, 22050 Hz 8-bit PCM mono) "Hm"',
      'One of these 2 is picked at random. TA gives it priority 10 of 10 and a cooldown of 0 s.',
      '',
    ]);
  });

  test('uses names the keys and the units, fallbacks included', () => {
    expect(json('sounds uses retail sounds/KBOT.wav').uses).toMatchObject([
      { name: 'ARM_KBOT', key: 'ok', units: ['ARMPW'] },
    ]);
  });

  test('check fails on errors, and on warnings only when strict', () => {
    const alone = run('sounds check mymod --json');
    expect([alone.status, JSON.parse(alone.stdout).problems]).toMatchObject([
      1,
      [
        { severity: 'error', code: 'missing-sound', file: 'gamedata/sound.tdf', line: 3 },
        { code: 'needs-base' },
      ],
    ]);
    const over = run('sounds check mymod --base retail');
    expect([over.status, over.stdout]).toEqual([0, expect.stringMatching(/lacks.*\[ARM_KBOT\]/)]);
    expect(run('sounds check mymod --base retail --strict').status).toBe(0);
    expect(
      ['', ' --strict'].map((flag) => run(`sounds check modded --only hidden-table${flag}`).status),
    ).toEqual([0, 1]);
  });

  test("merge brings back a mod's table that the game's patch hides", () => {
    expect(json('sounds check modded --only hidden-table').problems).toMatchObject([
      { severity: 'warning', message: expect.stringContaining('rev31.gp3 wins') },
    ]);
    save('merged', { ...RETAIL, 'mymod.ufo': archiveOf(MOD) });
    expect(run('sounds merge merged --out merged/gamedata/sound.tdf').status).toBe(0);
    expect(json('sounds units merged').map(({ sounds }) => sounds)).toEqual([
      { select1: 'cmdsel1', select2: 'grunt' },
      { ok: 'kbot', ok1: '' },
    ]);
  });

  test.for([
    ['explain retail', 2, /missing required argument 'unit'/],
    ['explain retail armcon', 1, /did you mean ARMCOM/],
    ['units', 1, /no context is current/],
    ['units retail --units-dir unitz', 1, /one of: .*Units/],
    ['check mymod/gamedata/sound.tdf', 1, /name the mod's folder/],
    ['merge mymod retail --out mymod/gamedata/sound.tdf', 1, /one of the sources/],
  ])('%s exits with %i', ([words, status, cause]) => {
    const stderr = expect.stringMatching(cause);
    expect(run(`sounds ${words}`)).toMatchObject({ status, stdout: '', stderr });
  });
});

describe('mount', () => {
  test('the shell answers a script, and goes on after a mistake', () => {
    const input =
      'cd SOUNDS\npwd\nls\ncat nope\ndescribe ../gamedata/sound.tdf\narchives\nexit\npwd';
    const { status, stdout, stderr } = run('mount modded --no-cache', { input });
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^whirlkart: there is no nope/)]);
    expect(stdout).toMatch(
      /^\/sounds\nCMDSEL1.WAV +2250 +totala1.hpi\ngrunt.wav +2250 +mymod.ufo\n/,
    );
    expect(stdout).toMatch(/From +modded.rev31.gp3\nHides +modded.mymod.ufo/);
    expect(stdout).toMatch(/rev31.gp3\n3 .*mymod.ufo\n4 .*totala1.hpi\n$/);
  });

  test('flatten writes the winners, with one spelling of each folder', () => {
    expect(run('mount flatten modded --target flat').status).toBe(0);
    expect(openFolder(join(cwd, 'flat')).files.map(({ path }) => path)).toEqual([
      'Units/ARMCOM.FBI',
      'Units/ARMPW.FBI',
      'gamedata/SOUND.TDF',
      'sounds/CMDSEL1.WAV',
      'sounds/grunt.wav',
      'sounds/kbot.wav',
    ]);
  });
});

describe('ctx', () => {
  test('a context stands in for the path, with its flags', () => {
    const settings = 'own';
    run('ctx add retail --alias ta --game totala --version 3.1c', { settings });
    run('ctx add mymod --base retail', { settings });
    expect(json('ctx', { settings })).toMatchObject([
      { alias: 'ta', game: 'totala', version: '3.1c', current: true },
      { alias: 'mymod', current: false },
    ]);
    expect(run('ctx path', { settings }).stdout).toBe(`${join(cwd, 'retail')}\n`);
    expect(json('sounds units', { settings, context: 'mymod' })[0].sounds.select2).toBe('grunt');
    expect(run('ctx add mymod --alias ta', { settings }).stderr).toMatch(/--replace/);
    run('ctx here --alias top', { settings });
    run('ctx delete ta', { settings });
    expect(run('ctx list', { settings }).stdout).toMatch(/Path\n +mymod .*\n\* +top .*\n$/);
  });

  const stored = readFileSync(join(ROOT, 'test/fixtures/contexts-1.json'), 'utf8');
  const readBack = (settings) =>
    readFileSync(join(cwd, settings, 'whirlkart/contexts.json'), 'utf8');

  test('a file of version 1 opens whole, and a change keeps the rest of it', () => {
    save('old', { 'whirlkart/contexts.json': stored });
    expect(json('ctx', { settings: 'old' })).toMatchObject(JSON.parse(stored).contexts);
    run('ctx use patched', { settings: 'old' });
    expect(JSON.parse(readBack('old'))).toEqual({ ...JSON.parse(stored), current: 'patched' });
  });

  test('a file of a later version is left as it is', () => {
    const later = stored.replace('"version": 1', '"version": 99');
    save('later', { 'whirlkart/contexts.json': later });
    expect(run('ctx add retail --alias new', { settings: 'later' }).status).toBe(1);
    expect(readBack('later')).toBe(later);
  });
});
