import { expect, test } from 'vitest';
import { OVAL, trackFile } from '../../../test/support/scenes.ts';
import { folderOf, themeFiles } from '../../../test/support/sources.ts';
import { encodeWav, mount, soundPath } from '../../kit/ta/index.ts';
import { layerMods, serveBank, voiceOf, writtenStem } from './index.ts';

const mod = (name, contents) => mount([folderOf(contents, name)]);
const builtIn = {
  files: themeFiles('meadow', 'desert'),
  bank: mod('built-in', {
    'units/fox.fbi': '[UNITINFO]{UnitName=fox;SoundCategory=FOX;}',
    'gamedata/sound.tdf': '[FOX]{ok=fox;}[OWL]{ok=owl;}[PIG]{ok=pig;}',
    'gamedata/allsound.tdf': '[GO]{sound=go;}[BGM]{sound=tune;}[INTRO_SNOW]{sound=bells;}',
  }),
};
const wav = (frames) => encodeWav({ sampleRate: 11025, channels: [new Float32Array(frames)] });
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
      'Sounds/OWL.wav': wav(1),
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

const fileOf = ({ sounds }, stem) => sounds.files.find(soundPath(stem))?.read();
const sectionOf = ({ sounds }, name) => sounds.bank.interfaceSound(name).sound.stem;
const told = ({ problems }) => problems.map(({ file, message }) => `${file}: ${message}`);
const json = (format, rest) =>
  JSON.stringify({ format: `whirlkart-${format}`, version: 1, ...rest });

test("packs whose files share a name each play their own, and leave the game's alone", () => {
  const pack = (name, frames) =>
    mod(name, { 'gamedata/sound.tdf': `[${name}]{ok=go;}`, 'sounds/go.wav': wav(frames) });
  const game = layerMods(builtIn, [pack('owl', 2), pack('pig', 4)]);
  const stems = [...voices(game, 'owl', 'pig'), sectionOf(game, 'go')];
  expect(stems.map((stem) => fileOf(game, stem)?.length)).toEqual([
    wav(2).length,
    wav(4).length,
    undefined,
  ]);
  expect([stems.map(writtenStem), stems[2]]).toEqual([['go', 'go', 'go'], 'go']);
});

test('a file alone replaces the sounds of its name, and a pack may borrow a file', () => {
  const game = layerMods(builtIn, [
    mod('base', {
      'gamedata/sound.tdf': '[OWL]{ok=a;}[X]{ok=b;}',
      'sounds/a.wav': wav(2),
      'sounds/b.wav': wav(4),
    }),
    mod('top', {
      'gamedata/sound.tdf': '[PIG]{ok=b;}',
      'sounds/a.wav': wav(6),
      'sounds/fox.wav': wav(8),
    }),
  ]);
  expect(voices(game, 'owl', 'pig', 'fox').map((stem) => fileOf(game, stem).length)).toEqual(
    [6, 4, 8].map((frames) => wav(frames).length),
  );
});

test('a section whose file is nowhere gives way, but an empty one is silence', () => {
  const game = layerMods(builtIn, [
    mod('ta', { 'gamedata/allsound.tdf': '[BGM]{sound=drone2;}[GO]{sound=;}' }),
  ]);
  expect([sectionOf(game, 'bgm'), sectionOf(game, 'go')]).toEqual(['tune', '']);
  expect(told(game)).toEqual([expect.stringContaining('no mod holds the sounds of [BGM]')]);
});

test('a damaged sound is named, and hides nothing', () => {
  const game = layerMods(builtIn, [mod('mine', { 'sounds/fox.wav': wav(100).subarray(0, 60) })]);
  expect(fileOf(game, 'fox')).toBeUndefined();
  expect(told(game)).toEqual([expect.stringMatching(/^sounds\/fox.wav: .*cut short/)]);
});

test.each([
  [{}, 'there are no units'],
  [{ 'My Mod/gamedata/sound.tdf': '', 'My Mod/mix.json': json('mix') }, 'My Mod/ has some'],
  [{ 'sound.tdf': '', 'sounds/a.wav': '' }, 'only in gamedata/'],
  [{ 'music/menu.ogg': '' }, 'only .mp3 files'],
  [{ 'music/Album/one.mp3': '' }, 'directly in music/'],
  [{ 'a.json': json('mix').replace('whirl', 'Whirl') }, '"format" must be'],
  [
    { 'a.json': json('mix', { sounds: [{ id: 'a', loop: { fromSeconds: 2, toSeconds: 1 } }] }) },
    'must end after',
  ],
  [{ 'a.json': json('cutscene', { id: 'intro-nowhere', frames: 9 }) }, 'no scene is called'],
  [
    {
      'a.json': json('cutscene', {
        id: 'intro',
        frames: 9,
        clips: ['Intro', 'player.OK', 'go', 'crash.wav'].map((sound) => ({ frame: 0, sound })),
      }),
    },
    'no sound "crash.wav"',
  ],
])('what would never play is warned of: %j', (contents, words) => {
  expect(told(layerMods(builtIn, [mod('mine', contents)]))).toEqual([
    expect.stringContaining(words),
  ]);
});

test('a mix names files and events as sound.tdf may', () => {
  const mix = json('mix', {
    sounds: [{ id: 'Hello.WAV', loop: { toSeconds: 2 } }],
    voices: [{ id: 'Select', priority: 1, cooldownSeconds: 0 }],
  });
  expect(layerMods(builtIn, [mod('mine', { 'mix.json': mix })])).toMatchObject({
    content: { sounds: [{ id: 'hello', loop: { fromSeconds: 0 } }], voices: [{ id: 'select' }] },
    problems: [],
  });
});
