import {
  encodeWindows1252,
  InputError,
  type Splice,
  spliceText,
} from '../../../base/text/index.ts';
import { foldCase } from '../source.ts';
import { parseSource, type TdfDocument, type TdfSection } from './parse.ts';
import { findField, findSection } from './values.ts';

/** A section's name, or the names that lead down to it. */
export type SectionPath = string | readonly string[];

/** An edit that the file could hold if it were in UTF-8. */
export class NeedsUtf8Error extends InputError {}

/** The format has no escapes. */
const CANNOT_STAND = {
  value: /;|\/[/*]|\0|^[ \t\r\n]|[ \t\r\n]$/,
  key: /[=;\0\r\n]|\/[/*]|^[ \t[}]|[ \t]$|^$/,
  name: /[\]\0\r\n]|\/[/*]|^[ \t]|[ \t]$/,
};

/** No encoding has one. */
const HALF_A_CHARACTER = /\p{Surrogate}/u;

const isAscii = (text: string): boolean => !/[^\p{ASCII}]/u.test(text);

function check(part: keyof typeof CANNOT_STAND, text: string, file: string): void {
  const [found] = CANNOT_STAND[part].exec(text) ?? HALF_A_CHARACTER.exec(text) ?? [];
  if (found === undefined) return;
  const cause = found === '' ? 'be empty' : `hold ${JSON.stringify(found)} there`;
  throw new InputError(`a TDF ${part} cannot ${cause}; change ${JSON.stringify(text)}`, { file });
}

export function spliceAll({ source, file }: TdfDocument, splices: readonly Splice[]): TdfDocument {
  const added = splices.map(({ insert }) => insert).join('');
  // Plain ASCII is as much Windows-1252 as it is UTF-8, and only the first suits the game.
  const isOpen = source.encoding === 'utf-8' && source.markBytes === 0 && isAscii(source.text);
  const fits = !isAscii(added) && encodeWindows1252(added) !== undefined;
  const encoding = isOpen && fits ? 'windows-1252' : source.encoding;
  const edited = spliceText({ ...source, encoding }, splices);
  if (edited) return parseSource(edited, file);
  throw new NeedsUtf8Error(
    `the file is in Windows-1252, which cannot hold ${JSON.stringify(added.trim())}; save it as UTF-8 first`,
    { file },
  );
}

const splice = (document: TdfDocument, start: number, end: number, insert: string): TdfDocument =>
  spliceAll(document, [{ start, end, insert }]);

export function lineEndOf({ source }: TdfDocument): string {
  return source.text.includes('\n') && !source.text.includes('\r\n') ? '\n' : '\r\n';
}

/** The white space before `offset`, if nothing else precedes it on its line. */
function indentAt(text: string, offset: number): string | undefined {
  const before = text.slice(text.lastIndexOf('\n', offset - 1) + 1, offset);
  return /^[ \t]*$/.test(before) ? before : undefined;
}

/** Adds lines at the end of a section, laid out like what is there. */
function append(document: TdfDocument, section: TdfSection, lines: readonly string[]): TdfDocument {
  const { text } = document.source;
  const lineEnd = lineEndOf(document);
  const block = (indent: string): string => lines.map((line) => indent + line + lineEnd).join('');
  if (!section.isClosed) {
    const end = text.includes('\0') ? text.indexOf('\0') : text.length;
    return splice(
      document,
      end,
      end,
      (end === 0 || text[end - 1] === '\n' ? '' : lineEnd) + block(''),
    );
  }
  const brace = section.end - 1;
  const braceIndent = indentAt(text, brace);
  if (braceIndent === undefined) {
    const gap = text[brace - 1] === ' ' ? ' ' : '';
    return splice(document, brace, brace, lines.join('') + gap);
  }
  const sibling = section.fields.at(-1) ?? section.sections.at(-1);
  const indent = (sibling && indentAt(text, sibling.start)) ?? `${braceIndent}\t`;
  const lineStart = brace - braceIndent.length;
  return splice(document, lineStart, lineStart, block(indent));
}

const namesIn = (path: SectionPath): readonly string[] =>
  typeof path === 'string' ? [path] : path;

/** Goes down as far as the sections exist. */
function descend(document: TdfDocument, path: SectionPath): [TdfSection, missing: string[]] {
  const missing = [...namesIn(path)];
  let section: TdfSection = document;
  while (missing.length > 0) {
    const child = findSection(section, missing[0]);
    if (!child) break;
    section = child;
    missing.shift();
  }
  return [section, missing];
}

/** Sets a key, adding it and its section if need be. Every other byte stays as it is. */
export function setTdfValue(
  document: TdfDocument,
  path: SectionPath,
  key: string,
  value: string,
): TdfDocument {
  const { file, fault } = document;
  check('key', key, file);
  check('value', value, file);
  const [section, missing] = descend(document, path);
  for (const name of missing) check('name', name, file);
  const field = missing.length === 0 ? findField(section, key) : undefined;
  if (fault && !field && !section.isClosed)
    throw new InputError(fault.message, { file, line: fault.line });

  const lines = missing.reduceRight(
    (body, name) => [
      `[${name}]`,
      '{',
      ...body.map((line) => (section.isClosed ? line : `\t${line}`)),
      '}',
    ],
    [`${key}=${value};`],
  );
  const edited = field
    ? splice(document, field.valueStart, field.valueStart + field.value.length, value)
    : append(document, section, lines);

  // What stands beside the edit, such as a comment or a stray brace, can change how it reads.
  const [written, stillMissing] = descend(edited, path);
  if (stillMissing.length === 0 && findField(written, key)?.value === value) return edited;
  throw new InputError(`${key} would not be read there; tidy the text around it`, {
    file,
    line: (field ?? section).line,
  });
}

/** Removes a key and its repeats. A line goes with it only if nothing else is on that line. */
export function removeTdfKey(document: TdfDocument, path: SectionPath, key: string): TdfDocument {
  const [section, missing] = descend(document, path);
  if (missing.length > 0) return document;
  const { text } = document.source;
  const restOfLine = /[ \t]*\r?\n/y;
  const cuts: Splice[] = [];
  for (const { key: written, start, end } of section.fields) {
    if (foldCase(written) !== foldCase(key)) continue;
    restOfLine.lastIndex = end;
    const rest = restOfLine.exec(text)?.[0];
    const indent = rest && indentAt(text, start);
    cuts.push({
      start: start - (indent?.length ?? 0),
      end: indent === undefined ? end : end + (rest?.length ?? 0),
      insert: '',
    });
  }
  return spliceAll(document, cuts);
}

/** Removes the other top-level sections, each with the comments between it and the one before. */
export function keepTdfSections(
  document: TdfDocument,
  isKept: (section: TdfSection) => boolean,
): TdfDocument {
  const { sections, source } = document;
  const cuts = sections.flatMap((section, index) => {
    if (isKept(section)) return [];
    // What comes before the first section is about the whole file.
    const start = sections[index - 1]?.end ?? source.text.slice(0, section.start).trimEnd().length;
    return { start, end: section.end, insert: '' };
  });
  return spliceAll(document, cuts);
}

/** The document as a file. Without edits, these are the bytes that were read. */
export function encodeTdf({ source }: TdfDocument): Uint8Array {
  return source.bytes.slice();
}
