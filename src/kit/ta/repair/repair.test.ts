import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  alone,
  fbi,
  GAME,
  overGame,
  TABLE,
  tone,
  WAV,
  wavAs,
} from '../../../../test/support/faulty-game.ts';
import { archiveOf, folderOf } from '../../../../test/support/sources.ts';
import { planAcceptance } from '../audit/index.ts';
import { decodeSound, faultInGame } from '../sound/index.ts';
import { planRepairs } from './index.ts';

const WHOLE = {
  'units/a.fbi': fbi('A', 'SoundCategory=V;'),
  'sounds/a.wav': WAV,
  'sounds/b.wav': WAV,
};
const planOf = (mod, open = alone, options = {}) =>
  planRepairs(open(mod), () => folderOf(mod), options);

/** Also checks that a second run would change nothing. */
async function repaired(mod, open = alone) {
  const plan = await planOf(mod, open);
  const files = { ...mod };
  for (const { path, before, after } of plan.changes) {
    expect(before && Buffer.from(before)).toEqual(mod[path] && Buffer.from(mod[path]));
    if (after) files[path] = after;
    else delete files[path];
  }
  expect((await planOf(files, open)).changes).toEqual([]);
  return { ...plan, files, textOf: (path = TABLE) => Buffer.from(files[path]).toString('latin1') };
}

const SAME = undefined;
// biome-ignore format: a table
test.for([
  ['a gap', '[V]{ok1=a; OK3 = b; // c\r\n\tOk3Text=Hi;ok7=a;}', '[V]{ok1=a; OK2 = b; // c\r\n\tOk2Text=Hi;ok3=a;}'],
  ['no first number', '[V]{ok2=a;}', '[V]{ok1=a;}'],
  ['numbers from 0', '[V]{ok0=a;ok0text=Hi;ok1=b;ok2=b;}', '[V]{ok3=a;ok3text=Hi;ok1=b;ok2=b;}'],
  ['leading zeros', '[V]{ok01=a;ok02=b;count503=a;}', '[V]{ok1=a;ok2=b;count51=a;}'],
  ['a gap that a misspelt key would fill', '[V]{select1=a;selct2=b;select3=a;}', SAME],
  ['a gap that has a caption', '[V]{ok1=a;ok2text=Hi;ok3=b;}', SAME],
  ['a gap whose key is swallowed', '[V]{ok1=a ok2=b;ok3=b;}', SAME],
  ['an extension', '[V]{ok1=a.WAV;ok1text=see a.wav;ok2=b.v2;}', '[V]{ok1=a;ok1text=see a.wav;ok2=b.v2;}'],
  ['a repeat', '[V]\r\n{\r\n\tok=a;\r\n\tok=A; // kept\r\n\tok=a;\r\n}', '[V]\r\n{\r\n\t // kept\r\n\tok=a;\r\n}'],
  ['a key with two values', '[V]{ok=a;ok=b;}', SAME],
  ['missing semicolons', '[V]{\r\nok1=a // c;\r\nok2=b\r\n\r\nok4=a;}', '[V]{\r\nok1=a; // c;\r\nok2=b;\r\n\r\nok3=a;}'],
  ["the file's last semicolon", '[V]{ok1=a;\nok2=b\n}\n', '[V]{ok1=a;\nok2=b;\n}\n'],
  ['a semicolon before a brace', '[V]{ok=a}\n[W]{ok=b}', '[V]{ok=a;}\n[W]{ok=b;}'],
  ['a value of several lines', '[V]{ok=a;oktext=one\ntwo\ncant=a;}', SAME],
  ['spare semicolons', '[V]{ok=a;;\ncant=b;};\n[W]{};', '[V]{ok=a;\ncant=b;}\n[W]{}'],
  ['a semicolon that may be a comment', '[V]{ok=a;\n;cant=b;}', SAME],
  ['a name that is nearly right', '[V]{ok=aa;selct=a;}', SAME],
  ['a byte order mark', '\uFEFF[V]{ok=a;}', '[V]{ok=a;}'],
  ['UTF-8', '[V]{ok=a;oktext=Olé;}', '[V]{ok=a;oktext=Ol\xe9;}'],
  ['UTF-16', Buffer.from('\uFEFF[V]{ok2=a;ok2text=é;}', 'utf16le'), '[V]{ok1=a;ok1text=\xe9;}'],
  ['text that Windows-1252 lacks', '[V]{ok=a;oktext=Да;}', SAME],
  ['text that is garbled already', '[V]{ok=a;oktext=OlÃ©;}', SAME],
])('%s', async ([, text, wanted]) => {
  const { textOf } = await repaired({ ...WHOLE, [TABLE]: text });
  expect(textOf()).toBe(wanted ?? Buffer.from(text).toString('latin1'));
});

test('a flag is switched on, and the checksum is mentioned', async () => {
  const weapons = (flag) => `[A]{ID=1;soundtrigger=${flag};}[B]{ID=2;soundtrigger=2;}`;
  const { textOf, remarks } = await repaired({ 'weapons/w.tdf': weapons('TRUE') });
  expect([textOf('weapons/w.tdf'), remarks]).toEqual([
    weapons(1),
    [expect.stringContaining('checksum of weapons/w.tdf')],
  ]);
});

test("a partial table's line never lands on one of the game's", async () => {
  const mod = (lines) => ({ [TABLE]: `[SHIP]{${lines}}`, 'sounds/a.wav': WAV });
  expect((await repaired(mod('select3=a;ok0=a;'))).textOf()).toBe('[SHIP]{select3=a;ok0=a;}');
  expect((await repaired(mod('select3=a;ok0=a;'), overGame)).textOf()).toBe(
    '[SHIP]{select3=a;ok2=a;}',
  );
  expect((await repaired(mod('select1=a;select9=a;'), overGame)).textOf()).toBe(
    '[SHIP]{select1=a;select3=a;}',
  );
});

test('a partial table with a byte order mark and no last semicolon is mended over its game', async () => {
  const mod = { [TABLE]: '\uFEFF[SHIP]{select3=a}', 'sounds/a.wav': WAV };
  expect((await repaired(mod, overGame)).textOf()).toBe('[SHIP]{select3=a;}');
});

test("the game's faults stay, in its own files and in copies of them", async () => {
  expect(await planOf(GAME, (mod) => overGame(mod, GAME))).toEqual({
    repairs: [],
    changes: [],
    left: [],
    remarks: [],
  });
});

test('a file keeps its own path over a game that renames the folder', async () => {
  const game = { 'weaponQ/a.tdf': '[A]{ID=1;}' };
  const { textOf } = await repaired({ 'Weapons/b.tdf': '[B]{ID=2;soundtrigger=yes;}' }, (mod) =>
    overGame(mod, game),
  );
  expect(textOf('Weapons/b.tdf')).toBe('[B]{ID=2;soundtrigger=1;}');
});

test('accepted findings and other kinds stay', async () => {
  const codesIn = async (options) =>
    (await planOf(GAME, alone, options)).repairs.map(({ code }) => code);
  expect(await codesIn({ only: ['false-flag'] })).toEqual(['false-flag']);
  expect(await codesIn({ accepted: planAcceptance(alone(GAME)) })).toEqual(['written-extension']);
});

test('nothing is repaired in an archive, and that is said', async () => {
  expect(await planOf({ 'mod.ufo': archiveOf(GAME) })).toMatchObject({
    changes: [],
    remarks: [expect.stringMatching(/inside an archive.*mod\.ufo/)],
  });
});

const withOddChunk = Buffer.concat([
  WAV.subarray(0, 12),
  Buffer.from('note\x01\0\0\0x\0'),
  WAV.subarray(12),
]);
withOddChunk.writeUInt32LE(withOddChunk.length - 8, 4);

test.for([
  ['floats', wavAs('float32'), 1],
  ['24 bits in stereo', wavAs('pcm24', { channelCount: 2 }), 2],
  ['stereo floats at 48 kHz', wavAs('float32', { sampleRate: 48000, channelCount: 2 }), 2],
  ['six channels', wavAs('pcm16', { channelCount: 6 }), 1],
  ['an odd chunk', withOddChunk, 1],
])('a WAV with %s becomes one that sounds the same', async ([, bytes, channelCount]) => {
  const { files } = await repaired({ 'sounds/a.wav': bytes });
  const { sampleRate, channels } = decodeSound(files['sounds/a.wav']);
  expect([faultInGame(files['sounds/a.wav']), sampleRate, channels.length]).toEqual([
    undefined,
    22050,
    channelCount,
  ]);
  const errors = tone().map((sample, at) => Math.abs(sample - channels[0][at]));
  expect(Math.max(...errors.subarray(200, -200))).toBeLessThan(0.02);
});

/** Twenty silent frames of mono at 44,100 Hz. */
const MP3 = Buffer.concat(
  Array(20).fill(Buffer.concat([Buffer.from([0xff, 0xfb, 0x90, 0xc0])], 417)),
);

test('an MP3 is converted where it is named .wav, or where one key wants it', async () => {
  const { files, textOf, left } = await repaired({
    [TABLE]: '[V]{ok1=named;ok2=Wanted.mp3;ok3=twice;ok4=cut;}',
    'sounds/named.wav': MP3,
    'sounds/wanted.MP3': MP3,
    'sounds/spare.mp3': MP3,
    'sounds/twice.mp3': MP3,
    'sounds/twice.ogg': MP3,
    'sounds/cut.wav': WAV.subarray(0, 99),
  });
  const playable = Object.keys(files).filter((path) => path !== TABLE && !faultInGame(files[path]));
  expect([playable, files['sounds/wanted.MP3']]).toEqual([
    ['sounds/named.wav', 'sounds/wanted.wav'],
    undefined,
  ]);
  expect(textOf()).toContain('ok2=Wanted;');
  expect(left.map(({ file }) => file)).toEqual(['sounds/cut.wav', 'sounds/twice.mp3']);
});

test('whatever the text, repairs come to an end and lose no line that played', async () => {
  const piece = fc.constantFrom(
    ...'[]{}=;;\n\n é',
    '//',
    '/*',
    '.wav',
    'ok0=a;',
    'ok5=b;',
    'ok1=a;',
    'text',
    '3',
  );
  const edit = fc.tuple(fc.nat(), fc.nat(2), piece);
  const played = (mod) =>
    alone(mod)
      .bank.data.categories.flatMap(({ events }) => Object.values(events).flat())
      .map(({ key, stem }) => `${key}=${stem}`);
  await fc.assert(
    fc.asyncProperty(fc.array(edit, { maxLength: 5 }), async (edits) => {
      let text = '[V]\n{\nok1=a;\nok2=b;\nok2text=Hi;\ncant=a;\n}\n';
      for (const [where, removed, insert] of edits) {
        const at = where % (text.length + 1);
        text = text.slice(0, at) + insert + text.slice(at + removed);
      }
      const mod = { ...WHOLE, [TABLE]: text };
      const { files, repairs } = await repaired(mod);
      // A key that was swallowed may replace an earlier one, as its author wrote it to.
      if (repairs.some(({ message }) => message.includes(';'))) return;
      expect(played(files)).toEqual(expect.arrayContaining(played(mod)));
    }),
    { seed: 1997, numRuns: 200 },
  );
});
