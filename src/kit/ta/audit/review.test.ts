import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { alone, fbi, GAME, TABLE } from '../../../../test/support/faulty-game.ts';
import { formatAccepted, parseAccepted } from './accepted-format.ts';
import { entryName, passes, planAcceptance, reviewBank } from './index.ts';

const accepted = planAcceptance(alone(GAME));
const review = (changes, options) =>
  reviewBank(alone({ ...GAME, ...changes }, 'C:\\other'), { accepted, ...options });
const openIn = ({ problems }) =>
  problems.filter((it) => !it.accepted && it.severity !== 'note').map(entryName);

test('accepted findings are marked and pass, wherever their lines and the mod have moved', () => {
  const { problems, stale } = review({
    [TABLE]: `\n\n${GAME[TABLE]}`.replaceAll('\n', '\r\n').toUpperCase(),
  });
  expect([passes(problems, true), stale]).toEqual([true, []]);
  expect(problems.filter((it) => it.accepted)).toHaveLength(accepted.length);
  expect(passes(reviewBank(alone(GAME)).problems)).toBe(false);
});

test('a new finding of an accepted kind fails, and so does one more of the very same', () => {
  const changes = {
    [TABLE]: GAME[TABLE].replace('cant1=lost;', 'cant1=lost;cant2=lost;'),
    'units/new.fbi': fbi('NEW', 'SoundCategory=TYPO;'),
  };
  expect(openIn(review(changes))).toEqual([
    'missing-sound: [arm_com] cant=lost',
    'unknown-category: unit new soundcategory=typo',
  ]);
});

test('a unit that TA would drop is new, though others with that cause are accepted', () => {
  const bare = (name) => ({
    [`units/${name}.fbi`]: `[UNITINFO]{UnitName=${name};SoundCategory=TANK;}`,
  });
  const known = planAcceptance(alone({ ...GAME, ...bare('a') }));
  expect(openIn(review({ ...bare('a'), ...bare('b') }, { accepted: known }))).toEqual([
    'dropped-by-ta: unit b copyright',
  ]);
});

test('an entry that no longer occurs is told, and accepting one kind leaves the others be', () => {
  const changes = { 'units/odd.fbi': fbi('ODD', 'SoundCategory=TANK;Weapon1=AXE;') };
  const gone = 'unknown-category: unit odd soundcategory=typo';
  expect(review(changes).stale.map(entryName)).toEqual([gone]);
  expect(review(changes, { only: ['variant-gap'] }).stale).toEqual([]);
  const plan = (only) =>
    planAcceptance(alone({ ...GAME, ...changes }), { accepted, only })
      .map(entryName)
      .sort();
  expect(plan(['unknown-weapon'])).toEqual(
    [...accepted.map(entryName), 'unknown-weapon: unit odd weapon1=axe'].sort(),
  );
  expect(plan(undefined)).not.toContain(gone);
});

test('a file of version 1 opens whole, and is written the same from any order', () => {
  const text = readFileSync('test/fixtures/accepted-findings-1.json', 'utf8');
  const entries = parseAccepted(text);
  expect(entries).toEqual([
    { code: 'dropped-by-ta', about: 'loose files', count: 1 },
    { code: 'missing-sound', about: '[arm_com] cant=lost', count: 2 },
  ]);
  expect(formatAccepted(entries.toReversed())).toBe(text);
});

test('a comment stays with its entry', () => {
  const earlier = formatAccepted(accepted).replace(
    '    "missing-sound',
    '    // not recorded yet\n$&',
  );
  const later = formatAccepted([...accepted, { code: 'a', about: 'b', count: 1 }], earlier);
  expect(later).toContain('// not recorded yet\n    "missing-sound: [arm_com] cant=lost": 1,\n');
});
