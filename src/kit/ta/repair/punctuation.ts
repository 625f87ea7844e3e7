// Semicolons that are missing or spare, where the text can be read in only one way.
import type { Found } from '../audit/finding.ts';
import { isStray } from '../audit/syntax.ts';
import { parseTdf, type TdfDocument, type TdfField, type TdfSection } from '../tdf/index.ts';
import type { TextEdit } from './repair.ts';

/**
 * In a value that ran on, a value of one line that a } follows, or a key or a section on a later
 * line. Comments are blank by then.
 */
const UNENDED =
  /(?:^|=)[ \t]*(?![ \t])[^\r\n={}[\]]*[^\s={}[\]](?=\s*\}[ \t]*(?:[\r\n[}]|$)|[ \t]*[\r\n]\s*(?:\w+[ \t]*=|\[))/g;

function lastField({ fields, sections }: TdfSection): TdfField | undefined {
  const [own, inner] = [fields.at(-1), sections.at(-1)];
  return inner && (!own || inner.start > own.start) ? lastField(inner) : own;
}

/** The field that the end of the file cut short, read as if an = and a ; followed. */
function unfinishedField({ source }: TdfDocument): TdfField | undefined {
  const field = lastField(parseTdf(`${source.text}\n=;`));
  return field && field.end > source.text.length ? field : undefined;
}

const lineEndsIn = (text: string): number => text.match(/\r\n?|\n/g)?.length ?? 0;

function addSemicolons({ source }: TdfDocument, field: TdfField): TextEdit[] {
  let [line, counted] = [field.line, field.start];
  return [...field.value.matchAll(UNENDED)].map((match) => {
    const at = field.valueStart + match.index + match[0].length;
    line += lineEndsIn(source.text.slice(counted, at));
    counted = at;
    return {
      line,
      message: 'add the ; that ends the value',
      splices: [{ start: at, end: at, insert: ';' }],
    };
  });
}

/** A ; at the start of a line may be meant as a comment, so only one that ends a line goes. */
function removeSemicolons({ source }: TdfDocument, { key, start, line }: TdfField): TextEdit[] {
  const [spare] = /^;+(?=[ \t]*(?:[\r\n}]|$))/.exec(key) ?? [];
  const endsLine = key !== spare || /^;+\s*(?:$|\/[/*])/.test(source.text.slice(start));
  if (!spare || !endsLine) return [];
  const splices = [{ start, end: start + spare.length, insert: '' }];
  return [{ line, message: 'remove the spare ;', splices }];
}

export function repairPunctuation(document: TdfDocument, { code, field }: Found): TextEdit[] {
  const faulty = code === 'syntax-error' ? unfinishedField(document) : field;
  if (!faulty) return [];
  // Until a spare ; has gone, what it swallowed cannot be read.
  if (isStray(faulty.key))
    return code === 'missing-semicolon' ? [] : removeSemicolons(document, faulty);
  return addSemicolons(document, faulty);
}
