import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { decodeFile, decodeText, encodeWindows1252, replaceText } from './index.ts';

const latin = (text) => Buffer.from(text, 'latin1');
const littleEndian = (text) => Buffer.from(text, 'utf16le');
const bigEndian = (text) => littleEndian(text).swap16();

const UNICODE = {
  'UTF-8': (text) => Buffer.from(text),
  'UTF-8 with a mark': (text) => Buffer.from(`\uFEFF${text}`),
  'UTF-16': (text) => littleEndian(`\uFEFF${text}`),
  'UTF-16 without a mark': littleEndian,
  'big-endian UTF-16': (text) => bigEndian(`\uFEFF${text}`),
  'big-endian UTF-16 without a mark': bigEndian,
};
const WESTERN = {
  Nürburgring: 'N\xfcrburgring',
  é: '\xe9',
  '20°': '20\xb0',
  '5 €': '5 \x80',
  '“go”': '\x93go\x94',
};
/** Files that a detector can get wrong: short, numeric, long, padded or with control characters. */
const FILES = [
  (word) => `a=${word}`,
  (word) => `// ${word}\n[A]{x=1;}`,
  (word) => `{"p":[1.5,2.5,3.5],"name":"${word}"}`,
  (word) => `${'50.33,6.94\n'.repeat(30_000)}${word}`,
  (word) => `[A]{x=${word};}\0\0\0\0\0`,
  (word) => `# \x1b[1m${word}\x1a`,
];

describe('reading', () => {
  test.each(Object.entries(UNICODE))('%s', (_, save) => {
    for (const word of ['plain', ...Object.keys(WESTERN), 'я', 'Сочи', '上海', '🏁'])
      for (const file of FILES) expect(decodeText(save(file(word))) === file(word)).toBe(true);
  });

  test.each(Object.entries(WESTERN))('%s in Windows-1252', (word, saved) => {
    for (const file of FILES) expect(decodeText(latin(file(saved))) === file(word)).toBe(true);
  });

  test.each([
    ['no bytes', latin(''), '', 'utf-8'],
    ['only zeros', latin('\0\0\0\0'), '\0\0\0\0', 'utf-8'],
    ['only a mark', latin('\xff\xfe'), '', 'utf-16le'],
    ['UTF-16 that starts in Chinese', bigEndian('\uFEFF一'), '一', 'utf-16be'],
    ['UTF-16 with an odd byte', latin('\xff\xfea\0\n'), 'a', 'utf-16le'],
    ['Windows-1252 after a UTF-8 mark', latin('\xef\xbb\xbfCaf\xe9'), 'Café', 'windows-1252'],
  ])('%s', (_, bytes, text, encoding) => {
    expect(decodeFile(bytes)).toMatchObject({ text, encoding });
  });

  test('every byte of Windows-1252 is a character that gives that byte back', () => {
    const bytes = Uint8Array.from({ length: 256 }, (_, index) => index);
    expect(encodeWindows1252(decodeFile(bytes, 'windows-1252').text)).toEqual(bytes);
    expect(encodeWindows1252('я')).toBeUndefined();
  });
});

describe('a whole new text', () => {
  test('keeps the mark, the halves of surrogate pairs and the odd byte', () => {
    const saved = (a, b) =>
      Buffer.concat([bigEndian(`\uFEFF[${a}, /* \ud800 \udc00 */ ${b}] // \ud83c`), latin('\n')]);
    const source = decodeFile(saved('1', '2'));
    const { bytes } = replaceText(source, source.text.replace('1', '"🏁"').replace('2', '33'));
    expect(Buffer.from(bytes)).toEqual(saved('"🏁"', '33'));
  });

  test('is refused if the encoding lacks a character', () => {
    expect(replaceText(decodeFile(latin('\xe9')), 'я')).toBeUndefined();
  });

  test('reads back as it was given', () => {
    const unit = fc.constantFrom('a', '\r\n', 'é', '上', '🏁', '😀', '\uFFFD');
    const text = fc.string({ unit }).map((rest) => `{${rest}`);
    fc.assert(
      fc.property(fc.constantFrom(...Object.values(UNICODE)), text, text, (save, old, fresh) => {
        expect(Buffer.from(replaceText(decodeFile(save(old)), fresh).bytes)).toEqual(save(fresh));
      }),
      { seed: 1252, numRuns: 300 },
    );
  });
});
