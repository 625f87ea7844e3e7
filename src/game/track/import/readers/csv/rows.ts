// Picks the rows with a position out of a CSV file, and the cells that matter out of those rows.
import { InputError } from '../../../../../base/text/index.ts';
import { checkFixCount } from '../fixes.ts';
import type { Column, Columns } from './columns.ts';
import { isComment, type Layout } from './layout.ts';
import { isNumber } from './numbers.ts';
import { checkQuotesClose, eachRow, type Row } from './table.ts';

export const NO_VALUE = /^(|-+|n\/?a|#n\/a|nan|null|none)$/i;
/** A 1 is left out, since it means a fix to some receivers and none to others. */
const NO_FIX = /^(-1|0|0[.,]0*|v|void|invalid|false|no|none|no[ _-]?fix)$/i;
const TOO_FEW_SATELLITES = /^0*[012]([.,]0*)?(e\+?0+)?$/i;

/** The cells of a row that are read as numbers, in the order of `PickedRow.cells`. */
export const PICKED = ['east', 'north', 'height', 'width', 'right', 'left', 'sideAxis'] as const;

export interface PickedRow extends Row {
  /** The hemisphere letters that stand in cells of their own, such as `SW`. */
  readonly hemispheres: string;
  readonly isVoid: boolean;
}

export interface Picked {
  readonly columns: Columns;
  readonly rows: readonly PickedRow[];
  /** How many had no position. */
  readonly unplacedRows: number;
}

/** The letters in the named columns, or else just after or just before both angles. */
function hemispheresIn(cells: readonly string[], columns: Columns): string {
  const { north, east, northSouth, eastWest } = columns;
  const lettersAt = (first = cells.length, second = cells.length): string =>
    /^(n|s|north|south)$/i.test(cells[first] ?? '') &&
    /^(e|w|east|west)$/i.test(cells[second] ?? '')
      ? `${cells[first][0]}${cells[second][0]}`.toUpperCase()
      : '';
  return (
    lettersAt(northSouth?.index, eastWest?.index) ||
    lettersAt(north.index + 1, east.index + 1) ||
    lettersAt(north.index - 1, east.index - 1)
  );
}

function checkNoSpill({ cells, line }: Row, headerCells: number, columns: Columns): void {
  if (cells.length <= headerCells || !cells.slice(headerCells).some(isNumber)) return;
  // A log may gain channels as it goes. Its degrees have points, so no decimal comma was split.
  if (columns.isDegrees && cells[columns.north.index].includes('.')) return;
  throw new InputError(
    `this row has ${cells.length} cells and the header ${headerCells}; ` +
      'if the numbers have decimal commas, save with ";" between cells',
    { line },
  );
}

export function pickRows(
  text: string,
  { delimiter, header, firstDataLine }: Layout,
  columns: Columns,
): Picked {
  const rows: PickedRow[] = [];
  let unplacedRows = 0;
  let last: Row | undefined;
  // Channels are logged at their own rates, so each of these holds until a row gives another.
  const latest = { height: '', fix: '', satellites: '' };
  // Loggers write anything from "no fix" to "****" for a position that they do not have.
  const isBlank = (cell: string): boolean =>
    columns.isDegrees ? !/[\d#]/.test(cell) || NO_VALUE.test(cell) : NO_VALUE.test(cell);
  eachRow(text, delimiter, (row) => {
    last = row;
    if (row.line < firstDataLine || isComment(row)) return;
    const cellOf = (column: Column | undefined): string =>
      (column && row.cells[column.index]) ?? '';
    const [east, north] = [cellOf(columns.east), cellOf(columns.north)];
    if (north === header?.names[columns.north.index]) return;
    latest.fix = cellOf(columns.fix) || latest.fix;
    latest.satellites = cellOf(columns.satellites) || latest.satellites;
    if (isBlank(east) && isBlank(north)) {
      if (/^-?[\d.,]+$/.test(cellOf(columns.height))) latest.height = cellOf(columns.height);
      unplacedRows++;
      return;
    }
    if (header) checkNoSpill(row, header.names.length, columns);
    const isVoid = NO_FIX.test(latest.fix) || TOO_FEW_SATELLITES.test(latest.satellites);
    const before = rows.at(-1);
    if (before?.cells[0] === east && before.cells[1] === north && before.isVoid === isVoid) return;
    const cells = PICKED.map((role) => cellOf(columns[role]));
    // A fix in two dimensions has no height, whatever its cell says.
    cells[2] = /^2d/i.test(latest.fix) ? '' : cells[2] || latest.height;
    latest.height = '';
    const hemispheres = columns.isDegrees ? hemispheresIn(row.cells, columns) : '';
    checkFixCount(rows.push({ line: row.line, cells, hemispheres, isVoid }));
  });
  if (last) checkQuotesClose(text, last);
  return { columns, rows, unplacedRows };
}
