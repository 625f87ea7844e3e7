// Edits of whole top-level sections. Each reads the file once, however many sections it concerns.
import { InputError } from '../../../base/text/index.ts';
import { lineEndOf, spliceAll } from './edit.ts';
import { parseTdf, type TdfDocument, type TdfSection } from './parse.ts';

/** Comments that end. One that does not is a fault of the file. */
export function commentsIn(text: string): string[] {
  return (text.match(/\/\/[^\n]*|\/\*.*?(?:\*\/|$)/gs) ?? [])
    .filter((comment) => comment[1] === '/' || comment.endsWith('*/'))
    .map((comment) => comment.trimEnd());
}

const inFileOrder = (sections: readonly TdfSection[]): TdfSection[] =>
  [...sections].sort((first, second) => first.start - second.start);

/** `edit` is given each of these sections as a document of its own, which is quick to read again. */
export function editTdfSections(
  document: TdfDocument,
  sections: readonly TdfSection[],
  edit: (part: TdfDocument) => TdfDocument,
): TdfDocument {
  const { file, fault, source } = document;
  const splices = inFileOrder(sections).map(({ start, end, isClosed }) => {
    if (!isClosed && fault) throw new InputError(fault.message, { file, line: fault.line });
    return { start, end, insert: edit(parseTdf(source.text.slice(start, end), file)).source.text };
  });
  return splices.length > 0 ? spliceAll(document, splices) : document;
}

/** Puts each text at the end, after an empty line. */
export function appendTdfSections(document: TdfDocument, texts: readonly string[]): TdfDocument {
  if (texts.length === 0) return document;
  const { file, fault, source, sections } = document;
  if (fault) throw new InputError(fault.message, { file, line: fault.line });
  const [text] = source.text.split('\0');
  const lineEnd = lineEndOf(document);
  const insert = `${/(?:^|\n)$/.test(text) ? '' : '\n'}${texts.map((it) => `\n${it}\n`).join('')}`;
  const edited = spliceAll(document, [
    { start: text.length, end: text.length, insert: insert.replace(/\r\n?|\n/g, lineEnd) },
  ]);
  if (edited.sections.length === sections.length + texts.length) return edited;
  throw new InputError(
    'nothing after the last section would be read; remove the stray text there',
    {
      file,
      line: sections.at(-1)?.line,
    },
  );
}

/** The reverse of `appendTdfSections`: the empty line before each goes too. */
export function removeTdfSections(
  document: TdfDocument,
  sections: readonly TdfSection[],
): TdfDocument {
  const { text } = document.source;
  const cuts = inFileOrder(sections).map(({ start, end }) => ({
    start: start - (/\n(\r?\n)$/.exec(text.slice(Math.max(0, start - 3), start))?.[1].length ?? 0),
    end: end + (/^\r?\n/.exec(text.slice(end, end + 2))?.[0].length ?? 0),
    insert: '',
  }));
  return spliceAll(document, cuts);
}
