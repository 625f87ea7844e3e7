import { expect, test } from 'vitest';
import { OVAL, trackFile } from '../../test/support/scenes.ts';
import { folderOf } from '../../test/support/sources.ts';
import { mount } from '../ta/index.ts';
import { layerMods, serveBank, voiceOf } from './index.ts';

const mod = (name, contents) => mount([folderOf(contents, name)]);
const builtIn = {
  files: [],
  bank: mod('built-in', {
    'units/fox.fbi': '[UNITINFO]{UnitName=fox;SoundCategory=FOX;}',
    'gamedata/sound.tdf': '[FOX]{ok=fox;}[OWL]{ok=owl;}[PIG]{ok=pig;}',
  }),
};
const voices = ({ sounds: { bank } }, ...ids) =>
  ids.map((id) => voiceOf(bank, { id }).events.ok[0].stem);

test('voice packs coexist, and the later one wins a category that both name', () => {
  const game = layerMods(builtIn, [
    mod('first', { 'gamedata/sound.tdf': '[FOX]{ok=first;}[OWL]{ok=first;}' }),
    mod('second', { 'GameData/Sound.tdf': '[owl]{ok=second;}' }),
  ]);
  expect(voices(game, 'fox', 'owl', 'pig', 'stranger')).toEqual([
    'first',
    'second',
    'pig',
    'first',
  ]);
});

test("an FBI gives a driver another mod's category", () => {
  const game = layerMods(builtIn, [
    mod('pack', { 'gamedata/sound.tdf': '[TANK]{ok=clank;}' }),
    mod('mine', { 'units/any.fbi': '[UNITINFO]{UnitName=FOX;SoundCategory=tank;}' }),
  ]);
  expect(voices(game, 'fox')).toEqual(['clank']);
});

test("a folder's broken files are named and left out, and other programs' JSON is passed over", () => {
  const cups = {
    format: 'whirlkart-cups',
    version: 1,
    cups: [{ id: 'c', name: 'C', tracks: ['broken'] }],
  };
  const game = layerMods(builtIn, [
    mod('mine', {
      'package.json': '{ "name": "mine" }',
      'tracks/broken.json': '{ "format": "whirlkart-track",\n "version": ',
      'tracks/good.JSON': JSON.stringify(trackFile(OVAL)),
      'cups.json': JSON.stringify(cups),
      'gamedata/sound.tdf': '[OWL]{ok=hoot;}\n[PIG]{ok=oink}',
    }),
  ]);
  expect(game.problems.map(({ layer, file, line }) => `${layer} ${file}:${line}`)).toEqual([
    'mine tracks/broken.json:2',
    'mine cups.json:1',
    'mine gamedata/sound.tdf:2',
  ]);
  expect([game.content.tracks.length, game.content.cups, voices(game, 'owl')]).toEqual([
    1,
    [],
    ['hoot'],
  ]);
});

test('players can fetch only the sounds that the bank names, and music', () => {
  const { sounds } = layerMods(builtIn, [
    mod('mine', {
      'Sounds/OWL.wav': '',
      'sounds/unused.wav': '',
      'sounds/owl.mp3': '',
      'Music/A Song.MP3': '',
      'notes.txt': '',
    }),
  ]);
  expect(serveBank(sounds, { drivers: [], items: [] }).served.files).toEqual([
    'sounds/owl.wav',
    'music/a song.mp3',
  ]);
});
