import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Animator, parseController } from '../index.ts';

const SECONDS = { idle: 2, walk: 1, run: 0.5, wave: 0.8, pose: 0 };

function animatorOf(...layers: object[]): Animator {
  return new Animator(
    parseController({
      format: 'whirlkart-controller',
      version: 1,
      id: 'test',
      template: 'test',
      model: '',
      clips: Object.fromEntries(
        Object.entries(SECONDS).map(([name, seconds]) => [name, { name, seconds }]),
      ),
      fallbacks: { jog: 'run', swim: null },
      parameters: {
        pace: { type: 'number', initial: 1 },
        up: { type: 'flag' },
        go: { type: 'trigger' },
      },
      layers: layers.map((layer, index) => ({ name: `layer${index}`, ...layer })),
    }),
  );
}

const state = (name: string, more = {}) => ({ name, clip: name, ...more });
const when = (parameter: string, more = {}) => [{ parameter, ...more }];

function weightsOf({ layers: [{ samples, sampleCount }] }: Animator): Record<string, number> {
  const weights: Record<string, number> = {};
  for (const { clip, weight } of samples.slice(0, sampleCount))
    weights[clip] = (weights[clip] ?? 0) + weight;
  return weights;
}

const waving = {
  states: [
    state('idle'),
    state('wave', {
      loop: false,
      events: [
        { name: 'start', at: 0 },
        { name: 'end', at: 1 },
      ],
    }),
  ],
  transitions: [
    { from: '*', to: 'wave', when: when('go'), fadeSeconds: 0.2 },
    { from: 'wave', to: 'idle', afterPasses: 1, fadeSeconds: 0.2 },
  ],
};

describe('transitions', () => {
  test('a trigger fades a state in, and its exit time fades it out', () => {
    const animator = animatorOf(waving);
    animator.trigger('go');
    expect(animator.update(0.1)).toEqual(['start']);
    expect(weightsOf(animator)).toEqual({ idle: 0.5, wave: 0.5 });
    expect(animator.update(0.8)).toEqual(['end']);
    expect(animator.layers[0].activeStates()).toEqual([
      { name: 'wave', weight: expect.closeTo(0.5), phase: expect.closeTo(1) },
      { name: 'idle', weight: expect.closeTo(0.5), phase: expect.closeTo(0.05) },
    ]);
  });

  test('a trigger waits through a pause, reaches every layer, and then lapses', () => {
    const animator = animatorOf(waving, waving);
    animator.trigger('go');
    expect(animator.update(0)).toEqual([]);
    expect(animator.layers[0].state).toBe('idle');
    expect(animator.update(0.01)).toEqual(['start', 'start']);
    expect(animator.update(0.01)).toEqual([]);
  });

  test('a flag that stays up does not restart its state from any state', () => {
    const animator = animatorOf({
      states: [state('idle'), state('walk')],
      transitions: [{ from: '*', to: 'walk', when: when('up') }],
    });
    animator.set('up', true);
    for (let step = 0; step < 5; step++) animator.update(0.1);
    expect(animator.layers[0].activeStates()).toEqual([
      { name: 'walk', weight: 1, phase: expect.closeTo(0.5) },
    ]);
  });

  test('numbers are compared, and conditions that go in a circle end', () => {
    const animator = animatorOf({
      states: [state('idle'), state('walk'), state('run')],
      transitions: [
        { from: 'idle', to: 'walk', when: when('pace', { above: 1 }) },
        { from: 'walk', to: 'run', when: when('pace', { is: 3 }) },
        { from: 'run', to: 'walk', when: when('pace', { below: 5 }) },
      ],
    });
    const states = [1, 2, 3, 2].map((pace) => {
      animator.set('pace', pace);
      animator.update(0.01);
      return animator.layers[0].state;
    });
    expect(states).toEqual(['idle', 'walk', 'walk', 'walk']);
  });

  test('no weight jumps, however often a fade is interrupted', () => {
    fc.assert(
      fc.property(fc.array(fc.boolean(), { minLength: 200, maxLength: 200 }), (presses) => {
        const animator = animatorOf({
          states: [state('idle'), state('wave')],
          transitions: [
            { from: 'idle', to: 'wave', when: when('go'), fadeSeconds: 0.2 },
            { from: 'wave', to: 'idle', when: when('go'), fadeSeconds: 0.2 },
          ],
        });
        let before = 1;
        for (const isPressed of presses) {
          if (isPressed) animator.trigger('go');
          animator.update(0.01);
          const { idle = 0, wave = 0 } = weightsOf(animator);
          // The fade's steepest slope is 1.5.
          expect(Math.abs(idle - before)).toBeLessThan((1.5 * 0.01) / 0.2);
          expect(idle + wave).toBeCloseTo(1, 9);
          before = idle;
        }
      }),
      { seed: 7, numRuns: 10 },
    );
  });

  test('reset forgets states, parameters and waiting triggers', () => {
    const animator = animatorOf(waving);
    animator.trigger('go');
    animator.update(0.1);
    animator.set('pace', 4);
    animator.trigger('go');
    animator.reset();
    expect(animator.get('pace')).toBe(1);
    expect(animator.update(0.1)).toEqual([]);
    expect(weightsOf(animator)).toEqual({ idle: 1 });
  });
});

describe('blends and weights', () => {
  const points = [{ at: -1 }, { at: 0, clip: 'walk' }, { at: 2, clip: 'jog' }];

  test.each([
    [-5, {}],
    [-0.25, { walk: 0.75 }],
    [0.5, { walk: 0.75, run: 0.25 }],
    [9, { run: 1 }],
  ])('a blend at %d, with an empty point and a fallback', (pace, weights) => {
    const animator = animatorOf({
      states: [{ name: 'move', blend: { parameter: 'pace', points } }],
    });
    animator.set('pace', pace);
    animator.update(0);
    expect(weightsOf(animator)).toEqual(weights);
  });

  test('blended clips keep in step', () => {
    const animator = animatorOf({
      states: [{ name: 'move', blend: { parameter: 'pace', points } }],
    });
    animator.update(0.375);
    expect(animator.layers[0].samples.map(({ seconds }) => seconds)).toEqual([0.5, 0.25]);
  });

  test('a slot with no fallback is silent, and a weight follows its parameter', () => {
    const animator = animatorOf({ weight: 'pace', states: [state('swim')] });
    animator.set('pace', 0.3);
    animator.update(0.1);
    expect(animator.layers[0]).toMatchObject({ weight: 0.3, sampleCount: 0 });
  });
});

describe('events', () => {
  const steps = {
    speed: 'pace',
    events: [
      { name: 'left', at: 0.25 },
      { name: 'right', at: 1 },
    ],
  };

  test('a long step gives each pass its events, in order, either way', () => {
    const animator = animatorOf({ states: [state('walk', steps)] });
    expect(animator.update(2.5)).toEqual(['left', 'right', 'left', 'right', 'left']);
    animator.set('pace', -2);
    expect(animator.update(0.5)).toEqual(['left', 'right']);
  });

  test('a one-shot with a negative speed plays from its end', () => {
    const animator = animatorOf({ states: [{ ...waving.states[1], speed: -1 }] });
    expect(animator.update(5)).toEqual(['end', 'start']);
    expect(animator.update(5)).toEqual([]);
  });

  test('a step of years ends', () => {
    expect(animatorOf({ states: [state('walk', steps)] }).update(1e9)).toHaveLength(4096);
  });

  test('uneven frames give the events and the pose of even ones', () => {
    const part = fc.record({
      pace: fc.constantFrom(-2, -1, 0, 0.3, 1, 1.25, 4),
      up: fc.boolean(),
      go: fc.boolean(),
      cuts: fc.array(fc.integer({ min: 0, max: 1000 }), { maxLength: 6 }),
    });
    const chain = {
      states: [
        state('walk', steps),
        state('run', { events: [{ name: 'puff', at: 0.5 }] }),
        state('pose'),
      ],
      transitions: [
        { from: 'walk', to: 'run', when: when('up'), afterPasses: 0.25 },
        { from: 'run', to: 'pose', afterPasses: 1.5, fadeSeconds: 0 },
        { from: 'pose', to: 'walk', when: when('up', { is: false }) },
      ],
    };
    fc.assert(
      fc.property(fc.array(part, { minLength: 1, maxLength: 6 }), (parts) => {
        const play = (framesOf: (cuts: number[]) => number[]) => {
          const animator = animatorOf(chain, waving);
          const events = parts.flatMap(({ pace, up, go, cuts }) => {
            animator.set('pace', pace);
            animator.set('up', up);
            if (go) animator.trigger('go');
            return framesOf(cuts).flatMap((seconds) => [...animator.update(seconds)]);
          });
          const states = animator.layers.map((layer) =>
            layer
              .activeStates()
              .filter(({ weight }) => weight > 1e-9)
              .map(({ name, weight, phase }) => [name, weight.toFixed(5), phase.toFixed(5)]),
          );
          return { events, states };
        };
        const uneven = (cuts: number[]) =>
          [...cuts.toSorted((a, b) => a - b), 1000].map(
            (cut, at, all) => (cut - (all[at - 1] ?? 0)) / 1000,
          );
        expect(play(uneven)).toEqual(play(() => Array(60).fill(1 / 60)));
      }),
      { seed: 7, numRuns: 150 },
    );
  });
});

test('a slip in a call is named', () => {
  const animator = animatorOf(waving);
  expect(() => animator.set('pase', 1)).toThrow(/no parameter "pase"; nearest: "pace"/);
  expect(() => animator.set('pace', Number.NaN)).toThrow(/cannot be NaN/);
  expect(() => animator.trigger('up')).toThrow(/not a trigger/);
  expect(() => animator.update(Number.NaN)).toThrow(/cannot last/);
});
