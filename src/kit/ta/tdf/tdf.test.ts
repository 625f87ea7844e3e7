import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../../base/text/index.ts';
import {
  encodeTdf,
  findField,
  findSection,
  keepTdfSections,
  NeedsUtf8Error,
  parseTdf,
  readFlag,
  readFloat,
  readInteger,
  removeTdfKey,
  setTdfValue,
  TDF_LIMITS,
} from './index.ts';

const RUNS = { seed: 1997, numRuns: 300 };
const tree = ({ fields, sections }) => [
  ...fields.map(({ key, value }) => `${key}=${value}`),
  ...sections.map((section) => ({ [section.name]: tree(section) })),
];
const latin = (text) => Buffer.from(text, 'latin1');
const textOf = (document) => Buffer.from(encodeTdf(document)).toString('latin1');

describe('reading as the game does', () => {
  test.each([
    ['a=1\nb=2;', ['a=1\nb=2']],
    ['a=1;; b=2;', ['a=1', '; b=2']],
    ['[A]{x=1}[B]{y=2;}', [{ A: ['x=1}[B]{y=2'] }]],
    ['[ A b ]\r\n{ k = v w ; e=; [B]{} }', [{ 'A b': ['k=v w', 'e=', { B: [] }] }]],
    ['a=1/*x*/2; // b=3;\nc/**/=4;', ['a=1     2', 'c=4']],
    ['a=x//;\ny;', ['a=x   \ny']],
    ['a="q;', ['a="q']],
    ['a=\f1;', ['a=\f1']],
    ['[A]{}}', [{ A: [] }]],
    ['a=1;\0\0\0\0b', ['a=1']],
    ['', []],
  ])('%j', (text, expected) => {
    const document = parseTdf(text);
    expect([tree(document), document.fault]).toEqual([expected, undefined]);
  });

  test.each([
    ['[A]{x=1;}\n;', 'syntax', 2, /";" is not followed by =/],
    ['[A]{x=1;}\r\n\x1a', 'syntax', 2, /not followed by =/],
    ['[A]{x=1;}\n[B]{\ny=2\n}', 'syntax', 3, /value of y never ends/],
    ['[A]{x=1;}\n[B', 'syntax', 2, /add \]/],
    ['[A]{x=1;}\n[B]\ny=1;', 'syntax', 2, /\[B\] has no body/],
    ['[A]{x=1;}\n[B]{\ny=1;', 'syntax', 2, /\[B\] is never closed/],
    ['[A]{x=1;}\n}\n[B]{}', 'cut-off', 2, /closes nothing/],
    ['[A]{x=1;}\n/* [B]{}', 'cut-off', 2, /never closed/],
    ['[A]{x=1;\n/* y=2;}', 'syntax', 2, /comment is never closed/],
    ['[A]{x=1;}\n\0[B]{}', 'cut-off', 2, /NUL/],
    ['[A]{x=1;}\r// b\r[B]{}\r', 'cut-off', 2, /CR alone/],
  ])('%j keeps what came first, and names the fault', (text, kind, line, message) => {
    const document = parseTdf(text);
    expect(tree(document)[0]).toEqual({ A: ['x=1'] });
    expect(document.fault).toEqual({ kind, line, message: expect.stringMatching(message) });
  });

  test('the last key and the first section count, whatever their case', () => {
    const document = parseTdf('/*\n*/[a]{\nK=1;\r\n\r\nk=2;}\n[A]{k=3;}');
    expect(findField(findSection(document, 'A'), 'K')).toMatchObject({ value: '2', line: 5 });
    expect(document.sections.map(({ line }) => line)).toEqual([2, 6]);
  });

  test('numbers never fail', () => {
    expect(['12abc', '1.9', '0x10', '', '-3', '+4', '4294967297', 'NONE'].map(readInteger)).toEqual(
      [12, 1, 0, 0, -3, 4, 1, 0],
    );
    expect(['.4', '1d2', '2.5E-1x', 'inf', '1e999', '3.'].map(readFloat)).toEqual([
      0.4, 100, 0.25, 0, 0, 3,
    ]);
    expect(['1', '3', '2', 'true'].map(readFlag)).toEqual([true, true, false, false]);
  });

  test('what is past a limit is refused', () => {
    expect(() => parseTdf('[a]{'.repeat(TDF_LIMITS.depth + 1))).toThrow(/nest over/);
    expect(() => parseTdf(new Uint8Array(TDF_LIMITS.bytes + 1))).toThrow(/over the limit/);
  });
});

const CAFE = '// “é”\r\n[A]\r\n\t{\r\n\tName = Café ; // €\r\n\t}\r\n';
const SAVED = {
  'Windows-1252': latin(CAFE.replace('“', '\x93').replace('”', '\x94').replace('€', '\x80')),
  'UTF-8': Buffer.from(CAFE),
  'UTF-8 with a mark': Buffer.from(`\uFEFF${CAFE}`),
  'UTF-16': Buffer.from(`\uFEFF${CAFE}`, 'utf16le'),
  'UTF-16 without a mark': Buffer.from(CAFE, 'utf16le'),
  'big-endian UTF-16': Buffer.from(`\uFEFF${CAFE}`, 'utf16le').swap16(),
};

describe('editing', () => {
  test.each(Object.entries(SAVED))('a file in %s reads alike, and stays in it', (_, bytes) => {
    const document = parseTdf(bytes);
    expect([document.source.text, tree(document)]).toEqual([CAFE, [{ A: ['Name=Café'] }]]);
    const edited = parseTdf(encodeTdf(setTdfValue(document, 'a', 'NAME', 'Thé™')));
    const { encoding, markBytes } = document.source;
    expect(edited.source).toMatchObject({
      encoding,
      markBytes,
      text: CAFE.replace('Café', 'Thé™'),
    });
  });

  test.each([
    ['[A]\r\n\t{\r\n\tx=1; // one\r\n\t}\r\n', '[A]\r\n\t{\r\n\tx=1; // one\r\n\ty=2;\r\n\t}\r\n'],
    ['[A]\n{\n    x=1;\n}', '[A]\n{\n    x=1;\n    y=2;\n}'],
    ['[A]\n{\n}', '[A]\n{\n\ty=2;\n}'],
    ['[A] { x=1; }', '[A] { x=1; y=2; }'],
    ['[A]{Y=0;Y= /* was 7 */ 1 ;}', '[A]{Y=0;Y= /* was 7 */ 2 ;}'],
    ['[A]{y=;}', '[A]{y=2;}'],
    ['[B]{}\n// end', '[B]{}\n// end\n[A]\n{\n\ty=2;\n}\n'],
    ['', '[A]\r\n{\r\n\ty=2;\r\n}\r\n'],
  ])('a key goes into %j in its style', (before, after) => {
    expect(textOf(setTdfValue(parseTdf(latin(before)), 'A', 'y', '2'))).toBe(after);
  });

  test('nested sections are made as needed', () => {
    expect(tree(setTdfValue(parseTdf('[A]{x=1;}'), ['a', 'B', 'C'], 'y', '2'))).toEqual([
      { A: ['x=1', { B: [{ C: ['y=2'] }] }] },
    ]);
  });

  test('plain ASCII becomes Windows-1252 where it can, and otherwise UTF-8', () => {
    const set = (value) =>
      Buffer.from(encodeTdf(setTdfValue(parseTdf(latin('a=1;')), [], 'a', value)));
    expect([set('é'), set('я')]).toEqual([latin('a=é;'), Buffer.from('a=я;')]);
  });

  test.each([
    ['[A]{}', 'y', 'a;b', /value cannot hold ";"/],
    ['[A]{}', 'y', 'http://x', /value cannot hold "\/\/"/],
    ['[A]{}', 'y=', '1', /key cannot hold "="/],
    ['[A]{x=\xe9;}', 'y', 'я', /Windows-1252/],
    ['[A]{x=\xe9;}', 'y', 'я', NeedsUtf8Error],
    ['[A]{}', 'y', '\ud800', /value cannot hold "\\ud800"/],
    ['[A]{x=1', 'y', '1', /never ends/],
    ['[A]{y=1/**/;}', 'y', 'a/', /would not be read/],
    ['/* open', 'y', '1', /would not be read/],
  ])('%j refuses %s=%s', (text, key, value, message) => {
    expect(() => setTdfValue(parseTdf(latin(text)), 'A', key, value)).toThrow(message);
  });

  test('a document shares no bytes with its caller', () => {
    const given = latin('a=1;');
    const document = parseTdf(given);
    given.fill(0);
    encodeTdf(document).fill(0);
    expect(textOf(document)).toBe('a=1;');
  });

  test('a removed key takes its repeats and its own line, but no comment', () => {
    const document = parseTdf('[A]\r\n{\r\n\ty=1;\r\n\tY=2; // two\r\n\tx=0; y=3;\r\n}');
    expect(textOf(removeTdfKey(document, 'a', 'y'))).toBe('[A]\r\n{\r\n\t // two\r\n\tx=0; \r\n}');
  });

  test('a removed section takes its comment, but not the heading of the file', () => {
    const document = parseTdf('// all\n[A]{}\n// b\n[B]{}\n// c\n[C]{}\n');
    expect(textOf(keepTdfSections(document, ({ name }) => name === 'B'))).toBe(
      '// all\n// b\n[B]{}\n',
    );
  });
});

describe('properties', () => {
  const word = fc.stringMatching(/^[a-z][a-z0-9_]{0,5}$/);
  const gap = fc.constantFrom('', ' ', '\t', '\r\n', '\n', ' // n;[=\n', '/* } */');
  const field = fc.tuple(gap, word, gap, gap, word, gap).map(([a, key, b, c, value, d]) => ({
    text: `${a}${key}${b}=${c}${value}${d};`,
    tree: `${key}=${value}`,
  }));
  const section = fc
    .tuple(gap, word, gap, fc.array(field, { maxLength: 5 }), gap)
    .map(([a, name, b, fields, c]) => ({
      text: `${a}[${name}]${b}{${fields.map(({ text }) => text).join('')}${c}}`,
      tree: { [name]: fields.map((each) => each.tree) },
    }));
  const file = fc.array(section, { minLength: 1, maxLength: 4 }).map((sections) => ({
    text: sections.map(({ text }) => text).join(''),
    tree: sections.map((each) => each.tree),
  }));

  test('spacing and comments change nothing', () => {
    fc.assert(
      fc.property(
        file,
        (given) => void expect(tree(parseTdf(latin(given.text)))).toEqual(given.tree),
      ),
      RUNS,
    );
  });

  test('a new key is one insertion, and removing it restores the tree', () => {
    fc.assert(
      fc.property(file, word, (given, value) => {
        const [name] = Object.keys(given.tree[0]);
        const edited = setTdfValue(parseTdf(latin(given.text)), name, 'brand_new_key', value);
        const after = textOf(edited);
        let shared = 0;
        while (shared < given.text.length && after[shared] === given.text[shared]) shared++;
        expect(after.endsWith(given.text.slice(shared))).toBe(true);
        expect(findField(edited.sections[0], 'brand_new_key').value).toBe(value);
        expect(tree(removeTdfKey(edited, name, 'brand_new_key'))).toEqual(given.tree);
      }),
      RUNS,
    );
  });

  /** Each way to save a file, with what only a splice of bytes can keep in it. */
  const utf16 = (text) => Buffer.from(text, 'utf16le');
  const halves = ['\ud800', '\udc00 ', '\uFFFD', '\uFEFF', '🏁', '上'];
  const savings = [
    {
      save: latin,
      marks: ['', '\xef\xbb\xbf'],
      tails: ['', '\0\0'],
      always: '\xe9 ',
      odd: ['\x81', '\x8d', '\x8f', '\x90', '\x9d', '\x80', '\xc3\xa9'],
    },
    {
      save: Buffer.from,
      marks: ['', '\uFEFF'],
      tails: ['', '\0'],
      always: 'я',
      odd: ['\uFFFD', '\uFEFF', '🏁', '\x1b'],
    },
    { save: utf16, marks: ['', '\uFEFF'], tails: ['', '\n'], always: '', odd: halves },
    {
      save: (text) => utf16(text).swap16(),
      marks: ['', '\uFEFF'],
      tails: ['', '\xd8'],
      always: '',
      odd: halves,
    },
  ];

  test.each(savings)('an edit keeps every other byte, in saving %#', (saving) => {
    const { save, marks, tails, always, odd } = saving;
    const note = fc.string({ unit: fc.constantFrom('x', '\r', '\n', '\r\n', ...odd) });
    const notes = fc.array(note, { minLength: 5, maxLength: 5 });
    const [mark, tail] = [fc.constantFrom(...marks), fc.constantFrom(...tails)];
    fc.assert(
      fc.property(mark, tail, notes, (start, end, [a, b, c, d, e]) => {
        const saved = ({ x = 'x=1;', y = 'y=2;', z = '', last = `/*${d}*/[B]{}` }) =>
          Buffer.concat([
            save(`${start}/*${always}${a}*/[A]{${x}/*${b}*/${y}/*${c}*/${y}${z}}${last}/*${e}*/`),
            latin(end),
          ]);
        const document = parseTdf(saved({}));
        const edited = [
          setTdfValue(document, 'A', 'x', 'Thé'),
          setTdfValue(setTdfValue(document, 'A', 'x', ''), 'A', 'z', 'ü'),
          removeTdfKey(document, 'A', 'y'),
          keepTdfSections(document, ({ name }) => name === 'A'),
        ];
        expect(edited.map((each) => Buffer.from(encodeTdf(each)))).toEqual(
          [{ x: 'x=Thé;' }, { x: 'x=;', z: 'z=ü;' }, { y: '' }, { last: '' }].map(saved),
        );
      }),
      { ...RUNS, numRuns: 100 },
    );
  });

  test('a mutated file is read, gives its own bytes back, and is edited or refused', () => {
    const byte = fc.oneof(fc.nat(255), fc.constantFrom(...latin('[]{}=;/*\0\r\n')));
    const mutations = fc.array(fc.tuple(fc.nat(), byte), { maxLength: 6 });
    const seed = fc.oneof(
      file.map(({ text }) => latin(text)),
      fc.constantFrom(...Object.values(SAVED)),
    );
    fc.assert(
      fc.property(seed, mutations, fc.nat(3), (original, changes, cut) => {
        const bytes = Uint8Array.from(original.subarray(0, original.length - cut));
        for (const [at, value] of changes) bytes[at % bytes.length] = value;
        const document = parseTdf(bytes);
        expect(encodeTdf(document)).toEqual(bytes);
        let edited;
        try {
          edited = setTdfValue(document, 'A', 'k', 'v');
        } catch (error) {
          return void expect(error).toBeInstanceOf(InputError);
        }
        expect(findField(findSection(parseTdf(encodeTdf(edited)), 'A'), 'k').value).toBe('v');
      }),
      { ...RUNS, numRuns: 3000 },
    );
  });
});
