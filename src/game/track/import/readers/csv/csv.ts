import { InputError } from '../../../../../base/text/index.ts';
import { plural, quoted, type SourcePoint, spanOf } from '../../source.ts';
import { addFix, DEGREES_PER_SEMICIRCLE, type Fix, type Log, NO_POSITIONS } from '../fixes.ts';
import type { Column, Columns } from './columns.ts';
import { looksLikeDegrees } from './guess-columns.ts';
import { type Layout, layoutOf } from './layout.ts';
import { looksLikeMotion, MOTION_ONLY, movesWith } from './motion.ts';
import { type DecimalMark, decimalMarkOf, parseAngle, parseNumber } from './numbers.ts';
import { NO_VALUE, PICKED, type Picked, type PickedRow, pickRows } from './rows.ts';
import { checkRowLengths, tidyQuotes } from './table.ts';

/** An axis that spans less than this share of the third one is the height. */
const FLAT_SHARE = 0.25;
/** After this many points, a few last rows that are no points are a footer or were cut short. */
const LOG = { leastPoints: 20, mostLastRows: 50 };
const WELL_KNOWN_TEXT = /\b(LINESTRING|POLYGON) ?Z? ?\(/;

function refuseCell(cell: string, column: Column, line: number, remedy: string): never {
  const cause = cell === '' ? 'is empty' : `is ${quoted(cell)}`;
  throw new InputError(`${column.role} (column ${column.index + 1}) ${cause}; ${remedy}`, { line });
}

/** NMEA's way to write an angle, in which 4022.5 is 40 degrees and 22.5 minutes. */
const unpackMinutes = (packed: number): number => Math.trunc(packed / 100) + (packed % 100) / 60;

function readDegrees(row: PickedRow, columns: Columns, mark: DecimalMark): SourcePoint {
  const [east, north] = [columns.east, columns.north].map((column, index) => {
    const cell = row.cells[index];
    const value = parseNumber(cell, mark);
    const angle = value === undefined ? parseAngle(cell) : { degrees: value, hemisphere: '' };
    if (!angle) return refuseCell(cell, column, row.line, `give a number such as 12${mark}5`);
    const hemisphere = angle.hemisphere || row.hemispheres.charAt(1 - index);
    if (!['EW', 'NS'][index].includes(hemisphere)) {
      refuseCell(cell, column, row.line, 'check the order of latitude and longitude');
    }
    // Converters keep FIT's names for its columns, whether or not they keep its unit.
    const isSemicircles = /position/.test(column.name) && Math.abs(angle.degrees) > 360;
    const size =
      angle.degrees *
      (isSemicircles && column.factor === 1 ? DEGREES_PER_SEMICIRCLE : column.factor);
    return { degrees: /[SW]/.test(hemisphere) ? -Math.abs(size) : size, hemisphere };
  });
  const isPacked =
    north.hemisphere && (Math.abs(north.degrees) > 90 || Math.abs(east.degrees) > 180);
  return isPacked
    ? { east: unpackMinutes(east.degrees), north: unpackMinutes(north.degrees) }
    : { east: east.degrees, north: north.degrees };
}

function readPoint(row: PickedRow, columns: Columns, mark: DecimalMark): Fix {
  const read = (role: (typeof PICKED)[number], isNeeded = false): number | undefined => {
    const [column, cell] = [columns[role], row.cells[PICKED.indexOf(role)]];
    if (!column || (!isNeeded && NO_VALUE.test(cell))) return undefined;
    const value = parseNumber(role === 'height' ? cell.replace(/ ?m$/i, '') : cell, mark);
    if (value === undefined) refuseCell(cell, column, row.line, `give a number such as 12${mark}5`);
    if (value < 0 && ['width', 'right', 'left'].includes(role)) {
      refuseCell(cell, column, row.line, 'a width cannot be negative');
    }
    return value * column.factor;
  };
  const { east, north } = columns.isDegrees
    ? readDegrees(row, columns, mark)
    : { east: read('east', true) ?? 0, north: read('north', true) ?? 0 };
  const width = read('width');
  const half = width === undefined ? undefined : width / 2;
  const [right, left] = [read('right'), read('left')];
  return {
    east,
    north,
    elevationMetres: read('height'),
    rightMetres: right ?? half ?? left,
    leftMetres: left ?? half ?? right,
    isVoid: row.isVoid,
  };
}

/** The points of the first rows. Any rows after those were the end of a log, and are no points. */
function readPoints(rows: readonly PickedRow[], columns: Columns, mark: DecimalMark): Fix[] {
  const points: Fix[] = [];
  let fault: InputError | undefined;
  for (const [index, row] of rows.entries()) {
    try {
      points.push(readPoint(row, columns, mark));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      fault ??= error;
      const isEnd = index >= Math.max(LOG.leastPoints, rows.length - LOG.mostLastRows);
      if (isEnd && columns.isDegrees) continue;
    }
    if (fault) throw fault;
  }
  return points;
}

/** Games and modelling tools write the ground as x and z, with y up. */
function standUpright(points: Fix[], columns: Columns, notes: string[]): Fix[] {
  if (columns.north.role !== 'y') {
    notes.push('Took the lap to lie in x and z, since there is no y.');
    return points.map((point) => ({ ...point, north: -point.north }));
  }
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

/** Whether the X beside a position is a map's, so that the Z is a height and not a force. */
function isMapAxis(rows: readonly PickedRow[], points: readonly Fix[], mark: DecimalMark): boolean {
  const xs = points.map(
    (_, at) => parseNumber(rows[at].cells[PICKED.indexOf('sideAxis')], mark) ?? 0,
  );
  return (['east', 'north'] as const).some((axis) =>
    movesWith(
      xs,
      points.map((point) => point[axis]),
    ),
  );
}

function readRows({ columns, rows, unplacedRows }: Picked, layout: Layout, isScaled: boolean): Log {
  if (columns.twin && layout.header) {
    const { names, line } = layout.header;
    throw new InputError(
      `there are two columns for ${quoted(names[columns.twin.index])}; rename one`,
      { line },
    );
  }
  if (rows.length === 0) throw new InputError(NO_POSITIONS);
  const mark = decimalMarkOf(rows);
  let points = readPoints(rows, columns, mark);
  const notes = [...layout.notes];
  const leftOut = unplacedRows + rows.length - points.length;
  if (leftOut > 0) notes.push(`Left out ${plural(leftOut, 'row')} without a position.`);
  if (!columns.isDegrees) {
    // Names that the user gave, or a great scale, say that these are positions whatever they look like.
    if (layout.header && !isScaled && looksLikeMotion(points)) throw new InputError(MOTION_ONLY);
    const isMapExport =
      !isScaled &&
      columns.north.role === 'y' &&
      looksLikeDegrees(points.map((point) => point.east)) &&
      looksLikeDegrees(points.map((point) => point.north));
    if (!isMapExport) {
      return { isDegrees: false, lines: [{ points: standUpright(points, columns, notes) }], notes };
    }
    notes.push('Took x and y as longitude and latitude, since they span under 1.');
  }
  if (columns.sideAxis && !isMapAxis(rows, points, mark)) {
    points = points.map((point) => ({ ...point, elevationMetres: undefined }));
  }
  const fixes: Fix[] = [];
  for (const [index, point] of points.entries()) addFix(fixes, point, () => rows[index].line);
  return { isDegrees: true, lines: [{ points: fixes }], notes };
}

/** With `isScaled`, a tiny x and y are a drawing to enlarge, not degrees. */
export function readCsv(
  given: string,
  names: readonly string[] | undefined,
  isScaled: boolean,
): Log {
  if (/^"?WKT\b/i.test(given) && WELL_KNOWN_TEXT.test(given)) {
    throw new InputError('this CSV holds whole shapes as WKT; export the map as KML or GeoJSON');
  }
  checkRowLengths(given);
  const text = tidyQuotes(given);
  const layout = layoutOf(text, names);
  // A receiver that never had a fix leaves its columns blank or still, and the next are tried.
  const picked = layout.readings
    .slice(1)
    .reduce(
      (best, columns) => (best.rows.length > 2 ? best : pickRows(text, layout, columns)),
      pickRows(text, layout, layout.readings[0]),
    );
  return readRows(picked, layout, isScaled);
}
