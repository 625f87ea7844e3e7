// `sounds merge`, `install`, `uninstall` and `diff`, as a modder types them.
import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ROOT, scratchFolder } from './support/processes.ts';
import { archiveOf } from './support/sources.ts';
import {
  BYE,
  CATEGORIES,
  fbi,
  HELLO,
  heardIn,
  PATCH,
  put,
  RETAIL,
  RETAIL_FILES,
  snapshot,
  TABLE,
  tableOf,
  voice,
} from './support/ta-game.ts';

const scratch = scratchFolder();

function folderWith(folders) {
  const cwd = mkdtempSync(join(scratch, 'case-'));
  for (const [name, files] of Object.entries(folders)) put(join(cwd, name), files);
  const env = { ...process.env, XDG_CONFIG_HOME: join(cwd, 'settings'), WHIRLKART_CONTEXT: '' };
  const run = (words) =>
    new Promise((resolve) => {
      const command = [join(ROOT, 'dist/cli/main.js'), ...words.split(' ')];
      execFile(process.execPath, command, { cwd, env }, (error, stdout, stderr) =>
        resolve({ status: error?.code ?? 0, stdout, stderr }),
      );
    });
  const json = async (words) => JSON.parse((await run(`${words} --json`)).stdout);
  return { game: join(cwd, 'game'), run, json };
}

describe('merge', () => {
  const out = `--out game/${TABLE}`;

  test.for([
    ['a game', {}, 'game'],
    ['a game that is named after the mod', {}, 'game/B.ufo game'],
    ['a patched game', { 'mayhem.gp3': PATCH }, 'game'],
    ['a patched game, with the mod named last', { 'mayhem.gp3': PATCH }, 'game game/B.ufo'],
  ])('in %s keeps the numbers and plays the line', async ([, more, sources]) => {
    const { game, json } = folderWith({ game: { ...RETAIL, ...more } });
    const heard = heardIn(game);
    put(game, { 'B.ufo': archiveOf(HELLO) });
    expect((await json(`sounds merge ${sources} ${out}`)).sections).toEqual(
      Object.keys(CATEGORIES),
    );
    expect(heardIn(game)).toEqual({
      ...heard,
      ARMCOM: { ...heard.ARMCOM, select: ['com', 'hello'] },
    });
  });

  test('finds the full table among sources in any order', async () => {
    const files = {
      'patch.gp3': PATCH,
      'mod.tdf': '[ARM_COM]{select2=hello;}[NEW]{}',
      'full.tdf': tableOf(CATEGORIES),
    };
    const { json } = folderWith({ game: RETAIL, '.': files });
    const merges = ['patch.gp3 game --out a.tdf', 'mod.tdf full.tdf --out b.tdf'];
    const bases = await Promise.all(
      merges.map(async (it) => (await json(`sounds merge ${it}`)).base),
    );
    expect(bases).toEqual([join('patch.gp3', 'gamedata/SOUND.TDF'), 'full.tdf']);
  });

  test('plays both of two mods for one category, and reports a conflict with both values', async () => {
    const rival = (stem) => archiveOf({ [TABLE]: `[ARM_TANK]{select1=${stem};}` });
    const mods = {
      'A.ufo': archiveOf(BYE),
      'B.ufo': archiveOf(HELLO),
      'C.ufo': rival('zap'),
      'D.hpi': rival('no'),
    };
    const { game, run } = folderWith({ game: { ...RETAIL, ...mods } });
    const { stdout } = await run(`sounds merge game ${out}`);
    expect(heardIn(game).ARMCOM).toEqual({
      select: ['com', 'hello', 'bye'],
      ok: ['comok', 'bye'],
      cant: ['no'],
    });
    expect(stdout).toMatch(
      /^conflict: \[ARM_TANK\] select: "zap" \(.*C.ufo.*\) wins over "no" \(.*D.hpi/,
    );
  });
});

test("a mod's renamed gamedata folder is read over its base", async () => {
  const mod = {
    'gamedatQ/sound.tdf': '[GLIDER]{select1=whirr;}',
    'unitsQ/glider.fbi': fbi('GLIDER', 'GLIDER'),
    'sounds/whirr.wav': voice('whirr'),
  };
  const { run } = folderWith({ game: RETAIL, mod: { 'mod.ufo': archiveOf(mod) } });
  expect(
    await run('sounds explain mod glider select --base game --units-dir unitsQ'),
  ).toMatchObject({
    stdout: expect.stringContaining('-> sounds/whirr.wav'),
    stderr: expect.stringMatching(/note: gamedatQ.*taken as the gamedata folder/),
  });
});

test("a mod is checked as it would be installed, beside a partial table that hides the game's", async () => {
  const mod = {
    ...BYE,
    'weapons/mine.tdf': '[LASER]{soundstart=bye;}',
    'units/mine.fbi': fbi('ARMPW', 'ARM_TANK'),
  };
  // Every sound of the game's own is missing, which is not the mod's fault.
  const game = {
    'totala1.hpi': archiveOf(
      Object.fromEntries(
        Object.entries(RETAIL_FILES).filter(([path]) => !path.startsWith('Sounds')),
      ),
    ),
    'B.ufo': archiveOf(HELLO),
  };
  const { json } = folderWith({ game, mod });
  const { problems, fix } = await json('sounds check mod --base game --fix');
  expect([problems.filter(({ severity }) => severity !== 'note'), fix.repairs]).toEqual([[], []]);
});

test('a line can be added for a unit that an installed mod brought', async () => {
  const hero = { [TABLE]: '[HERO]{select1=tank;}', 'units/hero.fbi': fbi('HERO', 'HERO') };
  const { run, json } = folderWith({
    game: RETAIL,
    hero,
    '.': { 'hi.mp3': readFileSync('test/fixtures/recordings/tone.mp3') },
  });
  await run('sounds install hero game');
  expect(await json('sounds add mod hero select hi.mp3 --base game')).toMatchObject({
    category: 'HERO',
    lines: [{ key: 'select2' }],
  });
});

test('a mistyped patch is refused, and not merged without', async () => {
  const { run } = folderWith({ game: { ...RETAIL, 'mayhem.gp3': PATCH }, hello: HELLO });
  const commands = ['install hello game', 'merge game hello --out all.tdf'];
  for (const result of await Promise.all(commands.map((it) => run(`sounds ${it} --gp3 mayhme`)))) {
    expect([result.status, result.stderr]).toEqual([1, expect.stringMatching(/no mayhme.gp3/)]);
  }
});

test('two installs at once both play, say what they wrote, and come off again', async () => {
  const { game, run, json } = folderWith({ game: RETAIL, hello: HELLO, bye: BYE });
  const start = snapshot(game);
  const [hello] = await Promise.all([
    run('sounds install hello game'),
    run('sounds install bye game'),
  ]);
  expect(hello.stdout).toMatch(/^Added sounds\/hello.wav.*^ARMCOM\n +select +\+ hello$/ms);
  expect(heardIn(game).ARMCOM.select.sort()).toEqual(['bye', 'com', 'hello']);

  const [ofGame, ofMod, slip] = await Promise.all([
    json('sounds diff game'),
    json('sounds diff hello --base game'),
    run('sounds uninstall game'),
  ]);
  expect(ofGame.differences.map(({ event }) => event)).toEqual(['select', 'ok']);
  expect(ofMod.differences).toMatchObject([
    { unit: 'armcom', event: 'select', added: [{ sound: 'hello' }], removed: [] },
  ]);
  expect([slip.status, slip.stderr]).toEqual([2, expect.stringMatching(/that is a game/)]);

  await run('ctx add game');
  expect((await json('sounds diff hello bye')).differences).toHaveLength(2);
  expect((await json('sounds uninstall hello')).installed).toEqual(['bye']);
  await run('sounds uninstall --all');
  expect(snapshot(game)).toEqual(start);
});

test('diff tells recordings apart by their sound, not their names or numbers', async () => {
  const table = { ...CATEGORIES, ARM_COM: { select: 'renamed', ok1: 'comok', ok1text: 'Yes' } };
  const newer = {
    ...RETAIL,
    [TABLE]: tableOf(table),
    'sounds/renamed.wav': voice('com'),
    'sounds/zap.wav': voice('pew'),
    'sounds/kbot.wav': voice('new'),
  };
  const { run } = folderWith({ game: RETAIL, newer });
  expect((await run('sounds diff game newer')).stdout.replace(/ +/g, ' ').split('\n')).toEqual([
    'ARMCOM',
    ' ok + comok "Yes", - comok',
    ' cant - no, so it is silent',
    ' weapon1 soundstart zap is another recording',
    'ARMDRAG, ARMHAM, ARMPW',
    ' select kbot is another recording',
    '6 differences, in 4 units.',
    '',
  ]);
});
