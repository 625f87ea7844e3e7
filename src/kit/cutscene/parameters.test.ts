import { expect, test } from 'vitest';
import { GameParameters, TIME_DILATION } from './index.ts';

test.each([0.25, 1, 10, 16])('a dilation of %s has its reciprocal as the time scale', (value) => {
  const parameters = new GameParameters();
  parameters.set('TimelineTimeDilation', value);
  expect([parameters.get(TIME_DILATION), parameters.timeScale]).toEqual([value, 1 / value]);
});

test.each([0, -1, 0.24, 16.1, Infinity, Number.NaN, '2', null, undefined])(
  'a dilation of %o reads as 1',
  (value) => {
    const parameters = new GameParameters();
    parameters.set(TIME_DILATION, 4);
    parameters.set(TIME_DILATION, value);
    expect(parameters.get(TIME_DILATION)).toBe(1);
  },
);

test('a project may narrow the range, but neither widen it nor leave out 1', () => {
  const parameters = new GameParameters({ dilation: { min: 1, max: 10 } });
  expect([0.5, 10, 11].map((value) => parameters.validValue(TIME_DILATION, value))).toEqual([
    1, 10, 1,
  ]);
  expect(() => new GameParameters({ dilation: { max: 17 } })).toThrow('within 0.25 to 16');
  expect(() => new GameParameters({ dilation: { min: 2 } })).toThrow('needs 1 within its range');
});

test('a parameter is defined once, and tells listeners of changes until they leave', () => {
  const parameters = new GameParameters();
  expect(() => parameters.set('Wind', 1)).toThrow('there is no parameter "Wind"');
  parameters.define('Wind', { min: 0, max: 10, usual: 3 });
  expect(() => parameters.define('Wind', { min: 0, max: 1, usual: 0 })).toThrow('already defined');
  const heard = [];
  const leave = parameters.onChange('Wind', (value) => heard.push(value));
  for (const value of [3, 5, 5, 99]) parameters.set('Wind', value);
  leave();
  parameters.set('Wind', 7);
  expect(heard).toEqual([5, 3]);
});
