// What one copy of sound.tdf or allsound.tdf changes in another, as plain data.
import { InputError } from '../../../base/text/index.ts';
import { firstByName, SOUND_EVENTS, stemOf } from '../bank/index.ts';
import { foldCase } from '../source.ts';
import type { TdfDocument, TdfSection } from '../tdf/index.ts';
import { keysOf, type Line, lineOf, linesOf, playingKeysOf } from './lines.ts';
import { isPartialTable } from './partial.ts';

/** Each edit reads its section again, so the time grows with the square of this. */
const MOST_KEYS_IN_A_SECTION = 1000;
const VOICE_KEY = new RegExp(`^(${SOUND_EVENTS.join('|')})(?:[1-9]\\d*)?(?:text)?$`);

export interface Change {
  readonly section: string;
  /** An event, which has any number of lines, or any other key, which has one at most. */
  readonly subject: string;
  /** The lines that the author of the change started from. */
  readonly before: readonly Line[];
  readonly after: readonly Line[];
  /** Whether `after` is to be all that plays, whatever other mods have added. */
  readonly isWhole: boolean;
  /** For a new category that is a copy, the one whose lines this event starts from. */
  readonly parent?: string | undefined;
  /** Where it stands in the changed copy. */
  readonly line: number;
}

export interface TableChanges {
  /** Each with its text, from its name to its closing brace. Their keys are among `changes` too. */
  readonly newSections: readonly { readonly name: string; readonly text: string }[];
  readonly changes: readonly Change[];
}

export interface ReplaceOptions {
  /** The sections that a mod replaces whole, or `all`. The others are merged by key. */
  readonly replace?: readonly string[] | 'all' | undefined;
  /** In a replaced section, keep the events that the mod has no line for. */
  readonly keepEvents?: boolean | undefined;
}

export const isEvent = (subject: string): boolean =>
  (SOUND_EVENTS as readonly string[]).includes(subject);

export const isSameSound = (first: Line, second: Line): boolean =>
  stemOf(first.sound) === stemOf(second.sound);

export function areSameLines(first: readonly Line[], second: readonly Line[]): boolean {
  return (
    first.length === second.length &&
    first.every((line, at) => isSameSound(line, second[at]) && line.caption === second[at].caption)
  );
}

/** The event that a key in lower case is a line or a caption of, or else the key itself. */
export const subjectOf = (key: string): string => VOICE_KEY.exec(key)?.[1] ?? key;

export function subjectsOf(...sections: (TdfSection | undefined)[]): string[] {
  const keys = sections.flatMap((section) => [...(section?.byKey.keys() ?? [])]);
  return [...new Set(keys.map(subjectOf))];
}

/** The lines that play, or the value of a key that is no event. */
export function linesIn(section: TdfSection | undefined, subject: string): Line[] {
  if (isEvent(subject)) return playingKeysOf(section, subject).map((key) => lineOf(section, key));
  const field = section?.byKey.get(subject);
  return field ? [{ sound: field.value, caption: '' }] : [];
}

/** Takes the first line with that sound out of `lines`. */
export function takeLine<Taken extends Line>(lines: Taken[], like: Line): Taken | undefined {
  const at = lines.findIndex((line) => isSameSound(line, like));
  return at < 0 ? undefined : lines.splice(at, 1)[0];
}

/**
 * The keys that a mod means to play. A gap is no end, as the game's own lines may fill it. But a
 * line that is behind a gap in the game too was only copied from there.
 */
function meantKeysOf(mod: TdfSection, game: TdfSection | undefined, event: string): string[] {
  const playing = new Set(playingKeysOf(mod, event));
  const dead = linesOf(game, event).slice(playingKeysOf(game, event).length);
  return keysOf(mod, event).filter((key) => playing.has(key) || !takeLine(dead, lineOf(mod, key)));
}

/**
 * An event as a mod means it. With the game's `select1=a`, a mod's `select2=b` adds a line, its
 * `select1=b` replaces one, and its `select1=b; select2=a` only adds, since `a` is still there.
 */
function linesByKey(mod: TdfSection, game: TdfSection | undefined, subject: string): Line[] {
  if (!isEvent(subject)) return linesIn(mod, subject);
  const captionAt = (key: string): string | undefined => mod.byKey.get(`${key}text`)?.value;
  const given = meantKeysOf(mod, game, subject).map((key) => ({ key, ...lineOf(mod, key) }));
  const own = playingKeysOf(game, subject).map((key) => ({ key, ...lineOf(game, key) }));
  // A line that the mod does not touch stays, so the same sound under a new key is a repeat of it.
  const repeats = new Map(own.map((line) => [line, takeLine(given, line)]));
  const kept = own.flatMap((line) => {
    const { key, sound, caption } = line;
    const repeat = repeats.get(line);
    if (repeat) return { sound, caption: captionAt(repeat.key) ?? caption };
    if (!mod.byKey.has(key)) return { sound, caption: captionAt(key) ?? caption };
    const at = given.findIndex((other) => other.key === key);
    if (at < 0) return [];
    return { sound: given.splice(at, 1)[0].sound, caption: captionAt(key) ?? caption };
  });
  return [...kept, ...given.map(({ sound, caption }) => ({ sound, caption }))];
}

function changeOf(section: TdfSection, subject: string, before: Line[], after: Line[]): Change {
  const first = section.fields.find(({ key }) => subjectOf(foldCase(key)) === subject);
  const { line } = first ?? section;
  return { section: section.name, subject, before, after, isWhole: false, line };
}

const isReal = ({ before, after }: Change): boolean => !areSameLines(before, after);

const onlyAdds = ({ before, after }: Change): boolean =>
  before.length > 0 && before.every((line) => after.some((other) => isSameSound(line, other)));

/** Those of the game's versions of a section that the mod has copied the most keys from. */
function likeliestOrigins(mod: TdfSection, versions: readonly TdfSection[]): TdfSection[] {
  const scores = versions.map(
    ({ byKey }) =>
      [...mod.byKey].filter(([key, { value }]) => {
        const own = byKey.get(key)?.value;
        return own !== undefined && foldCase(own) === foldCase(value);
      }).length,
  );
  return versions.filter((_, at) => scores[at] === Math.max(...scores));
}

function changesByKey(mod: TdfSection, versions: readonly TdfSection[]): Change[] {
  const origins = versions.length > 0 ? likeliestOrigins(mod, versions) : [undefined];
  return subjectsOf(mod)
    .map((subject) => {
      const readings = origins.map((game) =>
        changeOf(mod, subject, linesIn(game, subject), linesByKey(mod, game, subject)),
      );
      // A mod's select2 is a new line if the game that it was made for had none, though a patch has.
      return (isReal(readings[0]) && readings.find(onlyAdds)) || readings[0];
    })
    .filter(isReal);
}

function wholeChanges(mod: TdfSection, game: TdfSection | undefined, keep: boolean): Change[] {
  const subjects = keep ? subjectsOf(mod) : new Set([...subjectsOf(mod, game), ...SOUND_EVENTS]);
  return [...subjects].map((subject) => {
    const after = isEvent(subject)
      ? meantKeysOf(mod, game, subject).map((key) => lineOf(mod, key))
      : linesIn(mod, subject);
    return { ...changeOf(mod, subject, linesIn(game, subject), after), isWhole: true };
  });
}

/** Every difference between two versions of a section. What the second lacks is removed. */
function differences(old: TdfSection | undefined, now: TdfSection | undefined): Change[] {
  const section = (now ?? old) as TdfSection;
  return subjectsOf(now, old)
    .map((subject) => changeOf(section, subject, linesIn(old, subject), linesIn(now, subject)))
    .filter(isReal);
}

const textOf = ({ source }: TdfDocument, section: TdfSection): { name: string; text: string } => ({
  name: section.name,
  text: source.text.slice(section.start, section.end),
});

/**
 * What a mod's table changes. `game` has the table that the game plays, then its older ones. A mod
 * often copies from an older one, and must not thereby undo what a patch has changed since.
 */
export function changesByMod(
  mod: TdfDocument,
  game: readonly TdfDocument[],
  { replace = [], keepEvents = false }: ReplaceOptions = {},
): TableChanges {
  const tables = game.map(({ sections }) => firstByName(sections));
  const isCopy = game.some((table) => !isPartialTable(mod, table));
  const parts = [...firstByName(mod.sections)].flatMap(([name, section]) => {
    if (section.fields.length > MOST_KEYS_IN_A_SECTION) {
      const message = `this section is over the limit of ${MOST_KEYS_IN_A_SECTION} keys; split it`;
      throw new InputError(message, { file: mod.file, line: section.line });
    }
    const versions = tables.flatMap((table) => table.get(name) ?? []);
    const current = tables[0]?.get(name);
    const isCopied = versions.some((version) => differences(version, section).length === 0);
    if (isCopy && isCopied) return [];
    const isWhole = replace === 'all' || replace.some((other) => foldCase(other) === name);
    const changes = isWhole
      ? wholeChanges(section, current, keepEvents)
      : changesByKey(section, current ? versions : []);
    return { changes, newSections: current ? [] : [textOf(mod, section)] };
  });
  const changes = parts.flatMap((part) => part.changes);
  // A small mod that only repeats an older table is there to bring those lines back.
  if (changes.length === 0 && !isCopy && game.length > 1) return changesByMod(mod, [game[0]]);
  return { changes, newSections: parts.flatMap((part) => part.newSections) };
}

/** A mistyped name would otherwise be merged by key without a word. */
export function checkReplaced(
  mods: readonly TdfDocument[],
  { replace = [] }: ReplaceOptions,
): void {
  const names = firstByName(mods.flatMap(({ sections }) => sections));
  const unknown = replace === 'all' ? undefined : replace.find((it) => !names.has(foldCase(it)));
  if (unknown === undefined) return;
  throw new InputError(`no mod has a category "${unknown}" to replace the game's with; correct it`);
}

/** Every difference between two versions of one table. */
export function changesBetween(old: TdfDocument, now: TdfDocument): TableChanges {
  const [before, after] = [firstByName(old.sections), firstByName(now.sections)];
  const names = [...new Set([...after.keys(), ...before.keys()])];
  return {
    newSections: [...after].flatMap(([name, it]) => (before.has(name) ? [] : textOf(now, it))),
    changes: names.flatMap((name) => differences(before.get(name), after.get(name))),
  };
}
