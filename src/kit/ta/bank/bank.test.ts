import { expect, test } from 'vitest';
import { archiveOf, folderOf } from '../../../../test/support/sources.ts';
import { createRandom, nextRandom } from '../../../base/math/index.ts';
import { mount } from '../mount/index.ts';
import {
  firingSeconds,
  layerBanks,
  loadBank,
  pickVariant,
  SOUND_EVENTS,
  SoundBank,
} from './index.ts';

const load = (contents) => loadBank(mount([folderOf(contents)]));
const fbi = (name, keys = '') => `[UNITINFO]{UnitName=${name};${keys}}`;

function soundsOf(keys) {
  const { bank } = load({ 'units/u.fbi': fbi('U'), 'gamedata/sound.tdf': `[A]{${keys}}` });
  return bank.soundsOf(bank.unit('u'));
}

test('all 23 events are read', () => {
  expect(Object.keys(soundsOf(SOUND_EVENTS.map((event) => `${event}=x;`).join('')))).toHaveLength(
    23,
  );
});

test.each([
  ['select=a;SELECT1=B;select2=c;', { select: 'a', select1: 'b', select2: 'c' }],
  ['select1=a;select3=c;', { select1: 'a' }],
  ['select2=a;select0=b;select01=c;', {}],
  ['ok1=;ok2=b;', { ok1: '', ok2: 'b' }],
  ['count1=a;count11=b;count12=c;count14=d;', { count1: 'a', count11: 'b', count12: 'c' }],
  ['ok=Boom.WAV;ok1=boom.v2;oktext=Hi;okay=x;constructor=y;', { ok: 'boom', ok1: 'boom' }],
  ['ok=a;OK=b;', { ok: 'b' }],
  [`ok=${'x'.repeat(70)};`, { ok: 'x'.repeat(63) }],
])('%s plays exactly these keys', (keys, expected) => {
  expect(soundsOf(keys)).toEqual(expected);
});

test.each([
  ['SoundCategory=second;', 'b', 'name'],
  ['', 'a', 'absent'],
  ['SoundCategory=NONE;', 'a', 'unknown-name'],
  ['SoundCategory=;', 'a', 'unknown-name'],
  ['SoundCategory=2;', 'c', 'number'],
  ['SoundCategory=1ST;', 'b', 'unknown-name'],
  ['SoundCategory=9;', undefined, 'number'],
])('"%s" speaks as %s', (keys, stem, by) => {
  const { bank } = load({
    'units/u.fbi': fbi('U', keys),
    'gamedata/sound.tdf': '[FIRST]{ok=a;}[SECOND]{ok=b;}[Second]{ok=c;}',
  });
  expect([bank.soundsOf(bank.unit('U')).ok, bank.categoryOf(bank.unit('U')).by]).toEqual([
    stem,
    by,
  ]);
});

test('a variant has its own caption and line, and each is as likely as the others', () => {
  const { bank } = load({
    'gamedata/SOUND.TDF': '[A]{\nok=a; oktext=Yes;\nok1=;\nok2=c; OK2TEXT=Aye;}',
  });
  const category = bank.category('a');
  expect(category.events.ok.map(({ caption, place }) => [caption, place.line])).toEqual([
    ['Yes', 2],
    ['', 3],
    ['Aye', 4],
  ]);
  const random = createRandom(1);
  const counts = { ok: 0, ok1: 0, ok2: 0 };
  for (let pick = 0; pick < 3000; pick++)
    counts[pickVariant(category, 'ok', () => nextRandom(random)).key]++;
  for (const count of Object.values(counts)) expect(Math.abs(count - 1000)).toBeLessThan(80);
  expect(pickVariant(category, 'cant')).toBeUndefined();
});

test('a later weapon takes an ID, and of one name the lowest slot wins', () => {
  const { bank, replacedWeapons } = load({
    'weapons/a.tdf':
      '[OLD]{ID=1;}[TWIN]{ID=9;soundhit=high;}[FREE]{soundstart=Pop.wav;burst=3;burstrate=.1;soundtrigger=1;}',
    'weapons/b.tdf': '[NEW]{ID=1;burst=3;burstrate=1;}[twin]{ID=2;soundhit=low;}',
    'weapons/deeper/c.tdf': '[DEEP]{ID=5;}',
  });
  expect([
    replacedWeapons.map(({ name }) => name),
    bank.weapon('old'),
    bank.weapon('deep'),
  ]).toEqual([['OLD'], undefined, undefined]);
  expect(bank.weapon('TWIN').sounds).toEqual({
    soundhit: expect.objectContaining({ stem: 'low' }),
  });
  expect(['free', 'new'].map((name) => firingSeconds(bank.weapon(name)))).toEqual([
    [0, 0.1, 0.2],
    [0],
  ]);
});

test('allsound.tdf gives the first section of a name that has a sound', () => {
  const { bank } = load({
    'gamedata/allsound.tdf': '[BGM]{}[bgm]{sound=a;sound1=x;}[BGM]{sound=b;}',
  });
  expect(bank.interfaceSound('Bgm').sound.stem).toBe('a');
});

test('a broken file hides no other, and a bank survives JSON', () => {
  const { bank, problems } = load({
    'units/a.fbi': '[a]{'.repeat(99),
    'units/b.fbi': `${fbi('B')};`,
    'units/c.fbi': fbi('C'),
  });
  expect(problems.map(({ code, file, line }) => [code, file, line])).toEqual([
    ['unreadable-file', 'units/a.fbi', 1],
    ['syntax-error', 'units/b.fbi', 1],
  ]);
  expect(
    new SoundBank(JSON.parse(JSON.stringify(bank.data))).data.units.map(({ name }) => name),
  ).toEqual(['B', 'C']);
});

test('TA takes one whole sound.tdf, but layering keeps the sections of all', () => {
  const game = mount([
    folderOf({
      'a.ufo': archiveOf({
        'gamedata/sound.tdf': '[OWL]{ok=new;}[FOX]{ok=top;}[FOX]{ok=repeat;}',
        'weapons/w.tdf': '[X]{ID=1;}',
      }),
      'b.ufo': archiveOf({
        'gamedata/sound.tdf': '[FOX]{ok=old;cant=old;}[PIG]{ok=oink;}',
        'weapons/w.tdf': '[Y]{ID=1;}',
      }),
    }),
  ]);
  const summary = ({ bank: { data } }) => [
    ...data.categories.map(
      ({ name, events }) =>
        `${name} ${Object.values(events)
          .flat()
          .map(({ stem }) => stem)}`,
    ),
    ...data.weapons.map(({ name }) => name),
  ];
  expect(summary(loadBank(game))).toEqual(['OWL new', 'FOX top', 'FOX repeat', 'X']);
  expect(summary(layerBanks([game]))).toEqual(['FOX top', 'PIG oink', 'OWL new', 'Y', 'X']);
});
