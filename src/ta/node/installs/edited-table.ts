import { type LoadedBank, tablePath } from '../../bank/index.ts';
import { type ModContents, TABLES } from '../../install/index.ts';
import { foldPath } from '../../mount/index.ts';
import { applyChanges, keepEdits, playedTable, refuseIfMisread } from '../../table/index.ts';
import { parseTdf, type TdfDocument } from '../../tdf/index.ts';
import type { FileState, GameFolder } from './game-folder.ts';

export interface Run {
  readonly folder: GameFolder;
  /** The folder as it loads without any mod. */
  readonly game: LoadedBank;
  /** None while mods are being taken out. */
  readonly installing: ModContents | undefined;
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
  let table = read(now);
  refuseIfMisread(table, []);
  for (const version of state.versions) {
    table = keepEdits(table, read(folder.store.file(state.path, version).read()), target);
  }
  if (installing) {
    // A mod is installed so that it plays, even if a person once took its lines out.
    const { changes, newSections } = changesOf(installing);
    const gentle = changes.map((change) => ({ ...change, isWhole: false }));
    table = applyChanges(table, [{ file: '', changes: gentle, newSections }]).document;
  }
  return table.source.text === target.source.text ? undefined : table;
}
