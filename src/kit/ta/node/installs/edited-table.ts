import { type LoadedBank, tablePath } from '../../bank/index.ts';
import { type ModContents, TABLES } from '../../install/index.ts';
import { foldPath } from '../../mount/index.ts';
import {
  applyChanges,
  isEvent,
  keepEdits,
  linesIn,
  playedTable,
  readableByGame,
  refuseNewFaults,
  withModsPlaying,
  withoutHandRemovals,
} from '../../table/index.ts';
import { findSection, parseTdf, type TdfDocument } from '../../tdf/index.ts';
import type { FileState, GameFolder } from './game-folder.ts';

export interface Run {
  readonly folder: GameFolder;
  /** The folder as it loads without any mod. */
  readonly game: LoadedBank;
  /** None while mods are being taken out. */
  readonly installing: ModContents | undefined;
}

/** A mod as it is to be recorded in a game whose sound.tdf a person may have edited. */
export function besideHandEdits(
  mod: ModContents,
  { folder, game }: Omit<Run, 'installing'>,
): ModContents {
  const state = folder.states.get(foldPath(tablePath(game.folders)));
  const [now, version] = [state && folder.find(state.path), state?.versions.at(-1)];
  if (!state?.isEdited || !now || !version) return mod;
  const [edited, old] = [now, folder.store.file(now.path, version)].map((it) =>
    parseTdf(it.read()),
  );
  return { ...mod, voices: withoutHandRemovals(mod.voices, edited, old) };
}

/**
 * Brings a table that a person has edited up to date with the mods. `unedited` is what the file
 * would hold without those edits. Gives nothing if no edit is left.
 */
export function withHandEdits(
  { folder, game, installing }: Run,
  state: FileState,
  [now, unedited]: readonly [Uint8Array, Uint8Array | undefined],
): TdfDocument | undefined {
  const read = (bytes: Uint8Array): TdfDocument =>
    parseTdf(bytes, `${folder.location}/${state.path}`);
  const [name, changesOf] =
    TABLES.find(([it]) => foldPath(tablePath(game.folders, it)) === foldPath(state.path)) ??
    TABLES[0];
  const target = unedited ? read(unedited) : (playedTable(game, name)?.table ?? parseTdf(''));
  const versions = state.versions.map((hash) => read(folder.store.file(state.path, hash).read()));
  let table = read(now);
  // A missing ; can swallow the mods' lines, which would then be left in the game for good.
  refuseNewFaults(table, versions[0] ?? target);
  const installed = folder.record.mods.flatMap((mod) => changesOf(folder.contentsOf(mod)).changes);
  table = withModsPlaying(table, installed);
  for (const version of versions) table = keepEdits(table, version, target);
  if (installing) {
    // A mod is installed so that it plays, even if a person once took its lines out.
    const { changes, newSections } = changesOf(installing);
    // Any other key has one value, so there the person's would be lost.
    const lines = changes.filter(
      ({ section, subject }) =>
        isEvent(subject) || linesIn(findSection(table, section), subject).length === 0,
    );
    const gentle = lines.map((change) => ({ ...change, isWhole: false }));
    table = applyChanges(table, [{ file: '', changes: gentle, newSections }]).document;
  }
  return table.source.text === target.source.text ? undefined : readableByGame(table);
}
