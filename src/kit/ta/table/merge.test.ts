import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseTdf } from '../tdf/index.ts';
import { applyChanges } from './apply.ts';
import { changesByMod } from './changes.ts';
import { keepEdits } from './hand-edits.ts';
import { mergeTables } from './merge.ts';
import { isPartialTable } from './partial.ts';

const documentsOf = (texts, kind) =>
  [texts].flat().map((text, index) => parseTdf(text, `${kind}${index + 1}`));
const merge = (game, mods, options) =>
  mergeTables(documentsOf(game, 'game'), documentsOf(mods, 'mod'), options);
const textOf = ({ bytes }) => Buffer.from(bytes).toString('latin1');
const keysOf = ({ fields }) => Object.fromEntries(fields.map(({ key, value }) => [key, value]));
const tableOf = ({ bytes }) => parseTdf(bytes).sections.map((it) => [it.name, keysOf(it)]);
const firstOf = (merged) => tableOf(merged)[0][1];

const GAME = '[A]{select1=a;ok1=o;}\n[B]{select1=b;}\n[C]{select1=c;}';

test("mods that carry the whole table each keep what they changed, in the game's order", () => {
  const merged = merge(GAME, [
    `[NEW]{ok1=n;}${GAME.replace('=a', '=x')}`,
    GAME.replace('=b', '=y'),
  ]);
  expect(tableOf(merged)).toEqual([
    ['A', { select1: 'x', ok1: 'o' }],
    ['B', { select1: 'y' }],
    ['C', { select1: 'c' }],
    ['NEW', { ok1: 'n' }],
  ]);
  expect(merged).toMatchObject({ added: ['NEW'], conflicts: [] });
});

test('two mods for one category both play, with no gap and no silent event', () => {
  const merged = merge(GAME, ['[A]{select2=hello;}', '[a]{select2=bye;select2text=Bye;ok2=yes;}']);
  expect(firstOf(merged)).toEqual({
    select1: 'a',
    select2: 'hello',
    select3: 'bye',
    select3text: 'Bye',
    ok1: 'o',
    ok2: 'yes',
  });
  expect(merged.conflicts).toEqual([]);
});

test.for([
  ['a gap is closed', 'select1=a;', ['select5=x;'], 'select1=a;select2=x;'],
  [
    'one line twice is one line',
    'select1=a;',
    ['select2=x;', 'select3=X.wav;'],
    'select1=a;select2=x;',
  ],
  ['a repeat weights a line', 'select1=a;', ['select1=a;select2=a;'], 'select1=a;select2=a;'],
  ['a moved line is no change', 'select1=a;', ['select1=x;select2=a;'], 'select1=a;select2=x;'],
  ['a line is renumbered over another', 'select1=a;select2=b;', ['select1=b;'], 'select1=b;'],
  [
    'a bare key is a line',
    'select=a;',
    ['select1=x;', 'select2=y;'],
    'select=a;select1=x;select2=y;',
  ],
  ['a caption comes alone', 'select1=a;', ['select1text=Hi;'], 'select1=a;select1text=Hi;'],
  ['a caption stays', 'ok1=a;ok1text=Hi;', ['ok1=a;ok2=x;'], 'ok1=a;ok1text=Hi;ok2=x;'],
  ['a dead line stays dead', 'ok1=a;ok3=dead;', ['ok2=x;'], 'ok1=a;ok2=x;ok4=dead;'],
  [
    'so does one that the mod has moved',
    'ok1=a;ok3=dead;',
    ['ok1=a;ok2=x;ok4=dead;'],
    'ok1=a;ok2=x;ok4=dead;',
  ],
  ['so does its copy', 'ok1=a;ok3=dead;', ['ok=x;ok1=a;ok3=dead;'], 'ok1=a;ok2=x;ok4=dead;'],
  [
    'count11 is a line of count1',
    'count1=a;',
    ['count11=x;', 'count11=y;'],
    'count1=a;count11=x;count12=y;',
  ],
  [
    'a sound and its caption change apart',
    'ok1=a;',
    ['ok1=x;', 'ok1text=Hi;'],
    'ok1=x;ok1text=Hi;',
  ],
])('%s', ([, game, mods, expected]) => {
  const section = (keys) => `[A]{${keys}}`;
  const merged = merge(section(game), mods.map(section));
  expect(firstOf(merged)).toEqual(keysOf(parseTdf(expected)));
  expect(merged.conflicts).toEqual([]);
});

test('two values for one line are a conflict, and the later wins', () => {
  const merged = merge(GAME, ['[A]{select1=x;}', '\n[A]{select1=y;}', '[A]{select1=y;}']);
  expect(firstOf(merged)).toEqual({ select1: 'y', ok1: 'o' });
  expect(merged.conflicts).toEqual([
    {
      name: 'A',
      key: 'select',
      winner: { file: 'mod2', line: 2, value: 'y' },
      loser: { file: 'mod1', line: 1, value: 'x' },
    },
  ]);
  const sounds = merge('[EXIT]{sound=a;}', ['[EXIT]{sound=x;}', '[EXIT]{sound=y;}']);
  expect(firstOf(sounds)).toEqual({ sound: 'y' });
  expect(sounds.conflicts).toMatchObject([{ winner: { value: 'y' }, loser: { value: 'x' } }]);
});

test('a category is replaced whole only on request', () => {
  const mods = ['[A]{cant1=no;}', '[a]{select2=x;}'];
  const replaced = merge(GAME, mods, { replace: ['a'] });
  expect(firstOf(replaced)).toEqual({ select1: 'x' });
  expect(replaced.conflicts).toMatchObject([{ key: 'cant', loser: { value: 'no' } }]);
  expect(firstOf(merge(GAME, mods, { replace: 'all', keepEvents: true }))).toEqual({
    select1: 'x',
    ok1: 'o',
    cant1: 'no',
  });
  expect(() => merge(GAME, mods, { replace: ['AA'] })).toThrow(/no mod has a category "AA"/);
});

test.for([
  ['only its new line', '[A]{select2=x;}'],
  ['its category', '[A]{select1=a;select2=x;ok1=o;}'],
  ['the whole table', GAME.replace('ok1', 'select2=x;ok1')],
])('a mod made before a patch, with %s, undoes nothing of the patch', ([, mod]) => {
  const patched = '[A]{select1=a;select2=p;ok1=q;}\n[B]{select1=r;}';
  expect(tableOf(merge([patched, GAME], mod))).toEqual([
    ['A', { select1: 'a', select2: 'p', select3: 'x', ok1: 'q' }],
    ['B', { select1: 'r' }],
  ]);
});

test("a table with the game's categories but not its keys is partial", () => {
  expect(isPartialTable(parseTdf('[A]{ok3=x;}'), parseTdf('[A]{ok1=a;}'))).toBe(true);
  expect(isPartialTable(parseTdf(GAME.replace('=a', '=x')), parseTdf(GAME))).toBe(false);
});

test('repeated sections of the game keep their numbers', () => {
  expect(merge('[B]{}[B]{}[A]{}', '[A]{}[C]{}').sections).toEqual(['B', 'B', 'A', 'C']);
});

test('the result is Windows-1252 with CRLF, and keeps the comments', () => {
  expect(textOf(merge('\uFEFF// Olé я\n[A]{oktext=é;} // one', '// two\n[B]{}'))).toBe(
    '// Olé ?\r\n[A]{oktext=é;} // one\r\n\r\n// two\r\n[B]{}\r\n',
  );
});

test.for([
  ['[A]{ok1=a\nok2=b;}', /a ; is missing/],
  ['[A]{ok1=a;;ok2=b;}', /stray text/],
  ['[A]{ok1=a;', /never closed/],
  ['[A]{ok=a;oktext=я;}', /Windows-1252/],
])('%j is refused', ([text, cause]) => {
  expect(() => merge(GAME, text)).toThrow(cause);
});

test("a fault of the game's that a mod only copied is no reason to refuse", () => {
  const game = `${GAME}[D]{ok1=a\nok2=b;}`;
  expect(firstOf(merge(game, game.replace('=a;', '=x;'))).select1).toBe('x');
});

test("a person's edits outlast the lines and sections around them", () => {
  const game = parseTdf('[A]\n{\n\tok1=a;\n\tselect1=s;\n}\n');
  const mod = changesByMod(parseTdf('[A]{ok2=x;select1=t;}[NEW]{ok1=n;}'), [game]);
  const installed = applyChanges(game, [{ file: '', ...mod }]).document;
  const undo = (from, to) =>
    keepEdits(parseTdf(installed.source.text.replace(from, to)), installed, game).source.text;
  expect(undo('ok2=x;', 'ok2=x;\n\tok3=mine;')).toBe(
    '[A]\n{\n\tok1=a;\n\tselect1=s;\n\tok2=mine;\n}\n',
  );
  expect(undo('=t', '=mine')).toBe(game.source.text.replace('=s', '=mine'));
  expect(undo('[A]', '// Mine\n[A]')).toBe(`// Mine\n${game.source.text}`);
  expect(undo('ok1=n;', 'ok1=n;cant1=mine;')).toBe(`${game.source.text}\n[NEW]{cant1=mine;}\n`);
});

test('however files are laid out, every line plays once, and merging again changes nothing', () => {
  const gap = fc.constantFrom('', '\n', '\r\n', ' // note\n', '/* [X]{} */', '\n// other\n');
  const section = fc.tuple(fc.constantFrom(...'ABCD'), fc.constantFrom(...'xyz'), gap, gap);
  const file = fc.tuple(
    fc.uniqueArray(section, { selector: ([name]) => name }),
    fc.constantFrom('', '// end'),
  );
  fc.assert(
    fc.property(fc.array(file, { minLength: 1, maxLength: 4 }), (files) => {
      const lines = new Map();
      for (const [name, value] of files.flatMap(([sections]) => sections)) {
        lines.set(name, (lines.get(name) ?? new Set()).add(value));
      }
      const [game, ...mods] = files.map(
        ([sections, ending], at) =>
          sections
            .map(
              ([name, value, lead, inner]) =>
                `${lead}[${name}]{ok${(at && 9) || 1}=${value};${inner}}`,
            )
            .join('') + ending,
      );
      const merged = merge(game, mods);
      const played = tableOf(merged).map(([name, keys]) => [name, Object.entries(keys).sort()]);
      const wanted = [...lines].map(([name, values]) => [
        name,
        [...values].map((value, at) => [`ok${at + 1}`, value]),
      ]);
      expect(played).toEqual(wanted);
      expect(textOf(merge(textOf(merged), mods))).toBe(textOf(merged));
    }),
    { seed: 1997, numRuns: 500 },
  );
});
