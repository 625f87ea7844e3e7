import { unlessRefused } from '../../../base/text/index.ts';
import { ALLSOUND_TDF, type BankDocument, SOUND_TDF, tablePath } from '../bank/index.ts';
import type { Mount, MountedFile } from '../mount/index.ts';
import { checkTdfSize, parseTdf, type TdfDocument } from '../tdf/index.ts';
import { mergedOver } from './apply.ts';
import { gameTables } from './full-table.ts';
import { isPartialTable } from './partial.ts';

export interface PlayedTable {
  /** What a mod's changes are made in. */
  readonly table: TdfDocument;
  /** What a mod may have been copied from, the newest first. */
  readonly versions: readonly TdfDocument[];
  /** The copy that wins, where it is only part of a table and so silences most of the game. */
  readonly partial: MountedFile | undefined;
  /** The copy that `table` takes its order from. */
  readonly full: MountedFile;
}

/** A text file of a mount, under a name that tells people which layer's copy it is. */
export function readCopy(file: MountedFile): TdfDocument {
  const name = `${file.layer.name.replace(/[\\/]$/, '')}/${file.path}`;
  checkTdfSize(file.size, name);
  return parseTdf(file.read(), name);
}

/**
 * A game's table as it plays now. Other mods' hidden tables stay hidden. But a partial table that
 * hides the game's own is merged into that, since no other mod's units could speak through it.
 */
export function playedTable(
  { files, folders }: Mount,
  name: string = SOUND_TDF,
): PlayedTable | undefined {
  const copies = files.copies(tablePath(folders, name));
  if (copies.length === 0) return undefined;
  const tables = copies.map((file) => ({ layer: file.layer, document: readCopy(file) }));
  const own = gameTables(tables).map(({ document }) => document);
  // A patched game that renames the folder still has the retail table, which mods are made from.
  const retail = files.copies(name).filter((file) => !copies.includes(file));
  const versions = [...own, ...retail.map(readCopy)];
  const winner = tables[0].document;
  if (winner === own[0] || !isPartialTable(winner, own[0])) {
    return {
      table: winner,
      versions: [...new Set([winner, ...versions])],
      partial: undefined,
      full: copies[0],
    };
  }
  const full = copies[tables.findIndex(({ document }) => document === own[0])];
  return {
    table: mergedOver(winner, { table: own[0], versions }),
    versions,
    partial: copies[0],
    full,
  };
}

/** What a mod's table is merged into, where `winner` is the game's copy that plays. */
export function fullTableOf(game: Mount, winner: BankDocument): TdfDocument {
  const name = winner.role === 'interface' ? ALLSOUND_TDF : SOUND_TDF;
  // A damaged copy is the game's fault, which a check of the game reports.
  return unlessRefused(() => playedTable(game, name))?.table ?? winner.document;
}
