import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import type { InputError } from '../../base/text/index.ts';
import { formatController, generateController, parseController, parseTemplate } from './index.ts';

const driver = readFileSync('content/templates/driver.json', 'utf8');

test.each([
  ['"clip": "boost"', '"clip": "bost"', /no slot has this name; nearest: "boost"/],
  ['"clip": "boost"', '"clip": "constructor"', /no slot has this name/],
  ['"mask": "right_arm"', '"mask": "arm"', /no mask has this name; nearest: "right_arm"/],
  ['"to": "throw"', '"to": "idle"', /no state of this layer/],
  ['"include": ["head"]', '"include": ["neck"]', /no bone has this name/],
  ['"parameter": "look"', '"parameter": "flying"', /this is a flag; name a number/],
  ['"parameter": "hit"', '"parameter": "steer"', /"steer" is a number; give "above"/],
  ['"name": "fly"', '"name": "idle"', /an earlier entry has this name/],
  ['{ "at": 0 }', '{ "at": -1 }', /rising order/],
  ['"fallback": "idle"', '"fallback": "boost"', /go in a circle/],
  ['"rotor": {}', '"2nd": {}', /start with a letter/],
  ['"version": 1', '"version": 2', /newer than this release/],
])('%s written as %s is refused at its line', (right, wrong, message) => {
  const line = driver.slice(0, driver.indexOf(right)).split('\n').length;
  expect(() => parseTemplate(driver.replace(right, wrong))).toThrow(
    expect.objectContaining({ line, message: expect.stringMatching(message) }) as InputError,
  );
});

test('a controller comes back whole from its text, and from plain JSON', () => {
  const model = { nodes: [{ name: 'Head', parent: -1 }], clips: [{ name: 'Idle', seconds: 1 }] };
  const { controller } = generateController(parseTemplate(driver), model);
  expect(parseController(formatController(controller))).toEqual(controller);
  expect(parseController(JSON.parse(JSON.stringify(controller)))).toEqual(controller);
  expect(() => parseController(driver)).toThrow(/"format" must be "whirlkart-controller"/);
});

test('stored files of version 1 open whole', () => {
  for (const [name, parse] of Object.entries({
    template: parseTemplate,
    controller: parseController,
  })) {
    const text = readFileSync(`test/fixtures/${name}-1.json`, 'utf8');
    expect(parse(text)).toMatchObject(JSON.parse(text));
  }
});

test('a name may be spelt with combining accents', () => {
  const name = 'bâse'.normalize('NFD');
  expect(parseTemplate(driver.replace('"base"', `"${name}"`)).layers[0].name).toBe(name);
});
