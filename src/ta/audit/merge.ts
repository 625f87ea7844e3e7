import { groupBy } from '../../math/index.ts';
import { encodeWindows1252, InputError, lineAt } from '../../text/index.ts';
import { firstByName } from '../bank/index.ts';
import { foldCase } from '../source.ts';
import type { TdfDocument, TdfField, TdfSection } from '../tdf/index.ts';
import { excerpt } from './finding.ts';
import { eventOfKey } from './keys.ts';
import { isStray, runsOn } from './syntax.ts';

export interface MergeOptions {
  /** The file whose text and order of sections are kept. Without it, the first. */
  readonly layout?: TdfDocument | undefined;
  /** Give a winning section the events that it lacks and the losers have. */
  readonly keepEvents?: boolean | undefined;
}

interface Origin {
  readonly file: string;
  readonly line: number;
}

/** A section that the files define in different ways. */
export interface MergeConflict {
  readonly name: string;
  readonly winner: Origin;
  readonly losers: readonly Origin[];
  /** The keys that differ, in lower case. */
  readonly keys: readonly string[];
  /** Events that only a loser has. `keepEvents` saves them. */
  readonly lostEvents: readonly string[];
}

export interface Merged {
  /** Windows-1252 with CRLF, as the game wants it. */
  readonly bytes: Uint8Array;
  /** In the order that gives them their numbers. */
  readonly sections: readonly string[];
  /** Those that the layout lacked. */
  readonly added: readonly string[];
  readonly conflicts: readonly MergeConflict[];
}

/** A section with the text that belongs to it. */
interface Piece {
  readonly name: string;
  readonly document: TdfDocument;
  readonly section: TdfSection;
  /** What stands between the section before and this one. */
  readonly lead: string;
  /** A comment on the line of the closing brace. */
  readonly trail: string;
}

const commentsIn = (text: string): string[] =>
  (text.match(/\/\/[^\n]*|\/\*.*?(?:\*\/|$)/gs) ?? [])
    .filter((comment) => comment[1] === '/' || comment.endsWith('*/'))
    .map((comment) => comment.trimEnd());

const asLines = (lines: readonly string[]): string => lines.map((line) => `${line}\n`).join('');

/** What the game misreads would be misread in the result too, where it is harder to trace. */
function refuseIfMisread({ file, fault, fields, sections, source }: TdfDocument): void {
  if (fault) throw new InputError(fault.message, { file, line: fault.line });
  for (const field of [...fields, ...sections.flatMap((section) => section.fields)]) {
    if (!isStray(field.key) && !runsOn(field)) continue;
    const cause = isStray(field.key) ? 'stray text swallows the next key' : 'a ; is missing';
    throw new InputError(`${cause}; correct it before merging`, { file, line: field.line });
  }
  for (const { name, start, fields: own } of sections) {
    const texts = own.map((field) => ({ text: field.key + field.value, at: field.start }));
    const bad = [{ text: name, at: start }, ...texts].find(({ text }) => !encodeWindows1252(text));
    if (!bad) continue;
    const message = `TA reads only Windows-1252, which cannot hold ${excerpt(bad.text)}; reword it`;
    throw new InputError(message, { file, line: lineAt(source.text, bad.at) });
  }
}

function cut(document: TdfDocument): { pieces: Piece[]; lastComments: string[] } {
  const [text] = document.source.text.split('\0');
  const sameLine = /[ \t]*\/\/[^\r\n]*/y;
  let from = 0;
  const pieces = document.sections.map((section) => {
    const lead = text.slice(from, section.start);
    sameLine.lastIndex = section.end;
    const trail = sameLine.exec(text)?.[0] ?? '';
    from = section.end + trail.length;
    return { name: section.name, document, section, lead, trail };
  });
  return { pieces, lastComments: commentsIn(text.slice(from)) };
}

/** File names ignore case, and captions do not. */
function meaningOf({ section }: Piece, key: string): string | undefined {
  const value = section.byKey.get(key)?.value;
  return value && !key.endsWith('text') ? foldCase(value) : value;
}

/** One piece for each different definition, at the place where it first appears. */
function versionsAmong(copies: readonly Piece[]): Piece[] {
  const contentOf = (piece: Piece): string =>
    JSON.stringify(
      [...piece.section.byKey.keys()].sort().map((key) => [key, meaningOf(piece, key)]),
    );
  return [...groupBy(copies, contentOf).values()].map(([first]) => first);
}

/** The keys of each event that the last version lacks, from the latest version that has it. */
function eventsLostBy(versions: readonly Piece[]): Map<string, TdfField[]> {
  const perVersion = versions.map(({ section }) =>
    groupBy(section.byKey.values(), ({ key }): string => eventOfKey(key) ?? ''),
  );
  const lost = new Map(perVersion.flatMap((events) => [...events]));
  for (const event of ['', ...perVersion[perVersion.length - 1].keys()]) lost.delete(event);
  return lost;
}

function conflictAmong(versions: readonly Piece[], lostEvents: string[]): MergeConflict {
  const origins = versions.map(({ document, section }) => ({
    file: document.file,
    line: section.line,
  }));
  const keys = [...new Set(versions.flatMap(({ section }) => [...section.byKey.keys()]))].filter(
    (key) => versions.some((piece) => meaningOf(piece, key) !== meaningOf(versions[0], key)),
  );
  const [winner, losers] = [origins[origins.length - 1], origins.slice(0, -1)];
  return { name: versions[0].name, winner, losers, keys, lostEvents };
}

function textOf({ document, section, trail }: Piece, extra: readonly TdfField[] = []): string {
  const body = document.source.text.slice(section.start, section.end - 1);
  const lines = asLines(extra.map(({ key, value }) => `\t${key}=${value};`));
  return `${lines ? `${body.trimEnd()}\n${lines}` : body}}${trail}`;
}

/**
 * Joins copies of sound.tdf or allsound.tdf. Sections keep their numbers, and new ones go at the
 * end. The last file to change a section wins it whole. Repeating an earlier file's version is no
 * change, so two mods that each carry the game's whole table keep what each of them altered.
 */
export function mergeTables(documents: readonly TdfDocument[], options: MergeOptions = {}): Merged {
  documents.forEach(refuseIfMisread);
  const cuts = documents.map(cut);
  const layout = cuts[Math.max(0, documents.indexOf(options.layout ?? documents[0]))];
  const copiesByName = groupBy(
    cuts.flatMap(({ pieces }) => [...firstByName(pieces).values()]),
    ({ name }) => foldCase(name),
  );
  const present = firstByName(layout.pieces);
  const added = [...copiesByName]
    .filter(([name]) => !present.has(name))
    .map(([, [first]]) => first);
  const conflicts: MergeConflict[] = [];

  const write = (slot: Piece, isAdded: boolean): string => {
    const copies = copiesByName.get(foldCase(slot.name)) ?? [];
    // A repeat inside the layout can be reached only by its number, which it must keep.
    if (!copies.includes(slot)) return slot.lead + textOf(slot);
    const versions = versionsAmong(copies);
    const lost = eventsLostBy(versions);
    if (versions.length > 1) {
      conflicts.push(conflictAmong(versions, options.keepEvents ? [] : [...lost.keys()]));
    }
    const winner = versions.length > 1 ? versions[versions.length - 1] : slot;
    const own = new Set(commentsIn(slot.lead));
    const others = new Set(copies.flatMap(({ lead }) => commentsIn(lead)));
    const lead = isAdded ? `\n\n${asLines(commentsIn(slot.lead))}` : slot.lead;
    const comments = asLines([...others].filter((comment) => !own.has(comment)));
    const extra = options.keepEvents ? [...lost.values()].flat() : [];
    // The next section may start on this line, where a new comment would swallow it.
    return lead + comments + textOf(winner, extra) + (winner !== slot && winner.trail ? '\n' : '');
  };

  const text = [
    ...layout.pieces.map((slot) => write(slot, false)),
    ...added.map((slot) => write(slot, true)),
    `\n${asLines([...new Set(cuts.flatMap(({ lastComments }) => lastComments))])}`,
  ]
    .join('')
    .replace(/\r\n?|\n/g, '\r\n')
    // By now only a comment can hold such a character.
    .replace(/\P{ASCII}/gu, (character) => (encodeWindows1252(character) ? character : '?'));
  return {
    bytes: encodeWindows1252(text) as Uint8Array,
    sections: [...layout.pieces, ...added].map(({ name }) => name),
    added: added.map(({ name }) => name),
    conflicts,
  };
}
