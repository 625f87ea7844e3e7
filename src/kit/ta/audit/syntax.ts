import type { BankDocument } from '../bank/index.ts';
import type { TdfField, TdfSection } from '../tdf/index.ts';
import { type Audit, excerpt, spotIn } from './finding.ts';
import { ownerIn } from './owners.ts';

/** Keys that hold prose, where an `=` on the same line can be meant. */
const PROSE_KEY = /(?:text|description|designation|copyright|(?<!unit|object)name)$/i;

/** Whether a key took in text that came before it. */
export const isStray = (key: string): boolean => /[;{}[\r\n]/.test(key);

/** Whether a value ran on over the next key or the end of its section. */
export function runsOn({ key, value }: Pick<TdfField, 'key' | 'value'>): boolean {
  if (/[\r\n]/.test(value)) return /[=}]/.test(value);
  return value.includes('=') && (!PROSE_KEY.test(key) || value.includes('{'));
}

/** What the game loses in `swallowed`, a text that ends with the name of a key. */
function lossIn(swallowed: string): string {
  const bracket = swallowed.lastIndexOf('[');
  const section = bracket < 0 ? undefined : /^\[[^\]]*\]/.exec(swallowed.slice(bracket))?.[0];
  if (section) return `the start of ${excerpt(section)}`;
  const key = swallowed
    .trimEnd()
    .split(/[\s;{}]/)
    .at(-1);
  return key ? `the key ${excerpt(key)}` : 'what follows';
}

function checkField(
  { report }: Audit,
  { file }: BankDocument,
  owner: string,
  field: TdfField,
): void {
  const { key, value } = field;
  const spot = spotIn(file, field);
  const subject = { owner, detail: excerpt(key), field };
  if (isStray(key)) {
    const [stray] = key.split(/[\r\n]/);
    const message = key.startsWith(';')
      ? `a stray ; starts a key that swallows ${lossIn(key)}; remove it (comments start with //)`
      : `"${excerpt(stray.trim())}" has no =, so it swallows ${lossIn(key)}; make it key=value; or put // before it`;
    report('error', 'stray-text', spot, message, subject);
  }
  if (runsOn(field)) {
    const lost = value.includes('=') ? lossIn(value.split('=')[0]) : 'the } that follows';
    const message = `the value of ${excerpt(key)} has no ; and swallows ${lost}; add ; after it`;
    report('error', 'missing-semicolon', spot, message, subject);
  }
}

function* sectionsUnder(section: TdfSection): Generator<TdfSection> {
  yield section;
  for (const child of section.sections) yield* sectionsUnder(child);
}

/** The first name, key or value that is not ASCII. A comment may hold anything. */
function firstBeyondAscii(document: TdfSection): { text: string; line: number } | undefined {
  for (const section of sectionsUnder(document)) {
    const texts = section.fields.map(({ key, value, line }) => ({ text: `${key}=${value}`, line }));
    const found = [{ text: `[${section.name}]`, line: section.line }, ...texts].find(({ text }) =>
      /\P{ASCII}/u.test(text),
    );
    if (found) return found;
  }
  return undefined;
}

function checkEncoding({ report }: Audit, source: BankDocument): void {
  const { file, document } = source;
  const { encoding, markBytes, text } = document.source;
  const misread = (cause: string, line = 1): void => {
    const message = `${cause}; save the file as Windows-1252 ("ANSI")`;
    report('error', 'misread-encoding', spotIn(file, { line }), message, {
      owner: ownerIn(source),
      effect: cause,
    });
  };
  if (encoding.startsWith('utf-16')) misread('the file is UTF-16, of which TA reads no section');
  else if (markBytes > 0) {
    misread('TA takes the byte order mark for the start of a key, and finds no section');
  } else if (encoding === 'utf-8' && /\P{ASCII}/u.test(text)) {
    const found = firstBeyondAscii(document);
    if (found) misread(`the file is UTF-8, so TA garbles ${excerpt(found.text)}`, found.line);
  }
}

function checkNesting({ report }: Audit, source: BankDocument): void {
  const { role, file, document } = source;
  const misplaced = (part: TdfField | TdfSection, message: string): void => {
    const detail = 'key' in part ? excerpt(part.key) : `[${excerpt(part.name)}]`;
    report('warning', 'misplaced-text', spotIn(file, part), message, {
      owner: ownerIn(source),
      detail,
    });
  };
  for (const field of document.fields.filter(({ key }) => !isStray(key))) {
    misplaced(field, `${excerpt(field.key)} is outside every section; move it before the }`);
  }
  if (role === 'unit') return;
  for (const { name, sections } of document.sections) {
    // A weapon rightly holds [DAMAGE], and other engines add more.
    const isLost = ({ byKey }: TdfSection): boolean =>
      role !== 'weapons' || byKey.has('id') || byKey.has('soundstart');
    for (const inner of sections.filter(isLost)) {
      const cause = `[${excerpt(inner.name)}] is inside [${excerpt(name)}], so it is never read`;
      misplaced(inner, `${cause}; add the } that is missing before it`);
    }
  }
}

/** Text that the game reads without complaint, but not as its author meant it. */
export function checkSyntax(audit: Audit): void {
  for (const source of audit.documents) {
    checkEncoding(audit, source);
    checkNesting(audit, source);
    for (const field of source.document.fields) checkField(audit, source, ownerIn(source), field);
    for (const section of source.document.sections) {
      const owner = ownerIn(source, section);
      for (const { fields } of sectionsUnder(section)) {
        for (const field of fields) checkField(audit, source, owner, field);
      }
    }
  }
}
