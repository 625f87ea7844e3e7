import { describe, expect, test } from 'vitest';
import {
  alone,
  CATEGORIES,
  COMMANDER_LINES,
  fbi,
  GAME,
  GAME_FOLDERS,
  overGame,
  TABLE,
  tableOf,
  WAV,
  wavAs,
} from '../../../../test/support/faulty-game.ts';
import { archiveOf } from '../../../../test/support/sources.ts';
import { checkBank } from './index.ts';

const HELLO = { 'sounds/hello.wav': WAV };
const PARTIAL = { [TABLE]: '[ARM_COM]{select2=hello;}', ...HELLO };
const withCommander = (lines) => ({
  [TABLE]: `// moved down\n${tableOf({ ...CATEGORIES, ARM_COM: COMMANDER_LINES + lines })}`,
  ...HELLO,
});
const kindsOf = (problems) => problems.map(({ severity, code }) => `${severity} ${code}`);

describe.for(
  Object.keys(GAME_FOLDERS).flatMap((form) => [
    [form, false],
    [form, true],
  ]),
)('over a %s game, packed: %s', ([form, isPacked]) => {
  const all = (mod) => checkBank(overGame(mod, GAME_FOLDERS[form], isPacked));
  const faults = (mod) =>
    all(mod)
      .filter(({ code }) => !code.startsWith('hidden-'))
      .map(({ code, about }) => `${code}: ${about}`);

  test("a copy of the game's table with one good line has no faults", () => {
    expect(faults(withCommander('select2=hello;\n'))).toEqual([]);
  });

  test("a new fault is told, though the game has one just like it and may hide the mod's table", () => {
    const mod = withCommander('select2=hello;\ncant2=lost;\nok5=beep;\nbuild=lost;\n');
    expect(faults(mod)).toEqual([
      'missing-sound: [arm_com] cant=lost',
      'missing-sound: [arm_com] build=lost',
      'variant-gap: [arm_com] ok5=beep',
    ]);
    const { line } = all(mod)[0];
    expect(mod[TABLE].split('\n')[line - 1]).toBe('cant2=lost;');
  });

  test("a partial table goes on from the game's lines, and has one finding", () => {
    expect(all(PARTIAL)).toMatchObject([
      {
        severity: isPacked ? 'warning' : 'note',
        code: 'hidden-table',
        message: expect.stringContaining('"sounds install"'),
      },
    ]);
    expect(all(PARTIAL)[0].message).toContain(
      isPacked && form !== 'packed' ? 'it is hidden' : "it hides the game's",
    );
  });

  test("a partial table's own faults are told", () => {
    expect(faults({ [TABLE]: '[ARM_COM]{select1text=Hi;\nselect2=gone;\nselect4=beep;}' })).toEqual(
      ['missing-sound: [arm_com] select=gone', 'variant-gap: [arm_com] select4=beep'],
    );
  });

  test("a slip in a partial table is not blamed on the game's units", () => {
    expect(faults({ [TABLE]: '[ARM_COM]{select2=beep}' })).toEqual(['syntax-error: sound.tdf']);
    expect(faults({ [TABLE]: '[ARM_COM]{select2=beep\nok2=beep;}' })).toEqual([
      'missing-semicolon: [arm_com] select2',
    ]);
  });

  test('a mod that lies a folder too deep does not pass for a clean one', () => {
    expect(kindsOf(all({ [`My Mod/${TABLE}`]: '[ARM_COM]{}' }))).toEqual(['warning empty-bank']);
  });

  test('a unit that is given a copy of its category, with one line more, is clean', () => {
    const mod = {
      [TABLE]: tableOf({ OWN: `${COMMANDER_LINES}select2=hello;\n` }),
      'units/armcom.fbi': GAME['units/armcom.fbi'].replace('=ARM_COM', '=OWN'),
      ...HELLO,
    };
    expect(faults(mod)).toEqual([]);
    if (!isPacked) expect(kindsOf(all(mod))).toEqual(['note hidden-table']);
  });

  test("a new category is not excused by the game's faults", () => {
    const mod = {
      [TABLE]: '[NEW]{select1=lost;}',
      'units/new.fbi': fbi('NEW', 'SoundCategory=NEW;Weapon1=NOGUN;'),
    };
    expect(faults(mod)).toEqual([
      'missing-sound: [new] select=lost',
      'unknown-weapon: unit new weapon1=nogun',
    ]);
  });

  test('copies of faulty units, weapons and sounds are left out, and a new bad sound is not', () => {
    const { [TABLE]: _, ...copies } = GAME;
    expect(all(copies)).toEqual([]);
    expect(faults({ 'sounds/hiss.wav': wavAs('float32', { hertz: 200 }) })).toEqual([
      'unplayable-sound: sounds/hiss.wav',
    ]);
  });

  test("harm to the game's units is told", () => {
    const { SHIP, ...others } = CATEGORIES;
    expect(faults({ [TABLE]: tableOf(others) })).toEqual([
      'unknown-category: unit ship soundcategory=ship',
    ]);
    expect(faults({ [TABLE]: tableOf({ SHIP, ...others }) })).toEqual([
      'unknown-category: unit odd soundcategory=typo',
    ]);
  });
});

test('a partial table that lies in a game is one warning, whichever wins', () => {
  for (const game of [GAME_FOLDERS.packed, GAME_FOLDERS.patched]) {
    const problems = checkBank(alone({ ...game, 'mod.ufo': archiveOf(PARTIAL) }));
    expect(
      problems.filter(
        ({ code, message }) => code === 'hidden-table' && message.includes('install'),
      ),
    ).toMatchObject([{ severity: 'warning', layer: 'mod/mod.ufo' }]);
  }
});

test('tables that a merged one has taken in are only notes', () => {
  const game = {
    ...GAME_FOLDERS.patched,
    'mod.ufo': archiveOf(PARTIAL),
    ...withCommander('select2=hello;'),
  };
  expect(kindsOf(checkBank(alone(game)).filter(({ code }) => code === 'hidden-table'))).toEqual(
    Array(3).fill('note hidden-table'),
  );
});

test("a table in a folder that the mod renames does not go on from the game's", () => {
  const problems = checkBank(overGame({ 'gamedatQ/sound.tdf': PARTIAL[TABLE], ...HELLO }));
  expect(problems.map(({ about }) => about)).toEqual(
    expect.arrayContaining(['[arm_com] select2=hello', 'unit tank soundcategory=tank']),
  );
});

test('without a base, a line that may go on from the game is not judged', () => {
  expect(checkBank(alone(PARTIAL))).toMatchObject([
    {
      code: 'needs-base',
      message: expect.stringContaining('judge 1 gap in numbers, 1 unused sound'),
    },
    { severity: 'note', code: 'variant-gap', needsBase: true },
    { severity: 'note', code: 'unused-sound', needsBase: true },
  ]);
});
