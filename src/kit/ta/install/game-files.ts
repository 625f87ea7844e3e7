// The files that a game folder must hold for a list of mods to play in it.
import { groupBy } from '../../../base/math/index.ts';
import { layerLabel } from '../audit/finding.ts';
import { ALLSOUND_TDF, type LoadedBank, SOUND_TDF, tablePath } from '../bank/index.ts';
import { packArchive, replaceInArchive } from '../hpi/index.ts';
import { foldPath, type MountedFile } from '../mount/index.ts';
import { type FileSource, fileOf, foldCase, haveSameBytes, type SourceFile } from '../source.ts';
import {
  applyChanges,
  type Conflict,
  playedTable,
  readableByGame,
  readCopy,
  type TableChanges,
} from '../table/index.ts';
import { encodeTdf, findField, findSection, parseTdf, setTdfValue } from '../tdf/index.ts';
import type { KeyEdit, ModContents } from './contents.ts';
import { pathOf, sectionNameOf } from './read-units.ts';

/** The game reads units and weapons only from archives. A .ccx with this name beats all but the patch. */
const OWN_ARCHIVE = '00whirlkart.ccx';

/** A `holder` is a file of the game's in which units' or weapons' keys are changed. */
export const FILE_KINDS = ['sound', 'table', 'holder', 'archive'] as const;
export type FileKind = (typeof FILE_KINDS)[number];

export interface GameFile {
  readonly path: string;
  readonly kind: FileKind;
  readonly bytes: Uint8Array;
}

export interface GameFiles {
  readonly files: GameFile[];
  readonly conflicts: Conflict[];
  readonly notes: string[];
}

export const TABLES = [
  [SOUND_TDF, (mod: ModContents): TableChanges => mod.voices],
  [ALLSOUND_TDF, (mod: ModContents): TableChanges => mod.interfaceSounds],
] as const;

function addSounds(mods: readonly ModContents[], result: GameFiles): void {
  const all = mods.flatMap(({ name, sounds }) => sounds.map((file) => ({ name, file })));
  for (const givers of groupBy(all, ({ file }) => foldPath(file.path)).values()) {
    const { name, file } = givers[givers.length - 1];
    const bytes = file.read();
    result.files.push({ path: file.path, kind: 'sound', bytes });
    for (const loser of givers.filter((other) => !haveSameBytes(other.file, bytes))) {
      const [winner, other] = [name, loser.name].map((mod) => ({ file: mod, value: file.path }));
      result.conflicts.push({ name: 'sounds', key: file.path, winner, loser: other });
    }
  }
}

function addTables(game: LoadedBank, mods: readonly ModContents[], result: GameFiles): void {
  for (const [name, changesOf] of TABLES) {
    const changes = mods.map((mod) => ({ file: mod.name, ...changesOf(mod) }));
    if (changes.every((mod) => mod.changes.length + mod.newSections.length === 0)) continue;
    const path = tablePath(game.folders, name);
    const played = playedTable(game, name);
    if (played?.partial) {
      const layer = layerLabel(played.partial.layer.name);
      result.notes.push(
        `the partial ${path} in ${layer} hid the game's own, and is merged into it`,
      );
    }
    const table = played?.table ?? parseTdf('', path);
    const { document, conflicts } = applyChanges(table, changes);
    result.files.push({ path, kind: 'table', bytes: encodeTdf(readableByGame(document)) });
    result.conflicts.push(...conflicts);
  }
}

function winningEdits(mods: readonly ModContents[], conflicts: Conflict[]): KeyEdit[] {
  const all = mods.flatMap(({ name, keyEdits }) => keyEdits.map((edit) => ({ file: name, edit })));
  const rivals = groupBy(all, ({ edit }) => `${edit.kind} ${foldCase(edit.name)} ${edit.key}`);
  return [...rivals.values()].map((givers) => {
    const [winner, ...losers] = givers
      .map(({ file, edit }) => ({ file, line: edit.line, value: edit.to }))
      .reverse();
    const { edit } = givers[givers.length - 1];
    for (const loser of losers.filter(({ value }) => foldCase(value) !== foldCase(edit.to))) {
      conflicts.push({ name: edit.name, key: edit.key, winner, loser });
    }
    return edit;
  });
}

function edited(copy: MountedFile, edits: readonly KeyEdit[]): SourceFile {
  let document = readCopy(copy);
  for (const edit of edits) {
    const section = findSection(document, sectionNameOf(edit));
    if (!section) continue;
    const key = findField(section, edit.key)?.key ?? edit.key;
    document = setTdfValue(document, section.name, key, edit.to);
  }
  return fileOf(copy.path, encodeTdf(document));
}

/** Whether a file must be changed inside its archive, as a copy in our own would not do. */
function mustStay({ layer, path }: MountedFile, game: LoadedBank): boolean {
  const name = layerLabel(layer.name).toUpperCase();
  const isStronger =
    name.endsWith('.GP3') || (name.endsWith('.CCX') && name <= OWN_ARCHIVE.toUpperCase());
  // Of two weapons with one ID the later counts, and moving a file would change which that is.
  const contested = new Set(game.replacedWeapons.map(({ id }) => id));
  const weapons = [...game.bank.data.weapons, ...game.replacedWeapons];
  return isStronger || weapons.some(({ id, place }) => place.file === path && contested.has(id));
}

function addUnits(
  folder: FileSource,
  game: LoadedBank,
  mods: readonly ModContents[],
  result: GameFiles,
): void {
  const additions = mods.flatMap((mod) => mod.additions).filter((it) => !game.files.find(it.path));
  const own = new Map(additions.map((file) => [foldPath(file.path), file]));
  const staying: { archive: string; file: SourceFile }[] = [];
  const editsByPath = groupBy(winningEdits(mods, result.conflicts), (edit) => pathOf(game, edit));
  for (const [path, edits] of editsByPath) {
    const copies = path === undefined ? [] : game.files.copies(path);
    const [loose, archived] = (['folder', 'archive'] as const).map((kind) =>
      copies.find(({ layer }) => layer.kind === kind),
    );
    if (loose)
      result.files.push({ path: loose.path, kind: 'holder', bytes: edited(loose, edits).read() });
    if (!archived) continue;
    const file = edited(archived, edits);
    if (mustStay(archived, game)) staying.push({ archive: layerLabel(archived.layer.name), file });
    else own.set(foldPath(file.path), file);
  }
  for (const [path, held] of groupBy(staying, ({ archive }) => archive)) {
    const original = folder.files.find((file) => file.path === path) as SourceFile;
    const files = held.map(({ file }) => file);
    result.files.push({ path, kind: 'holder', bytes: replaceInArchive(original.read(), files) });
  }
  if (own.size === 0) return;
  result.files.push({ path: OWN_ARCHIVE, kind: 'archive', bytes: packArchive([...own.values()]) });
}

/**
 * Tables and sounds become loose files, which beat every archive. `game` is `folder` as it loads,
 * with no mod installed. The mods are in rising order.
 */
export function gameFilesFor(
  folder: FileSource,
  game: LoadedBank,
  mods: readonly ModContents[],
): GameFiles {
  const result: GameFiles = { files: [], conflicts: [], notes: [] };
  addSounds(mods, result);
  addTables(game, mods, result);
  addUnits(folder, game, mods, result);
  return result;
}
