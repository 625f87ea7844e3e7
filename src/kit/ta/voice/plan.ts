// Plans the files that give a unit new lines. Nothing is written here.
import { encodeWindows1252, InputError } from '../../../base/text/index.ts';
import { excerpt } from '../audit/index.ts';
import {
  type Category,
  EVENT_RULES,
  KEPT_CHARACTERS,
  type SoundEvent,
  soundPath,
  tablePath,
} from '../bank/index.ts';
import type { Take } from '../recording/index.ts';
import { foldCase, haveSameBytes } from '../source.ts';
import { isGameArchive, refuseIfMisread } from '../table/index.ts';
import { encodeTdf, findSection } from '../tdf/index.ts';
import { fbiNaming, hasOwnCategory, nameOwnCategory, unitsWith, withCopy } from './category.ts';
import { type PlacedLine, TableDraft } from './draft.ts';
import { type Finished, finishTake, type Level, levelOf } from './level.ts';
import { EventLines } from './lines.ts';
import { spellLike, wantedStem } from './names.ts';
import type { Speaker } from './speaker.ts';
import type { Voices } from './voices.ts';

export interface Addition {
  readonly speaker: Speaker;
  readonly event: SoundEvent;
  /** With none, the unit only gets its own category. */
  readonly takes: readonly Take[];
  readonly caption?: string | undefined;
  readonly trim: boolean;
  readonly level: boolean;
  readonly ownCategory?: boolean | undefined;
  /** For the unit's own category, which naming it asks for. */
  readonly categoryName?: string | undefined;
  /** The mod's top folders, so that an empty one lends its spelling too. */
  readonly folders?: readonly string[] | undefined;
}

export interface AddedLine extends PlacedLine {
  /** Null where the event has this recording already. */
  readonly made: (Omit<Finished, 'wav' | 'notes'> & { readonly path: string }) | null;
}

interface PlannedFile {
  readonly path: string;
  readonly bytes: Uint8Array;
}

export interface AdditionPlan {
  /** `game` is a folder that TA itself plays from, so nothing has to be installed. */
  readonly target: 'ta' | 'whirlkart' | 'game';
  readonly unit: string | null;
  readonly category: string;
  /** The category that the unit had until now, where it gets its own. */
  readonly copiedFrom: string | null;
  readonly event: SoundEvent;
  readonly level: Level | null;
  readonly lines: readonly AddedLine[];
  /** The other units that speak with the category. */
  readonly sharedWith: readonly string[];
  readonly notes: readonly string[];
  /** Those that change. Written in this order, none names what is not there yet. */
  readonly files: readonly PlannedFile[];
}

interface Destination {
  readonly name: string;
  /** What the speaker says now. */
  readonly current: Category | undefined;
  readonly fbi?: PlannedFile;
  readonly notes: readonly string[];
}

function targetOf({ game, own }: Voices): AdditionPlan['target'] {
  return game?.target ?? (own.files.layers.some(isGameArchive) ? 'game' : 'ta');
}

function chooseDestination(voices: Voices, addition: Addition): Destination {
  const { speaker, categoryName } = addition;
  const wantsOwn = addition.ownCategory || categoryName !== undefined;
  if ('category' in speaker) {
    const name = speaker.category;
    if (!wantsOwn) return { name, current: voices.bank.category(name), notes: [] };
    throw new InputError(
      `only a unit can get its own category, and [${excerpt(name)}] is none; name the unit`,
    );
  }
  const { unit } = speaker;
  const choice = voices.bank.categoryOf(unit);
  const { category: current, by } = choice;
  const fallsBack = by === 'absent' || by === 'unknown-name' || !current;
  const keepsName = foldCase(categoryName ?? current?.name ?? '') === foldCase(current?.name ?? '');
  if (!fallsBack && !wantsOwn) return { name: current.name, current, notes: [] };
  if (!fallsBack && keepsName && hasOwnCategory(voices, unit)) {
    const note = `[${excerpt(current.name)}] is ${excerpt(unit.name)}'s own already`;
    return { name: current.name, current, notes: [note] };
  }

  const name = nameOwnCategory(voices, unit, categoryName);
  const target = targetOf(voices);
  if (target === 'game') {
    const cause = `${excerpt(unit.name)} needs a new FBI, which TA would not read from its own folder`;
    throw new InputError(
      `${cause}; name a mod's folder, with the game as --base, and install that`,
    );
  }
  const notes = [
    fallsBack &&
      `${excerpt(unit.name)} names no category that exists and only falls back on number ${choice.number}, so it gets its own`,
    target !== 'whirlkart' &&
      `the FBI of ${excerpt(unit.name)} changes, and must be the same for all players in a multiplayer game`,
  ].filter((note) => note !== false);
  return { name, current, fbi: fbiNaming(voices, unit, name), notes };
}

export function checkCaption(caption: string, target: AdditionPlan['target']): void {
  if (caption.length > KEPT_CHARACTERS.voice)
    throw new InputError(`a caption holds ${KEPT_CHARACTERS.voice} characters; shorten it`);
  if (/\p{Cc}/u.test(caption)) throw new InputError('a caption is one line of text; reword it');
  if (target !== 'whirlkart' && !encodeWindows1252(caption))
    throw new InputError(`TA reads only Windows-1252, which cannot hold "${caption}"; reword it`);
}

/** Throws an `InputError` where the lines cannot be added. Planning the same again changes nothing. */
export function planAddition(voices: Voices, addition: Addition): AdditionPlan {
  const { speaker, event, takes, folders = [] } = addition;
  const target = targetOf(voices);
  const caption = addition.caption?.normalize().trim() ?? '';
  checkCaption(caption, target);
  refuseIfMisread(voices.table, []);
  const { name, current, fbi, ...destination } = chooseDestination(voices, addition);
  const notes = [...destination.notes];
  const table = withCopy(voices, name, current?.name);
  refuseIfMisread(table, [findSection(table, name) ?? []].flat());

  const paths = [...voices.mod.files.map(({ path }) => path), ...folders.map((it) => `${it}/`)];
  const level = addition.level && takes.length > 0 ? levelOf(voices, current, event) : undefined;
  const eventLines = new EventLines(voices, name, event);
  const draft = new TableDraft(voices, table, eventLines);
  const lines = takes.map((take): AddedLine => {
    const wanted = wantedStem(take.name, `${name} ${event}`);
    const present = draft.findLine(take, wanted, caption);
    if (present) return { ...present, made: null };
    const { wav, notes: remarks, ...figures } = finishTake(take, addition.trim, level);
    const line = draft.addLine(take, wanted, caption, wav);
    notes.push(...remarks);
    return { ...line, made: { path: spellLike(paths, soundPath(line.stem)), ...figures } };
  });
  const [dead] = eventLines.deadKeys(table);
  if (dead && !eventLines.deadKeys(draft.table).includes(dead))
    notes.push(`${dead} never played, as it stood behind a gap; it moves up, and stays behind one`);
  const ownCaption = EVENT_RULES[event].caption;
  if (caption && ownCaption && target !== 'whirlkart')
    notes.push(`for ${event}, TA shows its own caption, "${ownCaption}", in place of yours`);

  const hasEdits = fbi !== undefined || draft.table !== table;
  const files = [
    ...[...draft.sounds].map(([stem, wav]) => ({ path: soundPath(stem), bytes: wav })),
    ...(hasEdits ? [{ path: tablePath(voices.own.folders), bytes: encodeTdf(draft.table) }] : []),
    ...(fbi ? [fbi] : []),
  ].map(({ path, bytes }) => ({ path: spellLike(paths, path), bytes }));
  const isNew = ({ path, bytes }: PlannedFile): boolean => {
    const old = voices.mod.files.find((file) => file.path === path);
    return !old || !haveSameBytes(old, bytes);
  };
  const unit = 'unit' in speaker ? speaker.unit : undefined;
  const sharers = fbi ? [] : unitsWith(voices, current).filter((other) => other !== unit);
  return {
    target,
    unit: unit?.name ?? null,
    category: name,
    copiedFrom: (fbi && current?.name) ?? null,
    event,
    level: level ?? null,
    lines,
    sharedWith: sharers.map((other) => other.name),
    notes,
    files: files.filter(isNew),
  };
}
