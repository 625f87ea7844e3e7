import { decodeFile, type EncodedText, encodeUtf8, InputError } from '../../../base/text/index.ts';
import { foldCase } from '../source.ts';

export const TDF_LIMITS = { bytes: 16_000_000, depth: 64 } as const;

/** Offsets count characters of the document's text. An end is one past the last. */
export interface TdfField {
  readonly key: string;
  readonly value: string;
  readonly line: number;
  readonly start: number;
  readonly valueStart: number;
  /** After the `;`. */
  readonly end: number;
}

export interface TdfSection {
  readonly name: string;
  readonly line: number;
  /** In file order, repeats included. */
  readonly fields: readonly TdfField[];
  readonly sections: readonly TdfSection[];
  /** The field that counts for each key, by the key in lower case. */
  readonly byKey: ReadonlyMap<string, TdfField>;
  readonly start: number;
  /** After the `}`, or where reading stopped. */
  readonly end: number;
  readonly isClosed: boolean;
}

export interface TdfFault {
  /** The game exits on a `syntax` fault. After a `cut-off` it silently ignores the rest. */
  readonly kind: 'syntax' | 'cut-off';
  readonly line: number;
  readonly message: string;
}

/** The whole file, as a section without a name. */
export interface TdfDocument extends TdfSection {
  readonly file: string;
  readonly source: EncodedText;
  /** Why part of the file was not read. Everything before it is there. */
  readonly fault: TdfFault | undefined;
}

interface OpenSection extends TdfSection {
  readonly fields: TdfField[];
  readonly sections: TdfSection[];
  readonly byKey: Map<string, TdfField>;
  end: number;
  isClosed: boolean;
}

interface Stop {
  readonly kind: TdfFault['kind'];
  readonly offset: number;
  readonly message: string;
}

const isSpace = (code: number): boolean => code === 32 || code === 9 || code === 13 || code === 10;
const hasSections = (text: string): boolean => /[[=]/.test(text);
const shorten = (text: string): string => text.slice(0, 40).split(/[\r\n]/)[0];

function skipSpace(text: string, from: number): number {
  let at = from;
  while (isSpace(text.charCodeAt(at))) at++;
  return at;
}

function trimmed(text: string, start: number, end: number): string {
  let last = end;
  while (last > start && isSpace(text.charCodeAt(last - 1))) last--;
  return text.slice(Math.min(last, skipSpace(text, start)), last);
}

/** The game ends the text at a NUL and blanks comments wherever they stand, even in a value. */
function blankComments(whole: string): { text: string; stop: Stop | undefined } {
  const nul = whole.includes('\0') ? whole.indexOf('\0') : whole.length;
  let stop: Stop | undefined;
  const cutOff = (offset: number, lost: string, message: string): void => {
    if (hasSections(lost)) stop ??= { kind: 'cut-off', offset, message };
  };
  const text = whole.slice(0, nul).replace(/\/\/[^\n]*|\/\*.*?(?:\*\/|$)/gs, (comment, offset) => {
    if (comment[1] === '/') {
      const lost = comment.replace(/^[^\r]*/, '');
      cutOff(offset, lost, 'lines end in CR alone, so this comment never ends; save with CRLF');
    } else if (!comment.endsWith('*/')) {
      cutOff(offset, comment, 'this comment is never closed, and hides the rest; add */');
    }
    return ' '.repeat(comment.length);
  });
  cutOff(nul, whole.slice(nul), 'a NUL byte ends the text here, and hides the rest; remove it');
  return { text, stop };
}

/** Counts on from the last offset that it was asked for, so a whole file costs one pass. */
function lineCounter(text: string): (offset: number) => number {
  let [line, at] = [1, 0];
  return (offset) => {
    if (offset < at) [line, at] = [1, 0];
    for (; at < offset; at++) {
      if (text[at] === '\n' || (text[at] === '\r' && text[at + 1] !== '\n')) line++;
    }
    return line;
  };
}

function openSection(name: string, line: number, start: number, end: number): OpenSection {
  return { name, line, fields: [], sections: [], byKey: new Map(), start, end, isClosed: false };
}

/** Fills `root` up to the first thing that stops the game. */
function readBody(
  root: OpenSection,
  text: string,
  lineAt: (offset: number) => number,
  file: string,
): Stop | undefined {
  const open = [root];
  let at = skipSpace(text, 0);
  const syntax = (message: string, offset = at): Stop => ({ kind: 'syntax', offset, message });
  for (; at < text.length; at = skipSpace(text, at)) {
    const section = open[open.length - 1];
    if (text[at] === '}') {
      if (section === root) {
        if (!hasSections(text.slice(at))) return undefined;
        const message = 'this } closes nothing, and hides the rest of the file; remove it';
        return { kind: 'cut-off', offset: at, message };
      }
      section.end = ++at;
      section.isClosed = true;
      open.pop();
    } else if (text[at] === '[') {
      const bracket = text.indexOf(']', at);
      if (bracket < 0) return syntax('this section name never ends; add ]');
      const name = trimmed(text, at + 1, bracket);
      const brace = skipSpace(text, bracket + 1);
      if (text[brace] !== '{') return syntax(`[${shorten(name)}] has no body; add { after it`);
      if (open.length > TDF_LIMITS.depth) {
        throw new InputError(`sections nest over ${TDF_LIMITS.depth} deep; close them with }`, {
          file,
          line: lineAt(at),
        });
      }
      const child = openSection(name, lineAt(at), at, text.length);
      section.sections.push(child);
      open.push(child);
      at = brace + 1;
    } else {
      // Both searches pass over line ends and braces, so one missing ; swallows what follows.
      const equals = text.indexOf('=', at);
      if (equals < 0) {
        const stray = shorten(text.slice(at, at + 40)).trim();
        return syntax(`"${stray}" is not followed by =; remove it, or make it key=value;`);
      }
      const key = trimmed(text, at, equals);
      const end = text.indexOf(';', equals) + 1;
      if (end === 0) return syntax(`the value of ${shorten(key)} never ends; add ; after it`);
      const value = trimmed(text, equals + 1, end - 1);
      const valueStart = value === '' ? equals + 1 : skipSpace(text, equals + 1);
      const field = { key, value, line: lineAt(at), start: at, valueStart, end };
      section.fields.push(field);
      section.byKey.set(foldCase(key), field);
      at = end;
    }
  }
  const { name, start } = open[open.length - 1];
  return open.length > 1 ? syntax(`[${shorten(name)}] is never closed; add }`, start) : undefined;
}

export function parseSource(source: EncodedText, file: string): TdfDocument {
  const { text, stop: hidden } = blankComments(source.text);
  const lineAt = lineCounter(source.text);
  const root = openSection('', 1, 0, source.text.length);
  const found = readBody(root, text, lineAt, file);
  // Text that was cut off often leaves a section open. The cut is then the cause to name.
  const isCaused = hidden && found?.kind === 'syntax' && text.slice(hidden.offset).trim() === '';
  const stop = isCaused ? { ...hidden, kind: found.kind } : (found ?? hidden);
  const fault = stop && { kind: stop.kind, line: lineAt(stop.offset), message: stop.message };
  return { ...root, file, source, fault };
}

/** A file's size is checked before it is read, since an archive can hold a huge one. */
export function checkTdfSize(size: number, file: string): void {
  if (size <= TDF_LIMITS.bytes) return;
  const limit = `${TDF_LIMITS.bytes / 1e6} MB`;
  throw new InputError(`the file is over the limit of ${limit} for text; split it`, { file });
}

/** Reads a .tdf, .fbi, .gui or .ota file as the game does. Only a limit makes it throw. */
export function parseTdf(content: Uint8Array | string, file = 'text'): TdfDocument {
  checkTdfSize(content.length, file);
  if (typeof content === 'string')
    return parseSource(decodeFile(encodeUtf8(content), 'utf-8'), file);
  // The document keeps the bytes, and the caller may go on to change its own.
  return parseSource(decodeFile(new Uint8Array(content)), file);
}
