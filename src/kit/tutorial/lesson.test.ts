import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LessonGate } from './lesson.ts';

const HOLD = { inputs: ['left'], holdSeconds: 1 };
const CHORD = { inputs: ['left', 'drift'], holdSeconds: 1 };

/** Holds exactly these inputs for a time, and gives every step. */
function hold(gate, seconds, inputs = [], frameSeconds = 1 / 64) {
  const isHeld = (input) => inputs.includes(input);
  return Array.from({ length: seconds / frameSeconds }, () => gate.update(frameSeconds, isHeld));
}

const gameSeconds = (steps) => steps.reduce((sum, { seconds }) => sum + seconds, 0);
const changes = (steps) => steps.flatMap(({ change }) => change ?? []);

function prompting(lesson) {
  const gate = new LessonGate();
  gate.begin(lesson);
  hold(gate, 1);
  return gate;
}

test.each([1 / 256, 1 / 32, 1])('the game stops in the same place at frames of %f s', (frame) => {
  const gate = new LessonGate({ slowSeconds: 0.5 });
  gate.begin(HOLD);
  expect(gameSeconds(hold(gate, 3, [], frame))).toBeCloseTo(0.25, 9);
});

test('after a tap the prompt returns at once, and taps never add up to a hold', () => {
  const gate = prompting(HOLD);
  for (let tap = 0; tap < 10; tap++) {
    expect(hold(gate, 0.5, ['left']).at(-1).phase).toBe('holding');
    expect(hold(gate, 0.25)[0]).toMatchObject({ phase: 'prompting', share: 0, change: 'broken' });
  }
  expect(changes(hold(gate, 2, ['left']))).toEqual(['passed']);
});

test.each([
  ['left', 'drift'],
  ['drift', 'left'],
])('%s without %s does nothing, and releasing it prompts again', (one, other) => {
  const gate = prompting(CHORD);
  const alone = hold(gate, 5, [one]);
  expect([gameSeconds(alone), gate.allows(one), gate.allows('item')]).toEqual([0, false, true]);
  expect(alone.at(-1).missing).toEqual([other]);
  hold(gate, 0.5, [one, other]);
  expect(gate.allows(one)).toBe(true);
  expect(hold(gate, 0.25, [other])[0]).toMatchObject({ change: 'broken', missing: [one] });
});

test('inputs that are already held count, and the game never slows', () => {
  const gate = new LessonGate();
  gate.begin(CHORD);
  const steps = hold(gate, 1, CHORD.inputs);
  expect([gameSeconds(steps), changes(steps)]).toEqual([1, ['passed']]);
});

test('whatever came before, holding the inputs finishes a lesson and frees the game', () => {
  const inputs = fc.subarray(['a', 'b', 'c', 'd', 'e']);
  const lessons = fc.record({ inputs, holdSeconds: fc.constantFrom(undefined, 0, 0.3, 2) });
  const frames = fc.oneof(fc.double({ min: -1, max: 30 }), fc.constantFrom(0, 1 / 60, NaN));
  const moves = fc.oneof(
    { weight: 8, arbitrary: fc.record({ frame: frames, held: inputs }) },
    { weight: 1, arbitrary: fc.record({ begin: lessons }) },
    { weight: 1, arbitrary: fc.constant({ cancel: true }) },
  );
  fc.assert(
    fc.property(lessons, fc.array(moves, { maxLength: 60, size: 'max' }), (first, history) => {
      const gate = new LessonGate();
      gate.begin(first);
      for (const { frame, held, begin, cancel } of history) {
        if (begin) gate.begin(begin);
        else if (cancel) gate.cancel();
        else expect(gate.update(frame, (input) => held.includes(input)).seconds >= 0).toBe(true);
      }
      const { lesson } = gate;
      expect(changes(hold(gate, 2.25, lesson?.inputs))).toEqual(lesson ? ['passed'] : []);
      expect(gameSeconds(hold(gate, 1))).toBe(1);
    }),
    { seed: 1, numRuns: 400 },
  );
});
