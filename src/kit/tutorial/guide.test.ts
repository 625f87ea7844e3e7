import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Guide } from './guide.ts';

const steps = [{ id: 'one' }, { id: 'two' }];
const chapters = [
  { id: 'shop', kind: 'open', steps },
  { id: 'first', kind: 'forced', steps },
  { id: 'second', kind: 'forced', steps },
];
const reloaded = (guide) =>
  new Guide({ chapters, progress: JSON.parse(JSON.stringify(guide.progress)) });

function runOut(guide) {
  const seen = [];
  for (; guide.current && seen.length < 20; guide.finishStep())
    seen.push(`${guide.current.chapter.id} ${guide.current.index}`);
  return seen;
}

test('forced chapters come first and in order, and an open one fires once', () => {
  const guide = new Guide({ chapters });
  guide.unlock('shop');
  expect(runOut(guide)).toEqual(['first 0', 'first 1', 'second 0', 'second 1', 'shop 0', 'shop 1']);
  const later = reloaded(guide);
  later.unlock('shop');
  expect(runOut(later)).toEqual([]);
  later.replay('first');
  expect(runOut(later)).toEqual(['first 0', 'first 1']);
});

test('a reload comes back to its step, and an unknown step to the start of its chapter', () => {
  const guide = new Guide({ chapters });
  guide.finishStep();
  expect(reloaded(guide).current.step.id).toBe('two');
  const progress = { finished: ['gone'], at: { first: 'renamed' } };
  expect(new Guide({ chapters, progress }).current.step.id).toBe('one');
});

test.each([
  ['skipped', []],
  ['released', ['second 0', 'second 1']],
])('after a forced step is %s, there remain %j', (outcome, rest) => {
  const guide = new Guide({ chapters });
  guide.finishStep(outcome);
  expect(runOut(guide)).toEqual(rest);
});

test('whatever has happened, the steps run out', () => {
  const ids = fc.constantFrom('shop', 'first', 'second', 'nowhere');
  const move = fc.oneof(
    fc.tuple(fc.constantFrom('unlock', 'replay'), ids),
    fc.tuple(fc.constant('finishStep'), fc.constantFrom('done', 'skipped', 'released')),
    fc.constant(['reload']),
  );
  fc.assert(
    fc.property(fc.array(move, { maxLength: 30 }), (moves) => {
      let guide = new Guide({ chapters });
      for (const [name, value] of moves) {
        if (name === 'reload') guide = reloaded(guide);
        else guide[name](value);
      }
      expect(runOut(guide).length).toBeLessThanOrEqual(6);
    }),
    { seed: 1 },
  );
});
