import { InputError } from '../../../text/index.ts';
import { checkDegrees } from '../geography.ts';
import { quoted, type Source, type SourcePoint, spanOf } from '../source.ts';
import { type Columns, columnsNamed, guessNames, looksLikeDegrees, type Role } from './columns.ts';
import { decimalMarkOf, isNumber, parseNumber, type Row, readTable } from './table.ts';

const MAX_TITLE_ROWS = 200;
const MAX_COLUMNS_GUESSED = 32;
const MAX_HEADER_COLUMNS = 2000;
const NO_VALUE = /^(|-|n\/?a|#n\/a|nan|null|none)$/i;
const SPREADSHEET_ERROR = /^#(N\/A|NV|[\p{Lu}/0]+[!?]|#{2,})$/u;
/** An axis that spans less than this share of the third one is the height. */
const FLAT_SHARE = 0.25;

interface Layout {
  readonly columns: Columns;
  readonly rows: readonly Row[];
  readonly notes: string[];
}

const isComment = ({ cells }: Row): boolean =>
  /^(#|\/\/|%)/.test(cells[0]) && !(SPREADSHEET_ERROR.test(cells[0]) && cells.some(isNumber));
const holdsNumbers = (row: Row): boolean =>
  !isComment(row) && row.cells.filter(isNumber).length >= 2;

/** A `#` before the first name is a cell of its own where spaces are the delimiter. */
function namesIn({ cells }: Row, dataColumns: number): readonly string[] {
  const names = cells.slice(0, MAX_HEADER_COLUMNS);
  const ownCells = names[0] === '#' && names.length > dataColumns ? names.slice(1) : names;
  // A spreadsheet keeps a comment's own delimiter when it saves the numbers with another.
  return ownCells.length === 1 ? ownCells[0].split(/[,;\t]/, MAX_HEADER_COLUMNS) : ownCells;
}

function layoutOf(table: readonly Row[], givenNames: readonly string[] | undefined): Layout {
  const head = table.slice(0, MAX_TITLE_ROWS);
  const firstData = head.findIndex(holdsNumbers);
  if (firstData === -1) {
    throw new InputError(
      'there are no rows of numbers; give a CSV with x and y in each row, or GeoJSON, or GPX',
    );
  }
  const dataColumns = head.findLast(holdsNumbers)?.cells.length ?? 0;
  if (givenNames) {
    const columns = columnsNamed(givenNames);
    if (!columns) throw new InputError('--columns names no position; include x,y or lat,lon');
    return { columns, rows: table.slice(firstData).filter((row) => !isComment(row)), notes: [] };
  }
  for (const [index, header] of head.entries()) {
    const names = namesIn(header, dataColumns);
    const columns = index > firstData + 8 ? undefined : columnsNamed(names, header.line);
    if (!columns) continue;
    const isRepeat = ({ cells }: Row): boolean => cells.join() === header.cells.join();
    const rows = table.slice(index + 1).filter((row) => !isComment(row) && !isRepeat(row));
    // Loggers put a row of units under the names.
    if (rows.length > 0 && !rows[0].cells.some(isNumber)) rows.shift();
    const spilt = rows.find(({ cells }) => cells.slice(names.length).some(isNumber));
    if (!spilt) return { columns, rows, notes: [] };
    throw new InputError(
      `this row has ${spilt.cells.length} cells and the header ${names.length}; ` +
        'if the numbers have decimal commas, save with ";" between cells',
      { line: spilt.line },
    );
  }
  return guessLayout(table.slice(firstData).filter((row) => !isComment(row)));
}

function guessLayout(rows: readonly Row[]): Layout {
  const indices = rows[0].cells.slice(0, MAX_COLUMNS_GUESSED).map((_, index) => index);
  const mark = decimalMarkOf(rows, indices);
  const table = indices.map((index) => {
    const values = rows.flatMap(({ cells }) => parseNumber(cells[index] ?? '', mark) ?? []);
    return values.length > rows.length / 2 ? values : [];
  });
  const names = guessNames(table, rows[0].line);
  const notes = [
    `No header names the columns, so they were read as ${names}; --columns sets them.`,
  ];
  return { columns: columnsNamed(names) ?? {}, rows, notes };
}

/** Games and modelling tools write the ground as x and z, with y up. */
function standUpright(points: SourcePoint[], notes: string[]): SourcePoint[] {
  const depth = spanOf(points.map((point) => point.elevationMetres ?? 0));
  const hasEvery = points.every((point) => point.elevationMetres !== undefined);
  if (!hasEvery || spanOf(points.map((point) => point.north)) >= depth * FLAT_SHARE) return points;
  notes.push('Took y as the height, since the lap lies in x and z.');
  return points.map((point) => ({
    ...point,
    north: -(point.elevationMetres ?? 0),
    elevationMetres: point.north,
  }));
}

/** With `isScaled`, a tiny x and y are a drawing to enlarge, not degrees. */
export function readCsv(
  text: string,
  names: readonly string[] | undefined,
  isScaled: boolean,
): Source {
  const { columns, rows, notes } = layoutOf(readTable(text), names);
  if (rows.length === 0) throw new InputError('there are no rows under the header; add the points');
  const indices = Object.values(columns).map((column) => column.index);
  const mark = decimalMarkOf(rows, indices);
  const read = ({ cells, line }: Row, role: Role, isNeeded = false): number | undefined => {
    const column = columns[role];
    const cell = column ? (cells[column.index] ?? '') : '';
    if (!column || (!isNeeded && NO_VALUE.test(cell))) return undefined;
    const value = parseNumber(cell, mark);
    const where = `${role} (column ${column.index + 1})`;
    if (value === undefined) {
      const cause = cell === '' ? 'is empty' : `is ${quoted(cell)}`;
      throw new InputError(`${where} ${cause}; give a number such as 12${mark}5`, { line });
    }
    if (value >= 0 || !['width', 'right', 'left'].includes(role))
      return value * column.metresPerUnit;
    throw new InputError(`${where} is ${cell}; a width cannot be negative`, { line });
  };

  const hasMetres = columns.x && (columns.y || !columns.lat);
  const points = rows.map((row): SourcePoint => {
    const width = read(row, 'width');
    const half = width === undefined ? undefined : width / 2;
    const [right, left] = [read(row, 'right'), read(row, 'left')];
    return {
      east: read(row, hasMetres ? 'x' : 'lon', true) ?? 0,
      north: read(row, hasMetres ? 'y' : 'lat', true) ?? 0,
      elevationMetres: read(row, 'z', hasMetres && !columns.y),
      rightMetres: right ?? half ?? left,
      leftMetres: left ?? half ?? right,
    };
  });
  const isMapExport =
    !isScaled &&
    columns.y !== undefined &&
    looksLikeDegrees(points.map((point) => point.east)) &&
    looksLikeDegrees(points.map((point) => point.north));
  if (hasMetres && !isMapExport) {
    return { isDegrees: false, lines: [{ points: standUpright(points, notes) }], notes };
  }
  if (hasMetres) notes.push('Took x and y as longitude and latitude, since they span under 1.');
  for (const [index, point] of points.entries()) checkDegrees(point, () => rows[index].line);
  return { isDegrees: true, lines: [{ points }], notes };
}
