import { describe, expect, test } from 'vitest';
import { archiveOf, folderOf } from '../../../../test/support/sources.ts';
import { fbi, GAME_FILES, lineWav } from '../../../../test/support/voices.ts';
import { decodeSound, loadBank, loudnessOf, mount, readTake } from '../index.ts';
import { chooseVoices, findSpeaker, openVoices, planAddition } from './index.ts';

const TABLE = 'gamedata/sound.tdf';
const gameOf = (files) => ({
  target: 'ta',
  loaded: loadBank(mount([folderOf({ 'totala1.hpi': archiveOf(files) })])),
});
const GAME = gameOf(GAME_FILES);

/** Gives the plan, the mod's files after it, and what a unit then says. */
async function add(mod, words, { game = GAME, wav = lineWav(), ...options } = {}) {
  const [typed, event, ...names] = words.split(' ');
  const open = (files) => openVoices(folderOf(files, 'mod'), game ?? undefined);
  const voices = open(mod);
  const takes = await Promise.all(names.map((name) => readTake(name, wav)));
  const speaker = findSpeaker(voices, typed);
  const plan = planAddition(voices, { speaker, event, takes, trim: true, level: true, ...options });
  const files = { ...mod, ...Object.fromEntries(plan.files.map((it) => [it.path, it.bytes])) };
  const { bank } = open(files);
  return {
    plan,
    files,
    paths: plan.files.map(({ path }) => path),
    text: (path = TABLE) => Buffer.from(files[path]).toString('latin1'),
    says: (unit) => bank.soundsOf(bank.unit(unit)),
  };
}

describe('numbering', () => {
  test("a new mod gets only its own line, numbered after the game's last", async () => {
    const { text, paths } = await add({}, 'armcom select hello.mp3', { caption: 'Olé' });
    expect(paths).toEqual(['sounds/hello.wav', TABLE]);
    expect(text().trim()).toBe('[ARM_COM]\r\n{\r\n\tselect2=hello;\r\n\tselect2text=Olé;\r\n}');
  });

  test("a mod with only its own line goes on from that, after the game's", async () => {
    const { text, says } = await add({ [TABLE]: '[arm_com]{select2=hi;}' }, 'armcom select a.wav');
    expect(text()).toBe('[arm_com]{select2=hi;select3=a;}');
    expect(says('armcom')).toEqual({
      select1: 'comsel',
      select2: 'hi',
      select3: 'a',
      count1: 'one',
    });
  });

  test.each([
    ['armcom count1', 'count11'],
    ['armcom ok', 'ok1'],
    ['cor_com select', 'select1'],
  ])('%s gets %s', async (words, key) => {
    expect((await add({}, `${words} a.wav`)).plan.lines[0].key).toBe(key);
  });

  test.each([
    ['the game', {}, GAME],
    ['a whole mod', GAME_FILES, null],
  ])('a dead key of %s stays dead, and is not lost', async (_, mod, game) => {
    const { says, plan, text } = await add(mod, 'armpw ok a.wav b.wav', { game });
    expect(says('armpw')).toEqual({ select1: 'botsel', ok1: 'botok', ok2: 'a', ok3: 'b' });
    expect(plan.notes).toHaveLength(1);
    if (!game) expect(text()).toContain('ok5=never;');
  });

  test("a slip in the game's category does not become the mod's", async () => {
    const game = gameOf({ ...GAME_FILES, [TABLE]: '[ARM_COM]{select1=comsel;ok1=x\r\ncant1=y;}' });
    const { text } = await add({}, 'armcom select a.wav', { game, ownCategory: true });
    expect(text().replace(/\s/g, '')).toBe('[ARMCOM_VOICE]{select1=comsel;select2=a;}');
  });

  test.each([
    [{ [TABLE]: '[ARM_COM]{select2=a\nok1=b;}' }, {}, /a ; is missing/],
    [{ [TABLE]: '[ARM_COM]{select2=a;' }, {}, /}/],
    [{}, { caption: 'Cześć' }, /Windows-1252/],
    [{}, { caption: 'a;b' }, /cannot hold ";"/],
    [{}, { categoryName: 'cor_com' }, /in use already/],
    [{}, { categoryName: 'a]b' }, /cannot name a category/],
  ])('what cannot be written is refused: %#', async (mod, options, message) => {
    await expect(add(mod, 'armcom select a.wav', options)).rejects.toThrow(message);
  });
});

describe('files', () => {
  test.each([
    ['C:\\takes\\Héllo;.v2.MP3', 'hello-v2'],
    ['aux.wav', 'aux-2'],
    ['привет.wav', 'arm-com-select'],
    ['COMSEL.ogg', 'comsel-2'],
    ['never.ogg', 'never-2'],
    [`${'a'.repeat(99)}.wav`, 'a'.repeat(28)],
  ])('%s becomes %s', async (name, stem) => {
    const { plan } = await add({}, `armcom select ${name}`, { wav: lineWav({ hertz: 500 }) });
    expect(plan.lines[0].stem).toBe(stem);
  });

  test("the mod's spelling is followed, and a recording inside it is left alone", async () => {
    const mod = { 'Sounds/Hi.WAV': lineWav(), 'GameData/SOUND.TDF': '', 'Units/x.txt': '' };
    const { paths } = await add(mod, 'armpw select Sounds/Hi.WAV', { ownCategory: true });
    expect(paths).toEqual(['Sounds/hi-2.wav', 'GameData/SOUND.TDF', 'Units/peewee.fbi']);
  });

  test.each([
    ['armpw select', -12, 'event'],
    ['armpw cant', -18, 'category'],
    ['cor_com select', -15, 'default'],
  ])('%s is brought to %i dB', async (words, decibels, from) => {
    const { plan, files } = await add({}, `${words} a.wav`);
    expect(plan.level.from).toBe(from);
    expect(loudnessOf(decodeSound(files['sounds/a.wav']))).toBeCloseTo(decibels, 1);
  });

  test('a second run adds nothing at any level, but another take of that name is added', async () => {
    const first = await add({}, 'armcom select a.wav a.wav', { level: false });
    expect(first.says('armcom').select3).toBeUndefined();
    expect((await add(first.files, 'armcom select a.wav')).paths).toEqual([]);
    const captioned = await add(first.files, 'armcom select a.wav', { caption: 'Hi' });
    expect([captioned.paths, captioned.text().includes('select2text=Hi;')]).toEqual([
      [TABLE],
      true,
    ]);
    const other = await add(first.files, 'armcom select a.wav', { wav: lineWav({ hertz: 500 }) });
    expect(other.says('armcom').select3).toBe('a-2');
  });

  test('after a kill between any two writes, the same command gives the same mod', async () => {
    const run = (mod) => add(mod, 'armpw select a.wav', { ownCategory: true });
    const whole = await run({});
    for (const count of [1, 2]) {
      const left = whole.paths.slice(0, count).map((path) => [path, whole.files[path]]);
      expect((await run(Object.fromEntries(left))).files).toEqual(whole.files);
    }
  });
});

describe('categories', () => {
  test('those who share the category are named', async () => {
    const { plan } = await add({}, 'peewee.fbi select a.wav');
    expect(plan.sharedWith.toSorted()).toEqual(['ARMMINE', 'ARMROCK', 'ARMWALL']);
  });

  test('a unit gets its own once, and only one value of its FBI changes', async () => {
    const first = await add({}, 'armpw select a.wav', { ownCategory: true });
    expect(first.text('units/peewee.fbi')).toBe(fbi('ARMPW', 'ARMPW_VOICE'));
    expect(first.plan.notes.join()).toContain('multiplayer');
    const second = await add(first.files, 'armpw select b.wav', { ownCategory: true });
    const { says, paths } = await add(second.files, 'armpw select c.wav');
    expect([second.paths, paths]).toEqual([
      ['sounds/b.wav', TABLE],
      ['sounds/c.wav', TABLE],
    ]);
    expect(says('armpw')).toEqual({
      select1: 'botsel',
      select2: 'a',
      select3: 'b',
      select4: 'c',
      ok1: 'botok',
    });
    expect(says('armrock')).toEqual({ select1: 'botsel', ok1: 'botok' });
  });

  test.each(['armwall', 'armmine'])('%s only falls back, and so gets its own', async (unit) => {
    const { says } = await add({}, `${unit} select a.wav`);
    expect(says(unit)).toEqual({ select1: 'botsel', select2: 'a', ok1: 'botok' });
    expect(says('armpw').select2).toBeUndefined();
  });

  test('a new category takes no name that another unit asks for', async () => {
    const mod = { 'units/new.fbi': fbi('NEW', 'armpw_voice') };
    const { plan } = await add(mod, 'armpw select a.wav', { ownCategory: true });
    expect(plan.category).toBe('ARMPW_VOICE2');
  });
});

describe('without a base game', () => {
  const ours = {
    [TABLE]: '[PIXEL]{ok1=beep;}',
    'units/pixel.fbi': '[UNITINFO]{UnitName=pixel;SoundCategory=PIXEL;}',
  };
  const whirlkart = { ...gameOf(ours), target: 'whirlkart', drivers: ['pixel', 'hero'] };
  const choose = (mod, typed, usual) =>
    chooseVoices({ mod: folderOf(mod), options: {}, whirlkart, loadUsualGame: () => usual }, typed)
      .game?.target;

  test('the mod comes first, then the usual game, then Whirlkart', () => {
    expect(choose(GAME_FILES, 'armcom', GAME.loaded)).toBeUndefined();
    expect(choose({}, 'armcom', GAME.loaded)).toBe('ta');
    expect(choose({}, 'pixel', GAME.loaded)).toBe('whirlkart');
    expect(choose({}, 'hero')).toBe('whirlkart');
    expect(() => choose({}, 'armcon', GAME.loaded)).toThrow(/did you mean ARMCOM/);
  });

  test.each([
    [{ 'units/new.fbi': fbi('NEW', 'ARM_KBOT') }, 'new'],
    [{ [TABLE]: '[ARM_COM]{select2=hello;}' }, 'arm_com'],
    [{}, 'armcom'],
  ])("a mod that leans on the game's table needs the game: %#", (mod, typed) => {
    expect(() => choose(mod, typed)).toThrow(/--base/);
    expect(choose(mod, typed, GAME.loaded)).toBe('ta');
  });
});
