import { expect, test } from 'vitest';
import {
  fbi,
  GAME,
  GAME_FOLDERS,
  TABLE,
  tableOf,
  WAV,
} from '../../../../test/support/faulty-game.ts';
import { folderOf } from '../../../../test/support/sources.ts';
import { packWarnings } from './index.ts';

const PARTIAL = { [TABLE]: '[ARM_COM]{select2=hello;}', 'sounds/hello.wav': WAV };
const numbered = (count, entry) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => entry(at)));
const units = (count, category) =>
  numbered(count, (at) => [`units/u${at}.fbi`, fbi(`U${at}`, `SoundCategory=${category};`)]);
const kinds = (mod) => packWarnings(folderOf(mod)).map(({ code, file }) => `${code} ${file}`);
const messages = (mod, game, archiveName = 'mod.ufo') =>
  packWarnings(folderOf(mod, 'mod'), { archiveName, openGame: () => [folderOf(game)] }).map(
    ({ message }) => message,
  );

test('sounds that TA cannot play are named', () => {
  const mod = {
    'sounds/hiss.wav': GAME['sounds/hiss.wav'],
    'sounds/a.mp3': 'ID3',
    'sounds/b.wav': WAV,
    'music/c.mp3': 'ID3',
  };
  expect(kinds(mod)).toEqual(['unplayable-sound sounds/hiss.wav', 'not-wav sounds/a.mp3']);
});

// biome-ignore format: a table
test.for([
  ['one category', PARTIAL, true],
  ["one unit with a copy of the game's category", { [TABLE]: '[OWN]{select1=beep;ok1=yes;}', ...units(1, 'OWN') }, true],
  ["many units that speak with the game's categories", { ...PARTIAL, ...units(30, 'KBOT') }, true],
  ['many units and their one category', { ...PARTIAL, ...units(30, 'ARM_COM') }, false],
  ['one unit with all of its sounds', { ...PARTIAL, [TABLE]: '[OWN]{ok=hello;}', ...units(1, 'OWN') }, false],
  ['very many categories', { [TABLE]: tableOf(numbered(100, (at) => [`C${at}`, ''])) }, false],
])('with no game at hand, %s', ([, mod, isPartial]) => {
  expect(kinds(mod)).toEqual(isPartial ? [`hidden-table ${TABLE}`] : []);
});

test('a few interface sounds are a partial table too', () => {
  expect(kinds({ 'gamedata/allsound.tdf': '[BGM]{sound=tune;}' })).toEqual([
    'hidden-table gamedata/allsound.tdf',
  ]);
});

test('with the game, it is said which would hide which', () => {
  expect(messages(PARTIAL, GAME_FOLDERS.packed)).toEqual([
    expect.stringMatching(/hides the game's.*lacks 4 sections.*sounds install/),
  ]);
  expect(messages(PARTIAL, GAME_FOLDERS.packed, 'z.hpi')).toEqual([
    expect.stringContaining('totala1.hpi wins'),
  ]);
  expect(messages(PARTIAL, GAME_FOLDERS.patched)).toEqual([
    expect.stringContaining('other.gp3 wins'),
  ]);
  expect(messages({ [TABLE]: GAME[TABLE] }, GAME_FOLDERS.packed)).toEqual([]);
  expect(messages({ [TABLE]: GAME[TABLE] }, GAME_FOLDERS.patched)).toEqual([
    expect.stringContaining('other.gp3 would hide'),
  ]);
});
