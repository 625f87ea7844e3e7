import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { content } from '../../../test/support/scenes.ts';
import { formatJson } from '../../base/text/index.ts';
import { layerContent, parseContent } from './index.ts';

const read = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url));
const parse = (bytes) => parseContent({ path: 'mod.json', bytes });
const file = (effects) =>
  Buffer.from(formatJson({ format: 'whirlkart-effects', version: 1, effects }));
const parts = [{ kind: 'sprite' }];

test('a file of version 1 opens whole, and adds to or switches off the built-in effects', () => {
  const fixture = read('test/fixtures/effects-1.json');
  const [off, ...added] = JSON.parse(fixture).effects;
  const { effects } = layerContent([read('content/effects.json'), fixture].map(parse));
  expect(effects.slice(-added.length)).toMatchObject(added);
  expect(effects.filter(({ enabled }) => !enabled)).toMatchObject([off]);
  expect(effects).toHaveLength(content.effects.length + added.length);
});

test("the manual's example opens, and a lone value is a list of one", () => {
  const [, example] = /```json\n(.*?)```/s.exec(read('docs/effects.md').toString());
  expect(parse(Buffer.from(example)).data.effects[1]).toMatchObject({
    karts: ['pippin'],
    when: { is: ['grounded'] },
  });
});

test('effects that were read can be saved and read again', () => {
  expect(parse(file(content.effects)).data.effects).toEqual(content.effects);
});

test.each([
  [{}, /parts: give at least one part/],
  [{ parts, sockets: 'tire_rear_left' }, /is "tire_rear_left": use root, body, tyre_/],
  [{ parts, on: 'jump' }, /on is "jump": use "land" or/],
  [{ parts, on: 'hop', onCue: 'thud' }, /onCue: an effect has one trigger/],
  [{ parts, seconds: 1 }, /seconds: without "on" or "onCue"/],
  [{ parts, on: 'hop', when: { minImpactMetresPerSecond: 3 } }, /needs "on" to be land/],
  [{ parts, when: { minMetresPerSecond: 9, maxMetresPerSecond: 3 } }, /below minMetres/],
  [{ parts, when: { is: 'dizzy', isNot: 'dizzy' } }, /"dizzy" is in "is" too/],
  [{ parts, source: 'trap', on: 'hit' }, /on: this is for karts, and the source is "trap"/],
  [{ parts, source: 'trap', when: { is: 'dizzy' } }, /when.is: this is for karts/],
  [{ parts, when: { is: 'thrown' } }, /when.is: only a trap is "thrown"/],
  [{ parts, source: 'box', when: { surface: 'ice' } }, /when.surface: this is for karts/],
  [{ parts: [{ kind: 'smoke' }] }, /kind: use "particles" or "sprite"/],
  [{ parts: [{ kind: 'particles' }] }, /parts\[0\]: it throws nothing/],
  [{ parts: [{ kind: 'particles', count: 1e6 }] }, /count is 1000000: give at most 200/],
  [{ parts: [{ kind: 'mark', colours: 'red' }] }, /"red": use a colour such as/],
  [{ parts: [{ kind: 'sprite', size: 2 }] }, /unknown key "size"/],
])('mistake %# is named with its remedy', (effect, message) => {
  expect(() => parse(file([{ id: 'mine', ...effect }]))).toThrow(message);
});
