import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseTdf } from '../tdf/index.ts';
import { mergeTables } from './merge.ts';

const documentsOf = (texts) => texts.map((text, index) => parseTdf(text, `${index}.tdf`));
const merge = (texts, options) => mergeTables(documentsOf(texts), options);
const textOf = ({ bytes }) => Buffer.from(bytes).toString('latin1');
const tableOf = ({ bytes }) =>
  parseTdf(bytes).sections.map(({ name, fields }) => [
    name,
    Object.fromEntries(fields.map(({ key, value }) => [key, value])),
  ]);

const GAME = '[A]{select1=a;ok1=a;}\n[B]{select1=b;}';

test('two mods that carry the whole table each keep what they changed', () => {
  const merged = merge([
    GAME,
    `[NEW]{ok1=n;}${GAME.replace('=a', '=x')}`,
    GAME.replace('=b', '=y'),
  ]);
  expect(tableOf(merged)).toEqual([
    ['A', { select1: 'x', ok1: 'a' }],
    ['B', { select1: 'y' }],
    ['NEW', { ok1: 'n' }],
  ]);
  expect(merged.added).toEqual(['NEW']);
  expect(merged.conflicts.map(({ name, winner, keys }) => [name, winner.file, keys])).toEqual([
    ['A', '1.tdf', ['select1']],
    ['B', '2.tdf', ['select1']],
  ]);
});

test('events that only a loser has are named, or kept on request', () => {
  const texts = [GAME, '[a]{select1=x;select2=y;}'];
  expect(merge(texts).conflicts[0].lostEvents).toEqual(['ok']);
  expect(tableOf(merge(texts, { keepEvents: true }))[0]).toEqual([
    'a',
    { select1: 'x', select2: 'y', ok1: 'a' },
  ]);
});

test('the layout gives the numbers, repeats included', () => {
  const documents = documentsOf([GAME, '[B]{}[B]{}[A]{}']);
  expect(mergeTables(documents, { layout: documents[1] }).sections).toEqual(['B', 'B', 'A']);
});

test('the result is Windows-1252 with CRLF, and keeps the comments', () => {
  expect(textOf(merge(['\uFEFF// Olé я\n[A]{oktext=é;} // one', '// two\n[B]{}']))).toBe(
    '// Olé ?\r\n[A]{oktext=é;} // one\r\n\r\n// two\r\n[B]{}\r\n',
  );
});

test.for([
  ['[A]{ok1=a\nok2=b;}', /a ; is missing/],
  ['[A]{ok1=a;;ok2=b;}', /stray text/],
  ['[A]{ok1=a;', /never closed/],
  ['[A]{oktext=я;}', /Windows-1252/],
])('%j is refused', ([text, cause]) => {
  expect(() => merge([GAME, text])).toThrow(cause);
});

test('however files are laid out, each name comes once, as the last new version has it', () => {
  const gap = fc.constantFrom('', '\n', '\r\n', ' // note\n', '/* [X]{} */', '\n// other\n');
  const section = fc.tuple(fc.constantFrom(...'ABCD'), fc.constantFrom(...'xyz'), gap, gap);
  const file = fc.tuple(
    fc.uniqueArray(section, { selector: ([name]) => name }),
    fc.constantFrom('', '// end'),
  );
  fc.assert(
    fc.property(fc.array(file, { minLength: 1, maxLength: 4 }), (files) => {
      const versions = new Map();
      for (const [name, value] of files.flatMap(([sections]) => sections)) {
        versions.set(name, (versions.get(name) ?? new Set()).add(value));
      }
      const texts = files.map(
        ([sections, ending]) =>
          sections
            .map(([name, value, lead, inner]) => `${lead}[${name}]{ok=${value};${inner}}`)
            .join('') + ending,
      );
      expect(tableOf(merge(texts, { keepEvents: true }))).toEqual(
        [...versions].map(([name, values]) => [name, { ok: [...values].at(-1) }]),
      );
    }),
    { seed: 1997, numRuns: 1000 },
  );
});
