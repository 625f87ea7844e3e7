// Changes a merged table that a person has edited since, and keeps what they did.
import { groupBy } from '../../../base/math/index.ts';
import { firstByName } from '../bank/index.ts';
import { foldCase } from '../source.ts';
import {
  commentsIn,
  editTdfSections,
  removeTdfKey,
  removeTdfSections,
  type TdfDocument,
} from '../tdf/index.ts';
import { applyChanges } from './apply.ts';
import {
  type Change,
  changesBetween,
  isEvent,
  isSameSound,
  linesIn,
  type TableChanges,
} from './changes.ts';
import { keysOf, type Line, lineOf, withPlayingLines } from './lines.ts';

/** A person who deletes a line leaves a gap. The mods' lines behind it are moved up, to play again. */
export function withModsPlaying(table: TdfDocument, changes: readonly Change[]): TdfDocument {
  const bySection = groupBy(changes, ({ section }) => foldCase(section));
  const sections = [...firstByName(table.sections)].filter(([key]) => bySection.has(key));
  return editTdfSections(
    table,
    sections.map(([, section]) => section),
    (part) => {
      let result = part;
      for (const { subject, before, after } of bySection.get(foldCase(part.sections[0].name)) ??
        []) {
        const [section] = result.sections;
        const playing = linesIn(section, subject);
        const isMods = (line: Line): boolean =>
          after.some((it) => isSameSound(it, line)) && !before.some((it) => isSameSound(it, line));
        const dead = isEvent(subject) ? keysOf(section, subject).slice(playing.length) : [];
        const stranded = dead.filter((key) => isMods(lineOf(section, key)));
        if (stranded.length === 0) continue;
        for (const key of stranded.flatMap((it) => [it, `${it}text`])) {
          result = removeTdfKey(result, section.name, key);
        }
        const lines = [...playing, ...stranded.map((key) => lineOf(section, key))];
        result = withPlayingLines(result, section.name, subject, lines);
      }
      return result;
    },
  );
}

/**
 * `edited` is `old` after a person has worked on it. Gives it the changes that turn `old` into
 * `now`, except in lines that the person has changed.
 */
export function keepEdits(edited: TdfDocument, old: TdfDocument, now: TdfDocument): TdfDocument {
  const { document } = applyChanges(edited, [{ file: '', ...changesBetween(old, now) }], {
    yields: true,
  });
  const [before, after] = [firstByName(old.sections), firstByName(now.sections)];
  const known = new Set(commentsIn(old.source.text));
  const emptied = document.sections.filter(({ name, fields, start, end }) => {
    const isGone = before.has(foldCase(name)) && !after.has(foldCase(name));
    const comments = commentsIn(document.source.text.slice(start, end));
    return isGone && fields.length === 0 && comments.every((comment) => known.has(comment));
  });
  return removeTdfSections(document, emptied);
}

/**
 * A mod's changes, without removing the lines that a person has already removed from `old` to make
 * `edited`. Otherwise taking the mod out would bring those lines back.
 */
export function withoutHandRemovals(
  table: TableChanges,
  edited: TdfDocument,
  old: TdfDocument,
): TableChanges {
  const byHand = changesBetween(old, edited).changes.filter(({ subject }) => isEvent(subject));
  const has = (lines: readonly Line[], line: Line): boolean =>
    lines.some((it) => isSameSound(it, line));
  const changes = table.changes.map((change) => {
    const hand = byHand.find(
      ({ section, subject }) =>
        subject === change.subject && foldCase(section) === foldCase(change.section),
    );
    const gone = (hand?.before ?? []).filter((line) => !has(hand?.after ?? [], line));
    const kept = change.before.filter((line) => has(gone, line) && !has(change.after, line));
    return { ...change, after: [...change.after, ...kept] };
  });
  return { ...table, changes };
}
