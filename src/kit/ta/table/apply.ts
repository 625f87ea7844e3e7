// Makes mods' changes in a table. Every byte that they do not concern stays as it is.

import { groupBy } from '../../../base/math/index.ts';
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
  changesByMod,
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

interface Edit {
  readonly change: Change;
  readonly file: string;
}

/** Makes the changes of one event in turn, and adds any that clash to `conflicts`. */
function mergeAll(
  start: readonly Line[],
  edits: readonly Edit[],
  yields: boolean,
  conflicts: Conflict[],
): Line[] {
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
  return lines.map(({ sound, caption }) => ({ sound, caption }));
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

  /** A copy has its parent's lines with other mods' changes. Its own mod has decided what it keeps. */
  function inherited(subject: string, edits: readonly Edit[]): Line[] {
    const parent = foldCase(edits.find(({ change }) => change.parent)?.change.parent ?? '');
    const authors = new Set(edits.filter(({ change }) => change.parent).map(({ file }) => file));
    const others = (bySection.get(parent) ?? []).filter(
      ({ change, file }) => change.subject === subject && !authors.has(file),
    );
    return mergeAll(linesIn(present.get(parent), subject), others, yields, []);
  }

  const sections = firstByName(whole.sections);
  const edited = [...bySection.keys()].flatMap((key) => sections.get(key) ?? []);
  const document = editTdfSections(whole, edited, (part) => {
    const [section] = part.sections;
    const key = foldCase(section.name);
    let result = present.has(key) ? part : withoutGaps(part);
    for (const [subject, edits] of groupBy(bySection.get(key) ?? [], (it) => it.change.subject)) {
      const start = present.has(key) ? linesIn(section, subject) : inherited(subject, edits);
      result = withSubject(result, subject, mergeAll(start, edits, yields, conflicts));
    }
    return result;
  });
  return { document, added: added.map(({ name }) => name), conflicts };
}

/** One mod's table merged into a game's, as installing it does. `versions` are as for `changesByMod`. */
export function mergedOver(
  mod: TdfDocument,
  game: { readonly table: TdfDocument; readonly versions: readonly TdfDocument[] },
): TdfDocument {
  return applyChanges(game.table, [{ file: mod.file, ...changesByMod(mod, game.versions) }])
    .document;
}
