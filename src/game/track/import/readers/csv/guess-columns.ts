import { median } from '../../../../../base/math/index.ts';
import { InputError } from '../../../../../base/text/index.ts';
import { spanOf } from '../../source.ts';
import { decimalMarkOf, parseAngle, parseNumber } from './numbers.ts';
import type { Row } from './table.ts';

export const MAX_COLUMNS_GUESSED = 32;
const LEAST_LOGGED_POINTS = 20;
const MAX_ROAD_WIDTH_METRES = 60;

/** A circuit's size in degrees is far below any lap's in metres. */
export function looksLikeDegrees(values: readonly number[]): boolean {
  // A log has zeros from before the first fix.
  const others = values.filter((value) => value !== 0);
  const placed =
    others.length >= Math.max(LEAST_LOGGED_POINTS, values.length / 2) ? others : values;
  return spanOf(placed) < 1 && Math.abs(placed[0]) <= 180;
}

/** A column of text has no values. */
function namesByValues(table: readonly (readonly number[])[], line: number): string[] {
  const refuse = (cause: string, example: string): never => {
    throw new InputError(
      `no header names a position, and ${cause}; add one, or give the names, as in --columns ${example}`,
      { line },
    );
  };
  // A loop comes back on itself, so a column that only ever rises is a count, a time or a distance.
  const onlyRises = (values: readonly number[]): boolean =>
    values.length > 4 && values.every((value, row) => row === 0 || value > values[row - 1]);
  let used = table.filter((values) => values.length > 0);
  for (const values of used.filter(onlyRises)) {
    if (used.length > 2) used = used.filter((other) => other !== values);
  }
  const [first, second, ...rest] = used;
  if (!second) refuse('fewer than two columns hold numbers', 'x,y');
  let position = ['x', 'y'];
  if (looksLikeDegrees(first) && looksLikeDegrees(second)) {
    if (Math.abs(median(first)) > 90) position = ['lon', 'lat'];
    else if (Math.abs(median(second)) > 90) position = ['lat', 'lon'];
    else refuse('either column could be the latitude', 'lat,lon');
  }
  const areWidths = (values: readonly number[], least: number): boolean =>
    values.every((value) => value >= least && value <= MAX_ROAD_WIDTH_METRES);
  let others: string[] | undefined;
  if (rest.length === 0) others = [];
  else if (rest.length === 1) others = [areWidths(rest[0], 3) ? 'width' : 'z'];
  else if (rest.length <= 3 && rest.slice(-2).every((values) => areWidths(values, 0.1))) {
    others = ['z', 'right', 'left'].slice(-rest.length);
  } else if (rest.length === 2 && areWidths(rest[1], 3)) others = ['z', 'width'];
  const names = [...position, ...(others ?? refuse('its columns are unclear', 'x,y,z,-,width'))];
  return table.map((values) => names[used.indexOf(values)] ?? '-');
}

/** The latitude and longitude, where hemisphere letters in or after their cells point them out. */
function namesByLetters(cells: readonly string[]): string[] | undefined {
  const letters = cells.map(
    (cell, index) => (parseAngle(cell) ?? { hemisphere: '-' }).hemisphere || cells[index + 1] || '',
  );
  const [lat, lon] = [/^[NS]$/i, /^[EW]$/i].map((side) => letters.findIndex((at) => side.test(at)));
  if (lat === -1 || lon === -1) return undefined;
  const names = cells.map(() => '-');
  [names[lat], names[lon]] = ['lat', 'lon'];
  return names;
}

/** Names for the columns of a file without a header. */
export function guessNames(rows: readonly Row[]): string[] {
  const lettered = namesByLetters(rows[0].cells);
  if (lettered) return lettered;
  const mark = decimalMarkOf(rows);
  const table = rows[0].cells.map((_, index) => {
    const values = rows.flatMap(({ cells }) => parseNumber(cells[index] ?? '', mark) ?? []);
    return values.length > rows.length / 2 ? values : [];
  });
  return namesByValues(table, rows[0].line);
}
