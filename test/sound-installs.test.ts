// Installing and uninstalling sound mods, on the disk.
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import {
  decodeSound,
  encodeFrames,
  loadBank,
  openArchive,
  wavHeader,
} from '../src/kit/ta/index.ts';
import { installMod, mountPaths, openSource, uninstallMod } from '../src/kit/ta/node/index.ts';
import { scratchFolder } from './support/processes.ts';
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
  snapshot,
  TABLE,
  tableOf,
  voice,
} from './support/ta-game.ts';

const scratch = scratchFolder();
const OWN = {
  [TABLE]: tableOf({ PEEWEE: { ...CATEGORIES.ARM_KBOT, select2: 'pw' } }),
  'units/armpw.fbi': fbi('ARMPW', 'PEEWEE'),
  'sounds/pw.wav': voice('pw'),
};

function gameWith(more = {}) {
  const folder = mkdtempSync(join(scratch, 'case-'));
  const game = put(join(folder, 'game'), { ...RETAIL, ...more });
  const [start, heard] = [snapshot(game), heardIn(game)];
  return {
    game,
    start,
    heard,
    install: (name, files, options) =>
      installMod(openSource(put(join(folder, name), files)), game, options),
    uninstall: (name, options) => uninstallMod(name, game, options),
    read: (path) => readFileSync(join(game, path), 'latin1'),
    /** What was heard at the start, with these events changed. */
    heardWith: (changed) =>
      Object.fromEntries(
        Object.entries(heard).map(([unit, events]) => [unit, { ...events, ...changed[unit] }]),
      ),
  };
}

describe('a mod plays, and nothing else changes', () => {
  test.for([
    ['the plain game', {}],
    ['the retail patch', { 'rev31.gp3': PATCH }],
    ['another patch', { 'mayhem.gp3': PATCH }],
    ['a hidden table of another mod', { 'rev31.gp3': PATCH, 'c.ufo': archiveOf(BYE) }],
    [
      'a loose table in capitals',
      { 'GameData/SOUND.TDF': `// Mine\r\n${tableOf(CATEGORIES)}`, 'SOUNDS/x.wav': voice('x') },
    ],
    ['a strong archive', { '!first.ccx': PATCH }],
    ['a loose unit', { 'units/armpw.fbi': fbi('ARMPW', 'ARM_KBOT') }],
  ])('beside %s', ([, more]) => {
    const { game, start, heardWith, install, uninstall } = gameWith(more);
    install('hello', HELLO);
    install('own', OWN);
    expect(heardIn(game)).toEqual(
      heardWith({ ARMCOM: { select: ['com', 'hello'] }, ARMPW: { select: ['kbot', 'pw'] } }),
    );
    const paths = Object.keys(snapshot(game)).map((path) => path.toLowerCase());
    expect(new Set(paths).size).toBe(paths.length);
    uninstall('hello');
    expect(heardIn(game)).toEqual(heardWith({ ARMPW: { select: ['kbot', 'pw'] } }));
    uninstall('own');
    expect(snapshot(game)).toEqual(start);
  });

  test('a unit changes inside an archive, and keeps what the patch gave it', () => {
    const { game, install } = gameWith({ 'rev31.gp3': PATCH });
    install('own', { ...OWN, 'units/armham.fbi': fbi('ARMHAM', 'PEEWEE', 'MaxDamage=9999;') });
    const { files } = mountPaths(game);
    const read = (path) => [
      files.find(path).layer.kind,
      Buffer.from(files.find(path).read()).toString(),
    ];
    expect(read('units/armpw.fbi')).toEqual([
      'archive',
      fbi('ARMPW', 'PEEWEE', '\tMaxDamage=300;\r\n'),
    ]);
    expect(read('units/armham.fbi')).toEqual(['archive', fbi('ARMHAM', 'PEEWEE')]);
  });

  test("a game's renamed folders are the ones that are written to", () => {
    const patch = archiveOf({
      'gamedatM/sound.tdf': tableOf(CATEGORIES),
      'UnitsM/armpw.fbi': fbi('ARMPW', 'ARM_KBOT'),
    });
    const { game, install } = gameWith({ 'mayhem.gp3': patch });
    expect(install('own', OWN).files.map(({ path }) => path)).toContain('gamedatM/sound.tdf');
    expect(heardIn(game)).toEqual({ ARMPW: { select: ['kbot', 'pw'], ok: ['kbotok'] } });
  });

  test("a partial table that hides the game's is merged into it", () => {
    const { game, install } = gameWith({ 'c.ufo': archiveOf(BYE) });
    install('hello', HELLO);
    const changed = { ARMCOM: { select: ['com', 'bye', 'hello'], ok: ['comok', 'bye'] } };
    expect(heardIn(game)).toEqual(gameWith().heardWith(changed));
  });

  test('a new line whose name is taken keeps its own recording, and so do the others', () => {
    const { game, heardWith, install, uninstall } = gameWith();
    install('a', HELLO);
    install('b', {
      [TABLE]: '[ARM_TANK]{select2=hello;ok1=kbot;}',
      'sounds/hello.wav': voice('b1'),
      'sounds/kbot.wav': voice('b2'),
    });
    const tank = { select: ['tank', 'b1'], ok: ['b2'] };
    expect(heardIn(game)).toEqual(
      heardWith({ ARMCOM: { select: ['com', 'hello'] }, ARMSTUMP: tank }),
    );
    uninstall('a');
    expect(heardIn(game)).toEqual(heardWith({ ARMSTUMP: tank }));
  });

  test("a unit's own category follows the one that it was copied from", () => {
    const { game, install, uninstall } = gameWith();
    install('own', OWN);
    install('all', {
      [TABLE]: '[ARM_KBOT]{select2=all;cant1=all;}',
      'sounds/all.wav': voice('all'),
    });
    expect(heardIn(game).ARMPW).toEqual({
      select: ['kbot', 'all', 'pw'],
      ok: ['kbotok'],
      cant: ['all'],
    });
    const table = tableOf({ ...CATEGORIES, ARM_KBOT: { select1: 'kbot', ok1: 'zap' } });
    put(game, { 'rev31.gp3': archiveOf({ [TABLE]: table }) });
    uninstall('all');
    expect(heardIn(game).ARMPW).toEqual({ select: ['kbot', 'pw'], ok: ['zap'] });
    // An event that the mod has given other lines is its own.
    install('own', { ...OWN, [TABLE]: '[PEEWEE]{select1=kbot;ok1=pw;}' });
    expect(heardIn(game).ARMPW).toEqual({ select: ['kbot'], ok: ['pw'] });
  });

  test("a unit's own category leaves a replaced sound replaced for everyone", () => {
    const { game, install } = gameWith();
    install('own', { ...OWN, 'sounds/kbotok.wav': voice('new') });
    expect(heardIn(game)).toMatchObject({ ARMPW: { ok: ['new'] }, ARMHAM: { ok: ['new'] } });
  });

  test.for([
    ['unit', 'voice', 'unit'],
    ['voice', 'unit'],
    ['unit', 'again', 'voice'],
  ])("lines for another mod's unit play in the order %s, %s", (order) => {
    const { game, install } = gameWith();
    const unit = { [TABLE]: '[HERO]{select1=tank;}', 'units/hero.fbi': fbi('HERO', 'HERO') };
    const mods = { unit, again: unit, voice: { ...HELLO, [TABLE]: '[HERO]{select2=hello;}' } };
    for (const name of order) install(name, mods[name]);
    expect(heardIn(game).HERO.select.sort()).toEqual(['hello', 'tank']);
  });

  test('slips that nobody would hear are named', () => {
    const { notes } = gameWith().install('typos', {
      ...HELLO,
      [TABLE]: '[ARM_CMO]{select2=hello;}[ARM_COM]{selct2=hello;}',
    });
    expect(notes.join()).toMatch(/no unit speaks with \[ARM_CMO\].*no event has the key selct2/);
  });

  test('in a conflict the later mod wins, until it is taken out', () => {
    const { game, install, uninstall } = gameWith();
    const mod = (name) => ({
      [TABLE]: `[ARM_COM]{select1=${name};}`,
      [`sounds/${name}.wav`]: voice(name),
      'sounds/tank.wav': voice(name),
    });
    install('a', mod('a'));
    expect(install('b', mod('b')).conflicts).toMatchObject([
      { key: 'sounds/tank.wav', winner: { file: 'b' }, loser: { file: 'a' } },
      { key: 'select', winner: { file: 'b', value: 'b' }, loser: { file: 'a', value: 'a' } },
    ]);
    expect(heardIn(game)).toMatchObject({ ARMCOM: { select: ['b'] }, ARMSTUMP: { select: ['b'] } });
    uninstall('b');
    expect(heardIn(game)).toMatchObject({ ARMCOM: { select: ['a'] }, ARMSTUMP: { select: ['a'] } });
  });

  test('weapons, the interface and a new unit come too', () => {
    const { game, start, install, uninstall } = gameWith();
    install('big', {
      [TABLE]: '[GLIDER]{select1=whirr;}',
      'gamedata/allsound.tdf': '[EXIT]{sound=whirr;}',
      'units/glider.fbi': fbi('GLIDER', 'GLIDER', 'Weapon1=DART;'),
      'weapons/lasers.tdf': '[LASER]{ID=1;range=999;soundstart=whirr;}[DART]{ID=2;}',
      'objects3d/glider.3do': 'model',
      'sounds/whirr.wav': voice('whirr'),
      'takes/raw.wav': voice('raw'),
    });
    const { bank, files } = loadBank(mountPaths(game));
    expect(heardIn(game).GLIDER).toEqual({ select: ['whirr'] });
    expect(bank.interfaceSound('exit').sound.stem).toBe('whirr');
    expect(Buffer.from(files.find('weapons/lasers.tdf').read()).toString()).toBe(
      '[LASER]{ID=1;range=200;soundstart=whirr;}',
    );
    expect([
      bank.weapon('dart').id,
      files.find('objects3d/glider.3do').size,
      files.find('takes/raw.wav'),
    ]).toEqual([2, 5, undefined]);
    uninstall('big');
    expect(snapshot(game)).toEqual(start);
  });

  test('a sound that the game would play as noise is converted', () => {
    const { game, install } = gameWith();
    const header = wavHeader({
      sampleRate: 22050,
      channelCount: 1,
      frameCount: 2,
      sampleFormat: 'float32',
    });
    install('hello', {
      ...HELLO,
      'sounds/hello.wav': Buffer.concat([
        header,
        encodeFrames([Float32Array.of(0.5, -0.5)], 'float32'),
      ]),
    });
    const written = readFileSync(join(game, 'sounds/hello.wav'));
    expect([written.readUInt16LE(34), ...decodeSound(written).channels[0]]).toEqual([
      16, 0.5, -0.5,
    ]);
  });
});

describe('running it again', () => {
  test('writes nothing, and follows a mod that has changed', () => {
    const { game, install } = gameWith();
    install('hello', HELLO);
    const installed = snapshot(game);
    expect([install('hello', HELLO).files, snapshot(game)]).toEqual([[], installed]);
    expect(install('hello', BYE).installed).toEqual(['hello']);
    expect([heardIn(game).ARMCOM.select, existsSync(join(game, 'sounds/hello.wav'))]).toEqual([
      ['com', 'bye'],
      false,
    ]);
  });

  test('tells a moved mod from another of the same name', () => {
    const { game, install, uninstall } = gameWith();
    install('first/mod', HELLO);
    expect(install('moved/mod', HELLO).installed).toEqual(['mod']);
    expect(install('other/mod', BYE).installed).toEqual(['mod', 'mod-2']);
    const other = join(game, '../other/mod');
    expect(uninstall(other).installed).toEqual(['mod']);
    expect(() => uninstall(other)).toThrow(/is not installed/);
    const packed = put(join(game, '../moved'), { 'mod.ufo': archiveOf(BYE) });
    expect(installMod(openSource(join(packed, 'mod.ufo')), game).installed).toEqual(['mod']);
  });

  test('a dry run gives the same report, and writes nothing', () => {
    const { game, start, install } = gameWith({ 'rev31.gp3': PATCH });
    const planned = install('own', OWN, { dryRun: true });
    expect(snapshot(game)).toEqual(start);
    expect(install('own', OWN)).toEqual(planned);
  });
});

describe('hand edits', () => {
  test('in the table outlast every mod, and keep the sounds that they play', () => {
    const { game, start, install, uninstall, read } = gameWith();
    install('hello', HELLO);
    const edit = (text) => `// Mine\r\n${text.replace('ok1=kbotok', 'ok1=hello')}`;
    put(game, { [TABLE]: edit(read(TABLE)) });
    install('bye', BYE);
    install('own', OWN);
    uninstall('hello');
    expect(heardIn(game)).toMatchObject({
      ARMCOM: { select: ['com', 'bye'] },
      ARMHAM: { ok: ['hello'] },
    });
    uninstall(undefined);
    expect(read(TABLE)).toBe(edit(tableOf(CATEGORIES)));
    expect(
      Object.keys(snapshot(game))
        .filter((path) => !(path in start))
        .sort(),
    ).toEqual(['gamedata', TABLE, 'sounds', 'sounds/hello.wav']);
  });

  test("that leave a gap or a byte order mark do not silence the mods' lines", () => {
    const { game, install, uninstall, read } = gameWith();
    install('hello', HELLO);
    install('bye', BYE);
    put(game, { [TABLE]: `\uFEFF// Mine\r\n${read(TABLE).replace('\tselect2=hello;\r\n', '')}` });
    uninstall('hello');
    expect([read(TABLE).slice(0, 7), heardIn(game).ARMCOM.select]).toEqual([
      '// Mine',
      ['com', 'bye'],
    ]);
    uninstall('bye');
    expect(read(TABLE)).toBe(`// Mine\r\n${tableOf(CATEGORIES)}`);
  });

  test.for([
    [(text) => `${text}[OOPS]{`, /never closed/],
    [(text) => text.replace('kbotok;', 'kbotok'), /a ; is missing/],
  ])('that break the table stop the command, which then has changed nothing', ([edit, cause]) => {
    const { game, install, uninstall, read } = gameWith();
    install('hello', HELLO);
    put(game, { [TABLE]: edit(read(TABLE)) });
    const broken = snapshot(game);
    expect(() => uninstall('hello')).toThrow(cause);
    expect(snapshot(game)).toEqual(broken);
  });

  test('are not undone by a mod that changes the same line', () => {
    const { game, install, uninstall, read } = gameWith();
    const exit = (stem) => ({ 'gamedata/allsound.tdf': `[EXIT]{sound=${stem};}` });
    install('hello', { ...HELLO, ...exit('hello') });
    put(game, { [TABLE]: read(TABLE).replace('ok1=comok', 'ok1=tank'), ...exit('zap') });
    install('b', { [TABLE]: '[ARM_COM]{ok1=b;}', 'sounds/b.wav': voice('b'), ...exit('b') });
    expect(heardIn(game).ARMCOM.ok).toEqual(['tank', 'b']);
    uninstall('b');
    expect([heardIn(game).ARMCOM.ok, read('gamedata/allsound.tdf')]).toEqual([
      ['tank'],
      '[EXIT]{sound=zap;}',
    ]);
  });

  test('that emptied the table do not leave the game silent', () => {
    const { game, start, install, uninstall } = gameWith();
    install('hello', HELLO);
    put(game, { [TABLE]: '' });
    uninstall('hello');
    expect(snapshot(game)).toEqual(start);
  });

  test('in a sound stay, beside the one that the mod had replaced', () => {
    const { game, install, uninstall } = gameWith({ 'sounds/tank.wav': voice('loose') });
    install('a', { 'sounds/tank.wav': voice('a') });
    put(game, { 'sounds/tank.wav': voice('mine') });
    uninstall('a');
    expect(heardIn(game).ARMSTUMP.select).toEqual(['mine']);
    expect(readFileSync(join(game, 'sounds/tank.wav.bak'))).toEqual(Buffer.from(voice('loose')));
  });

  test('in a patch stay, whether it was updated or packed anew', () => {
    const { game, install, uninstall } = gameWith({ 'rev31.gp3': PATCH });
    const newer = (category) =>
      archiveOf({ 'Units/ARMPW.FBI': fbi('ARMPW', category, 'MaxDamage=5;') });
    install('own', OWN);
    put(game, { 'rev31.gp3': newer('ARM_KBOT') });
    install('hello', HELLO);
    expect(heardIn(game).ARMPW.select).toEqual(['kbot', 'pw']);
    uninstall('own');
    expect(readFileSync(join(game, 'rev31.gp3'))).toEqual(Buffer.from(newer('ARM_KBOT')));

    install('own', OWN);
    put(game, { 'rev31.gp3': newer('PEEWEE') });
    uninstall('own');
    const [unit] = openArchive(readFileSync(join(game, 'rev31.gp3'))).files;
    expect(Buffer.from(unit.read()).toString()).toBe(fbi('ARMPW', 'ARM_KBOT', 'MaxDamage=5;'));
  });

  test('that took a mod out are undone by installing it again', () => {
    const { game, install } = gameWith();
    install('hello', HELLO);
    put(game, { [TABLE]: `// Mine\r\n${tableOf(CATEGORIES)}` });
    rmSync(join(game, 'sounds'), { recursive: true });
    install('hello', HELLO);
    expect(heardIn(game).ARMCOM.select).toEqual(['com', 'hello']);
  });
});

test('a game with a record of version 1 still opens, and comes back as it was', () => {
  const files = unzipSync(readFileSync('test/fixtures/installs-1.zip'));
  const folder = put(mkdtempSync(join(scratch, 'case-')), files);
  const game = join(folder, 'game');
  uninstallMod('hello', game);
  expect(heardIn(game)).toMatchObject({
    ARMCOM: { select: ['com'] },
    ARMPW: { select: ['kbot', 'pw'] },
    GLIDER: { select: ['tank'] },
  });
  uninstallMod('own', game);
  expect(snapshot(game)).toEqual(snapshot(join(folder, 'before')));
});

describe('what is refused changes nothing', () => {
  test.for([
    [{ [TABLE]: HELLO[TABLE] }, /sounds\/hello.wav is neither in the mod nor in the game/],
    [{ ...HELLO, 'sounds/hello.wav': 'ID3\x03\0\0\0\0\0\0\0\0\0\0' }, /MP3/],
    [{ ...HELLO, [TABLE]: '[ARM_COM]{select2=hello\nok2=hello;}' }, /a ; is missing/],
    [{ 'units/armpw.fbi': fbi('ARMPW', 'PEWEE') }, /no category PEWEE/],
    [{ 'weapons/new.tdf': '[DART]{ID=1;}' }, /ID 1, which is the game's LASER/],
    [{ 'sounds/comok.mp3': 'ID3' }, /nothing in it would be heard.*only WAV/],
    [{ 'inner/sounds/hello.wav': voice('hello') }, /inner\/ has some/],
  ])('%#', ([files, cause]) => {
    const { game, start, install } = gameWith();
    expect(() => install('bad', files)).toThrow(cause);
    expect(snapshot(game)).toEqual(start);
  });

  test('a game and a mod that are swapped', () => {
    const { game } = gameWith();
    const mod = put(join(game, '../mod'), HELLO);
    expect(() => installMod(openSource(game), mod)).toThrow(/name the mod first/);
  });

  test('a record that names a place outside the game', () => {
    const { game, install, uninstall, read } = gameWith();
    install('hello', HELLO);
    const record = '.whirlkart-installs/record.json';
    put(game, {
      [record]: read(record).replaceAll('sounds/hello.wav', '../hello/sounds/hello.wav'),
    });
    expect(() => uninstall('hello')).toThrow(/could lead out of the game/);
  });
});
