export {
  applyChanges,
  type Conflict,
  describeConflict,
  keepEdits,
  type ModChanges,
} from './apply.ts';
export {
  type Change,
  changesByMod,
  checkReplaced,
  isEvent,
  isPartialTable,
  linesIn,
  type ReplaceOptions,
  type TableChanges,
} from './changes.ts';
export { gameTables, isGameArchive, type TableCopy } from './full-table.ts';
export { type Line, linesOf, withLines, withPlayingLines } from './lines.ts';
export { type Merged, mergeTables } from './merge.ts';
export { withModTables, withPartialTables } from './over-base.ts';
export { type PlayedTable, playedTable, readCopy } from './played-table.ts';
export { forGame, inGameAlphabet, refuseBadChanges, refuseIfMisread } from './readable.ts';
