// The sections of the sound tables that can be edited, and how an edit of one reaches the mod.

import { InputError } from '../../../base/text/index.ts';
import { isSoundTable, WEAPON_TABLE } from '../../../game/content/index.ts';
import {
  encodeTdf,
  findSection,
  foldCase,
  linesIn,
  linesOf,
  mergedOver,
  type PlayedTable,
  parseTdf,
  removeTdfKey,
  SOUND_EVENTS,
  SOUND_TDF,
  setTdfValue,
  stemOf,
  type TdfDocument,
  type TdfSection,
  withLines,
} from '../../../kit/ta/index.ts';
import type { Workspace } from '../workspace/workspace.ts';

export type TableKind = 'voice' | 'weapon' | 'interface';

export interface Section {
  readonly kind: TableKind;
  readonly name: string;
  /** The path of the table that holds the section, or that would hold it. */
  readonly path: string;
  readonly isOwn: boolean;
  /** The base game has it. */
  readonly isGames: boolean;
  readonly section: TdfSection;
  /** The base game's category of that name. `section` is then the mod's, merged into it. */
  readonly inGame?: TdfSection | undefined;
}

export type GameTable = Pick<PlayedTable, 'table' | 'versions'>;

const documents = new WeakMap<Uint8Array, TdfDocument>();

function documentOf(path: string, bytes: Uint8Array): TdfDocument {
  if (!documents.has(bytes)) documents.set(bytes, parseTdf(bytes, path));
  return documents.get(bytes) as TdfDocument;
}

function kindOf(path: string): TableKind {
  if (WEAPON_TABLE.test(path)) return 'weapon';
  return /allsound\.tdf$/i.test(path) ? 'interface' : 'voice';
}

/** Where the mod keeps a table, whose folder it may have renamed. */
const ownPathOf = (workspace: Workspace, path: string): string =>
  workspace.withModCase(path.replace(/^gamedata(?=\/)/i, () => workspace.server.gamedata));

/** The mod's loose tables, and those of its archives that no loose one hides. */
function ownTables(workspace: Workspace): Map<string, Uint8Array> {
  const archived = [...workspace.server.archived].map(
    ([path, bytes]) => [workspace.withModCase(path), bytes] as const,
  );
  const loose = workspace.paths.flatMap((path) => {
    const bytes = isSoundTable(path, workspace.server.gamedata) && workspace.read(path);
    return bytes ? [[path, bytes] as const] : [];
  });
  return new Map([...archived, ...loose]);
}

const merges = new WeakMap<TdfDocument, readonly [GameTable, TdfDocument]>();

/** A table that cannot be merged has a fault, which the Problems tab shows. */
function mergedTable(own: TdfDocument, game: GameTable): TdfDocument {
  const [mergedWith, merged] = merges.get(own) ?? [];
  if (merged && mergedWith === game) return merged;
  try {
    merges.set(own, [game, mergedOver(own, game)]);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    merges.set(own, [game, game.table]);
  }
  return mergedTable(own, game);
}

/** The base game's categories, as they will play once the mod is installed. */
function gameSections(workspace: Workspace, game: GameTable): Section[] {
  const path = ownPathOf(workspace, SOUND_TDF);
  const bytes = ownTables(workspace).get(path);
  const own = bytes && documentOf(path, bytes);
  const merged = own ? mergedTable(own, game) : game.table;
  // Merging keeps the game's categories in their places.
  return game.table.sections.map((inGame, number) => ({
    kind: 'voice',
    name: inGame.name,
    path,
    isOwn: own !== undefined && findSection(own, inGame.name) !== undefined,
    isGames: true,
    section: merged.sections[number],
    inGame,
  }));
}

/**
 * Lists the editable sections. Of two with one name the mod's wins, and a driver with no voice of
 * its own gets an empty section.
 */
export function sectionsOf(
  workspace: Workspace,
  drivers: readonly string[],
  game?: GameTable,
): Section[] {
  const loose = new Set(workspace.paths);
  const gamePaths = new Set(
    [...workspace.server.gamePaths]
      .map((path) => workspace.withModCase(path))
      .filter((path) => !loose.has(path)),
  );
  const listed = (tables: Iterable<readonly [string, Uint8Array]>, isOwn: boolean): Section[] =>
    [...tables].flatMap(([path, bytes]) =>
      documentOf(path, bytes).sections.map((section) => ({
        kind: kindOf(path),
        name: section.name,
        path,
        isOwn: isOwn && !gamePaths.has(path),
        isGames: isOwn && gamePaths.has(path),
        section,
      })),
    );
  const voiceless = drivers.map((id): Section => {
    const [section] = parseTdf(`[${id.toUpperCase()}]{}`).sections;
    return {
      kind: 'voice',
      name: section.name,
      path: SOUND_TDF,
      isOwn: true,
      isGames: false,
      section,
    };
  });
  // Whirlkart's own sounds are not in TA, so a line that was copied from them would be silent.
  const builtIn = [...workspace.builtIn].filter(([path]) => isSoundTable(path, 'gamedata'));
  const seen = new Set<string>();
  return [
    ...(game ? gameSections(workspace, game) : []),
    ...listed(ownTables(workspace), true),
    ...(game ? [] : [...listed(builtIn, false), ...voiceless]),
  ].filter(({ kind, name }) => {
    const key = `${kind} ${foldCase(name)}`;
    return !seen.has(key) && seen.add(key);
  });
}

/** Every stem that a table names, outside `except`. A file of such a name would replace that sound. */
export function usedStems(workspace: Workspace, except?: TdfSection): Set<string> {
  const fields = sectionsOf(workspace, []).flatMap(({ section }) =>
    section === except ? [] : section.fields,
  );
  return new Set(fields.map(({ value }) => stemOf(value)));
}

/** `change` is given the mod's table as it is now, which is empty if the mod has none. */
export function editedTable(
  workspace: Workspace,
  path: string,
  change: (document: TdfDocument) => TdfDocument,
): [string, Uint8Array] {
  const ownPath = ownPathOf(workspace, path);
  const document = documentOf(ownPath, ownTables(workspace).get(ownPath) ?? new Uint8Array());
  return [ownPath, encodeTdf(change(document))];
}

/** A mod may hold only some lines of a game's category, and an edit needs all of those that play. */
function withPlayed(document: TdfDocument, played: TdfSection): TdfDocument {
  return SOUND_EVENTS.reduce((edited, event) => {
    const lines = linesIn(played, event);
    const written = linesOf(findSection(edited, played.name), event);
    const isWritten = JSON.stringify(written) === JSON.stringify(lines);
    if (isWritten) return edited;
    // The game's own keys are used, a bare one too, so that its lines can be told from the mod's.
    const first = played.byKey.has(event) ? setTdfValue(edited, played.name, event, '') : edited;
    return withLines(first, played.name, event, lines);
  }, document);
}

/** A mod's section replaces the built-in one whole, so that is copied in before it is changed. */
function withSection(document: TdfDocument, { name, section, inGame }: Section): TdfDocument {
  if (inGame) return withPlayed(document, section);
  if (findSection(document, name)) return document;
  return section.fields.reduce(
    (edited, { key, value }) => setTdfValue(edited, name, key, value),
    document,
  );
}

/** `change` is given the table with all of the section's lines in it. */
export function editSection(
  document: TdfDocument,
  section: Section,
  change: (whole: TdfDocument) => TdfDocument,
): TdfDocument {
  const { name, inGame } = section;
  const edited = change(withSection(document, section));
  const [before, after] = [document, edited].map((it) => findSection(it, name)?.byKey);
  // The lines that were copied in from TA are removed again, since they would undo a player's
  // patch.
  return [...(inGame?.byKey ?? [])]
    .filter(([key, { value }]) => !before?.has(key) && after?.get(key)?.value === value)
    .reduce((table, [key]) => removeTdfKey(table, name, key), edited);
}
