export {
  applyChanges,
  type Conflict,
  describeConflict,
  type ModChanges,
  mergedOver,
} from './apply.ts';
export {
  type Change,
  changesByMod,
  checkReplaced,
  isEvent,
  linesIn,
  type ReplaceOptions,
  subjectOf,
  type TableChanges,
} from './changes.ts';
export { withParent } from './copies.ts';
export { gameTables, isGameArchive, type TableCopy } from './full-table.ts';
export { keepEdits, withModsPlaying, withoutHandRemovals } from './hand-edits.ts';
export { type Line, linesOf, withLines, withPlayingLines } from './lines.ts';
export { type Merged, mergeTables } from './merge.ts';
export { withFullTables, withModTables, withPartialTables } from './over-base.ts';
export { isPartialTable } from './partial.ts';
export { fullTableOf, type PlayedTable, playedTable, readCopy } from './played-table.ts';
export { checkedChanges, readableByGame, refuseIfMisread, refuseNewFaults } from './readable.ts';
