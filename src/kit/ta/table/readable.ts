// What a table must be like for the game to read it as its author meant.
import { encodeWindows1252, InputError, lineAt } from '../../../base/text/index.ts';
import { excerpt } from '../audit/finding.ts';
import { isStray, runsOn } from '../audit/syntax.ts';
import { foldCase } from '../source.ts';
import { parseTdf, type TdfDocument, type TdfField, type TdfSection } from '../tdf/index.ts';
import { changesByMod, type ReplaceOptions, type TableChanges } from './changes.ts';

/** What the game misreads would be misread in a merged table too, where it is harder to trace. */
export function refuseIfMisread(
  { file, fault, fields, sections: all }: TdfDocument,
  sections: readonly TdfSection[] = all,
): void {
  if (fault) throw new InputError(fault.message, { file, line: fault.line });
  for (const field of [...fields, ...sections.flatMap((section) => section.fields)]) {
    if (!isStray(field.key) && !runsOn(field)) continue;
    const cause = isStray(field.key) ? 'stray text swallows the next key' : 'a ; is missing';
    throw new InputError(`${cause}; correct it first`, { file, line: field.line });
  }
}

function refuseOtherAlphabets(
  { file, source }: TdfDocument,
  sections: readonly TdfSection[],
): void {
  for (const { name, start, fields } of sections) {
    const texts = fields.map((field) => ({ text: `${field.key}=${field.value}`, at: field.start }));
    const bad = [{ text: name, at: start }, ...texts].find(({ text }) => !encodeWindows1252(text));
    if (!bad) continue;
    const message = `TA reads only Windows-1252, which cannot hold ${excerpt(bad.text)}; reword it`;
    throw new InputError(message, { file, line: lineAt(source.text, bad.at) });
  }
}

/** As `changesByMod`, but refuses a changed section that the game would misread. */
export function checkedChanges(
  mod: TdfDocument,
  game: readonly TdfDocument[],
  options: ReplaceOptions,
): TableChanges {
  const { changes, newSections } = changesByMod(mod, game, options);
  // The other sections may be copies of the game's own faults.
  const names = [...changes.map(({ section }) => section), ...newSections.map(({ name }) => name)];
  const changed = new Set(names.map(foldCase));
  const sections = mod.sections.filter(({ name }) => changed.has(foldCase(name)));
  refuseIfMisread(mod, sections);
  refuseOtherAlphabets(mod, sections);
  return {
    changes,
    newSections: newSections.map((it) => ({ ...it, text: inGameAlphabet(it.text) })),
  };
}

/** For text in which only a comment can hold a character that the game lacks. */
export const inGameAlphabet = (text: string): string =>
  text.replace(/\P{ASCII}/gu, (character) => (encodeWindows1252(character) ? character : '?'));

/** The table in Windows-1252, the only encoding that the game reads. `text` takes its text's place. */
export function forGame(table: TdfDocument, text: string = table.source.text): TdfDocument {
  refuseOtherAlphabets(table, table.sections);
  return parseTdf(encodeWindows1252(inGameAlphabet(text)) as Uint8Array, table.file);
}

/** The table as it is if the game can read its encoding, and else in Windows-1252. */
export function readableByGame(table: TdfDocument): TdfDocument {
  const { encoding, markBytes } = table.source;
  const isPlain = ({ name, fields }: TdfSection): boolean =>
    !/\P{ASCII}/u.test(name + fields.map(({ key, value }) => key + value).join(''));
  const isRead =
    encoding === 'windows-1252' ||
    (encoding === 'utf-8' && markBytes === 0 && table.sections.every(isPlain));
  return isRead ? table : forGame(table);
}

/** As `refuseIfMisread`, but lets pass the faults that `earlier` had too. */
export function refuseNewFaults(table: TdfDocument, earlier: TdfDocument): void {
  const textOf = ({ key, value }: TdfField): string => `${key}=${value}`.replace(/\s/g, '');
  const known = new Set([earlier, ...earlier.sections].flatMap(({ fields }) => fields.map(textOf)));
  const [top, ...sections] = [table, ...table.sections].map((section) => ({
    ...section,
    fields: section.fields.filter((field) => !known.has(textOf(field))),
  }));
  refuseIfMisread({ ...table, fields: top.fields }, sections);
}
