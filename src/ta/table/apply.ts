// Makes mods' changes in a table. Every byte that they do not concern stays as it is.
import { groupBy } from '../../math/index.ts';
import { excerpt } from '../audit/finding.ts';
import { firstByName } from '../bank/index.ts';
import { foldCase } from '../source.ts';
import {
  appendTdfSections,
  editTdfSections,
  removeTdfKey,
  setTdfValue,
  type TdfDocument,
} from '../tdf/index.ts';
import {
  areSameLines,
  type Change,
  isEvent,
  linesIn,
  subjectsOf,
  type TableChanges,
} from './changes.ts';
import { type Line, linesOf, withLines, withPlayingLines } from './lines.ts';
import { type Author, type MergedLine, mergeLines } from './merge-lines.ts';

/** Two mods give different values to one line of the game's. The later one wins. */
export interface Conflict {
  /** The section's name. */
  readonly name: string;
  /** The event, or the key where it is no event. */
  readonly key: string;
  readonly winner: Author & { readonly value: string };
  readonly loser: Author & { readonly value: string };
}

export function describeConflict({ name, key, winner, loser }: Conflict): string {
  const [kept, lost] = [winner, loser].map(
    ({ value, file, line }) =>
      `${value ? `"${excerpt(value)}"` : 'nothing'} (${file}${line ? `:${line}` : ''})`,
  );
  return `[${excerpt(name)}] ${excerpt(key)}: ${kept} wins over ${lost}`;
}

export interface ModChanges extends TableChanges {
  /** What to call the mod in a conflict. */
  readonly file: string;
}

export interface Applied {
  readonly document: TdfDocument;
  /** The names of the sections that it lacked. */
  readonly added: string[];
  readonly conflicts: Conflict[];
}

/** `part` is a document of one section. */
function withSubject(part: TdfDocument, subject: string, lines: readonly Line[]): TdfDocument {
  const [section] = part.sections;
  if (areSameLines(linesIn(section, subject), lines)) return part;
  if (isEvent(subject)) return withPlayingLines(part, section.name, subject, lines);
  return lines.length === 0
    ? removeTdfKey(part, section.name, subject)
    : setTdfValue(part, section.name, subject, lines[0].sound);
}

function withoutGaps(part: TdfDocument): TdfDocument {
  const [section] = part.sections;
  return subjectsOf(section)
    .filter(isEvent)
    .reduce(
      (edited, event) => withLines(edited, section.name, event, linesOf(section, event)),
      part,
    );
}

/**
 * Sections keep their numbers, and new ones go at the end. The mods are in rising order. With
 * `yields`, a line or a section that is no longer as a change expects is left alone.
 */
export function applyChanges(
  table: TdfDocument,
  mods: readonly ModChanges[],
  { yields = false } = {},
): Applied {
  const present = firstByName(table.sections);
  const fresh = firstByName(mods.flatMap(({ newSections }) => newSections));
  const all = mods.flatMap(({ file, changes }) => changes.map((change) => ({ change, file })));
  const bySection = groupBy(all, ({ change }) => foldCase(change.section));
  // The game may have lost a category since a mod was installed.
  for (const [key, [{ change }]] of yields ? [] : bySection) {
    if (!fresh.has(key))
      fresh.set(key, { name: change.section, text: `[${change.section}]\n{\n}` });
  }
  const added = [...fresh].filter(([key]) => !present.has(key)).map(([, section]) => section);
  const whole = appendTdfSections(
    table,
    added.map(({ text }) => text),
  );
  const conflicts: Conflict[] = [];

  function merged(start: readonly Line[], edits: { change: Change; file: string }[]): MergedLine[] {
    let lines: MergedLine[] = start.map((line) => ({ ...line, was: line }));
    for (const { change, file } of edits) {
      const by = { file, line: change.line };
      const result = mergeLines(lines, change, by, yields);
      lines = result.lines;
      for (const { kept, lost, loser } of result.clashes) {
        const [winner, name, key] = [{ ...by, value: kept }, change.section, change.subject];
        conflicts.push({ name, key, winner, loser: { ...loser, value: lost } });
      }
    }
    return lines;
  }

  function editSections(current: TdfDocument, areNew: boolean): TdfDocument {
    const sections = firstByName(current.sections);
    const keys = [...bySection.keys()].filter((key) => present.has(key) !== areNew);
    const edited = keys.flatMap((key) => sections.get(key) ?? []);
    return editTdfSections(current, edited, (part) => {
      const [section] = part.sections;
      const own = bySection.get(foldCase(section.name)) ?? [];
      let result = areNew ? withoutGaps(part) : part;
      for (const [subject, edits] of groupBy(own, ({ change }) => change.subject)) {
        const parent = edits.find(({ change }) => change.parent)?.change.parent ?? '';
        const start = linesIn(areNew ? sections.get(foldCase(parent)) : section, subject);
        result = withSubject(result, subject, merged(start, edits));
      }
      return result;
    });
  }

  // New sections come last, since a copy starts from its parent's merged lines.
  const document = editSections(editSections(whole, false), true);
  return { document, added: added.map(({ name }) => name), conflicts };
}
