import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { archiveOf, folderOf } from '../../../../test/support/sources.ts';
import { loadBank } from '../bank/index.ts';
import { applyCipher } from '../hpi/cipher.ts';
import { openArchive } from '../hpi/index.ts';
import { mount } from '../mount/index.ts';
import { encodeWav } from '../sound/index.ts';
import { checkBank, explainUnit, groupProblems, PROBLEM_TITLES, usesOf } from './index.ts';

const TABLE = 'gamedata/sound.tdf';
const COPYRIGHT = 'Copyright=Copyright 1997 Humongous Entertainment. All rights reserved.;';

const wav = (sampleRate = 11025, channelCount = 1) =>
  encodeWav({ sampleRate, channels: Array(channelCount).fill(new Float32Array(20)) });
const fbi = (keys, name = 'TANK') => `[UNITINFO]{UnitName=${name};${COPYRIGHT}\n${keys}}`;
/** The given lines start on line 3. */
const voice = (lines) => ({ [TABLE]: `[VOICE]{\nselect1=hello;\n${lines}\n}` });
const gun = (lines) => ({ 'weapons/guns.tdf': `[GUN]{ID=1;\n${lines}\n}` });
const tank = (keys) => ({ 'units/tank.fbi': fbi(keys) });

const CLEAN = {
  ...tank('SoundCategory=VOICE;Weapon1=GUN;'),
  ...voice(''),
  ...gun('soundstart=hello;'),
  'sounds/hello.wav': wav(),
};

/** A game folder with the clean mod, as changed, in mod.ufo. */
const load = (changes = {}, beside = {}) =>
  loadBank(mount([folderOf({ 'mod.ufo': archiveOf({ ...CLEAN, ...changes }), ...beside })]));
const check = (...args) => checkBank(load(...args));
const codesOf = (problems) => problems.map(({ code }) => code);

const asFloat = Buffer.from(wav());
asFloat.writeUInt16LE(3, 20);
asFloat.writeUInt16LE(4, 32);
asFloat.writeUInt16LE(32, 34);

const manyWeapons = (count) => ({
  'weapons/guns.tdf': Array.from(
    { length: count },
    (_, id) => `[${id === 0 ? 'GUN' : id}]{ID=${id};soundhit=hit${id};}`,
  ).join('\n'),
  ...Object.fromEntries(Array.from({ length: count }, (_, id) => [`sounds/hit${id}.wav`, wav()])),
});

const unreadable = archiveOf({ 'units/other.fbi': fbi('', 'OTHER') });
unreadable[unreadable.length - 45] ^= 1;

const HELLO = 'sounds/hello.wav';
// biome-ignore format: a table
const CASES = [
  ['error missing-sound', voice('ok1=gone;'), `${TABLE}:3`, 'sounds/gone.wav is missing'],
  ['error missing-sound', voice('ok1=helo;'), `${TABLE}:3`, 'did you mean hello?'],
  ['warning unknown-category', tank('SoundCategory=VOISE;'), 'units/tank.fbi:2', '[VOICE], plays instead; did you mean VOICE?'],
  ['note unknown-category', tank('SoundCategory=NONE;'), 'units/tank.fbi:2', 'category 0, [VOICE], plays'],
  ['warning no-category', tank(''), 'units/tank.fbi:1', 'category 0, [VOICE]'],
  ['warning variant-gap', voice('select3=hello;'), `${TABLE}:3`, 'rename it select2'],
  ['warning unknown-key', voice('arived1=hello;'), `${TABLE}:3`, 'nearest event is arrived'],
  ['warning unknown-key', voice('select0=hello;'), `${TABLE}:3`, 'rename it select2'],
  ['warning unknown-key', voice('ok1text=Yes;'), `${TABLE}:3`, 'caption of ok1'],
  ['warning unknown-key', gun('soundhitt=hello;'), 'weapons/guns.tdf:2', 'nearest key is soundhit'],
  ['note written-extension', voice('ok1=hello.WAV;'), `${TABLE}:3`, 'is implied'],
  ['warning written-extension', voice('ok1=hello.v2;'), `${TABLE}:3`, 'opens sounds/hello.wav'],
  ['warning odd-rate', { [HELLO]: wav(7000) }, HELLO, '7000 Hz'],
  ['note stereo', { [HELLO]: wav(22050, 2) }, HELLO, 'mono'],
  ['note raw-sound', { [HELLO]: Buffer.alloc(99, 128) }, HELLO, 'no header'],
  ['warning not-wav', { 'sounds/song.mp3': 'ID3' }, 'sounds/song.mp3', 'music/'],
  ['error unplayable-sound', { [HELLO]: asFloat }, HELLO, 'float'],
  ['error damaged-sound', { [HELLO]: wav().subarray(0, 50) }, HELLO, 'cut short'],
  ['note unused-sound', { 'sounds/spare.wav': wav() }, 'sounds/spare.wav', 'no key plays it'],
  ['error missing-semicolon', voice('ok1=hello\ncant1=hello;'), `${TABLE}:3`, 'the key cant1'],
  ['error stray-text', voice('ok1=hello;;cant1=hello;'), `${TABLE}:3`, 'the key cant1'],
  ['error syntax-error', { [TABLE]: '[VOICE]{select1=hello;}\n;' }, `${TABLE}:2`, 'not followed by ='],
  ['error text-cut-off', voice('}}[LOST]{'), `${TABLE}:3`, 'closes nothing'],
  ['warning misplaced-text', voice('[INNER]{}'), `${TABLE}:3`, 'inside [VOICE]'],
  ['error misread-encoding', { [TABLE]: '\uFEFF[VOICE]{ok1=hello;}' }, `${TABLE}:1`, 'byte order mark'],
  ['error misread-encoding', voice('select1text=Olé;'), `${TABLE}:3`, 'UTF-8'],
  ['warning repeated-key', voice('select1=;'), `${TABLE}:2`, 'number them'],
  ['warning repeated-section', voice('}[voice]{'), `${TABLE}:3`, 'also on line 1'],
  ['warning repeated-unit', { 'units/twin.fbi': fbi('SoundCategory=VOICE;') }, 'units/twin.fbi:1', 'units/tank.fbi:1'],
  ['warning no-unit-name', { 'units/none.fbi': '[UNITINFO]{}' }, 'units/none.fbi:1', 'no UnitName'],
  ['warning too-long', voice(`select1text=${'a'.repeat(64)};`), `${TABLE}:3`, '63 characters'],
  ['note caption-not-shown', voice('cant=hello;canttext=No;'), `${TABLE}:3`, 'Cannot Comply'],
  ['note unused-category', voice('}[SPARE]{'), `${TABLE}:3`, '[SPARE]'],
  ['warning false-flag', gun('soundtrigger=true;'), 'weapons/guns.tdf:2', 'write 1'],
  ['warning unknown-weapon', tank('SoundCategory=VOICE;Weapon1=GUM;'), 'units/tank.fbi:2', 'mean GUN?'],
  ['warning replaced-weapon', { 'weapons/a.tdf': '[OLD]{ID=1;}' }, 'weapons/a.tdf:1', 'takes ID 1'],
  ['warning dropped-by-ta', { 'weapons/a.tdf': '[OLD]{}' }, 'weapons/a.tdf:1', 'without an ID'],
  ['error slot-overflow', manyWeapons(256), 'weapons/guns.tdf:256', "256 of TA's 255"],
  ['note renamed-part', { 'unitsX/a.fbi': '' }, 'unitsX', '--units-dir'],
].map(([kind, changes, ...rest]) => [kind, changes, {}, ...rest]);

const ciphered255 = Buffer.from(archiveOf({ a: 'b' }, { key: 0 }));
ciphered255[12] = 255;
ciphered255.set(applyCipher(ciphered255.subarray(20, -36), 255, 20), 20);

const manyArchives = (count) =>
  Object.fromEntries(
    [...'abcdefghijkl'.slice(0, count)].map((name) => [`${name}.hpi`, archiveOf({ a: 'b' })]),
  );

// biome-ignore format: a table
const CASES_BESIDE = [
  ['warning hidden-table', { 'a.ccx': archiveOf(voice('')) }, TABLE, 'the copy in a.ccx wins'],
  ['warning hidden-file', { [HELLO]: wav() }, HELLO, 'the loose copy in game wins'],
  ['error missing-trailer', { 'a.ufo': archiveOf({ a: 'b' }, { trailer: false }) }, 'a.ufo', 'skips'],
  ['error bad-archive', { 'a.ufo': 'HAPI' }, 'a.ufo', 'cut short'],
  ['error unreadable-file', { 'a.ufo': unreadable }, 'units/other.fbi', 'checksum'],
  ['warning archive-not-mounted', { 'a.hpi': archiveOf({ a: 'b' }, { version: 2 }) }, 'a.hpi', 'Kingdoms'],
  ['warning archive-not-mounted', { 'a.ufo': ciphered255 }, 'a.ufo', 'key 255'],
  ['warning too-many-archives', manyArchives(12), 'k.hpi', 'past the tenth: k.hpi, l.hpi;'],
  ['warning dropped-by-ta', { 'units/a.fbi': fbi('SoundCategory=0;', 'A') }, 'units/a.fbi', 'only from archives'],
].map(([kind, ...rest]) => [kind, {}, ...rest]);

test('a clean mod has no problems, even with every slot of the table taken', () => {
  expect(check()).toEqual([]);
  expect(check(manyWeapons(255), manyArchives(10))).toEqual([]);
});

test.for([...CASES, ...CASES_BESIDE])(
  'finds %s, and nothing else (%#)',
  ([kind, changes, beside, place, words]) => {
    const found = check(changes, beside).map(({ severity, code, file, line, message }) => [
      `${severity} ${code}`,
      line === null ? file : `${file}:${line}`,
      message,
    ]);
    expect(found).toEqual([[kind, place, expect.stringContaining(words)]]);
  },
);

test('each code has a case here', () => {
  const tested = [...CASES, ...CASES_BESIDE].map(([kind]) => kind.split(' ')[1]);
  expect(new Set([...tested, 'needs-base', 'empty-bank'])).toEqual(
    new Set(Object.keys(PROBLEM_TITLES)),
  );
});

test.for(['', 'none', 'NO_SOUND', 'NoSound', 'no sounds', 'NULL', 'SILENT', '""', '-'])(
  'SoundCategory=%s is deliberate',
  (value) => {
    expect(check(tank(`SoundCategory=${value};`))).toMatchObject([{ severity: 'note' }]);
  },
);

test('loose units and weapons are one finding', () => {
  const [{ places }, ...others] = checkBank(loadBank(mount([folderOf(CLEAN)])));
  expect([places.length, others]).toEqual([2, []]);
});

test('a name with a dot of its own needs its extension', () => {
  expect(check({ ...voice('ok1=v1.2.wav;'), 'sounds/v1.2.wav': wav() })).toEqual([]);
});

test('music and menus may be stereo', () => {
  const music = { 'gamedata/allsound.tdf': '[BGM]{sound=tune;}', 'sounds/tune.wav': wav(22050, 2) };
  expect(codesOf(checkBank(load(music)))).toEqual([]);
});

test('a mod that was packed for Kingdoms alone is read, with a warning', () => {
  const loaded = loadBank(mount([folderOf({ 'mod.ufo': archiveOf(CLEAN, { version: 2 }) })]));
  expect(codesOf(checkBank(loaded))).toEqual(['archive-not-mounted']);
});

test('a mod that lies a folder too deep does not pass for a clean one', () => {
  const loaded = loadBank(mount([folderOf({ [`My Mod/${TABLE}`]: '[VOICE]{}' })]));
  expect(checkBank(loaded)).toMatchObject([
    { code: 'empty-bank', message: expect.stringContaining('My Mod/ has some') },
  ]);
});

test('the files that a cut archive has lost are one entry', () => {
  const whole = archiveOf({ ...CLEAN, 'units/two.fbi': fbi('', 'TWO') }, { method: 'none' });
  const lost = checkBank(loadBank(mount([openArchive(whole.subarray(0, 300))])));
  const group = groupProblems(lost).find(({ code }) => code === 'unreadable-file');
  expect([group.count, group.entries.length]).toEqual([4, 1]);
});

test('a numbered neighbour that plays is not offered for a missing file', () => {
  const [{ message }] = check({ ...voice('ok1=yes1;ok2=yes2;'), 'sounds/yes1.wav': wav() });
  expect(message).toBe('sounds/yes2.wav is missing; add it, or correct the name');
});

describe('with a base game', () => {
  const retailVoice = voice('cant1=cantdo4;underattack=warning1;count5=count1;');

  test('a mod that names its sounds is said to need it, and they are only notes', () => {
    expect(check(retailVoice).map(({ severity, code }) => `${severity} ${code}`)).toEqual([
      'note needs-base',
      ...Array(3).fill('note missing-sound'),
    ]);
  });

  test("the game's own faults are left out, and the mod's are errors", () => {
    const sounds = { 'sounds/cantdo4.wav': wav(7000), 'sounds/warning1.wav': wav() };
    const base = folderOf({ 'totala1.hpi': archiveOf(sounds) }, 'base');
    const mod = folderOf({ 'mod.ufo': archiveOf({ ...CLEAN, ...retailVoice }) });
    const loadBase = () => loadBank(mount([base]));
    expect(checkBank({ ...loadBank(mount([mod, base])), loadBase })).toMatchObject([
      { severity: 'error', message: expect.stringContaining('count1.wav') },
    ]);
  });
});

test("what harms only TA is left out for Whirlkart's own mods", () => {
  const loaded = loadBank(mount([folderOf({ ...CLEAN, [HELLO]: wav(7000) })]));
  expect(new Set(codesOf(checkBank(loaded)))).toEqual(new Set(['dropped-by-ta', 'odd-rate']));
  expect(checkBank(loaded, { target: 'whirlkart' })).toEqual([]);
});

test('one slip in 500 units is one entry', () => {
  const units = Array.from({ length: 500 }, (_, index) => [
    `units/${index}.fbi`,
    fbi('SoundCategory=NONE;', `U${index}`),
  ]);
  const [group, ...others] = groupProblems(check(Object.fromEntries(units)));
  expect([group.count, group.entries.length, others]).toEqual([500, 1, []]);
});

test('the uses of a file are the keys that play it, with their units', () => {
  const { bank } = load({
    ...voice('select3=hello;ok=HELLO.wav;'),
    'gamedata/allsound.tdf': '[BGM]{sound=hello;}',
  });
  const uses = usesOf(bank).get('hello');
  expect(uses.map(({ name, key, units }) => [name, key, ...units].join(' '))).toEqual([
    'VOICE select1 TANK',
    'VOICE ok TANK',
    'GUN soundstart TANK',
    'BGM sound',
  ]);
});

test('whatever is done to its text, a mod can be checked and explained', () => {
  const paths = Object.keys(CLEAN).filter((path) => path !== HELLO);
  const piece = fc.constantFrom(...'[]{}=;.\\\n\0é', '//', '/*', 'ok1', 'text', '9', '__proto__');
  const edit = fc.tuple(fc.constantFrom(...paths), fc.nat(), fc.nat(4), piece);
  fc.assert(
    fc.property(fc.array(edit, { maxLength: 8 }), (edits) => {
      const contents = { ...CLEAN };
      for (const [path, where, removed, text] of edits) {
        const at = where % (contents[path].length + 1);
        contents[path] = contents[path].slice(0, at) + text + contents[path].slice(at + removed);
      }
      const loaded = loadBank(mount([folderOf(contents)]));
      for (const unit of loaded.bank.data.units) {
        expect(explainUnit(loaded, unit).events).toHaveLength(23);
      }
      for (const { code, message } of checkBank(loaded)) {
        expect(PROBLEM_TITLES).toHaveProperty(code);
        expect(message).not.toMatch(/\n|undefined/);
      }
    }),
    { seed: 1997, numRuns: 1500 },
  );
});
