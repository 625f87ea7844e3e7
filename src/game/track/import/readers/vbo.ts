import { InputError, lineAt } from '../../../../base/text/index.ts';
import { plural, spanOf } from '../source.ts';
import { findColumns } from './csv/columns.ts';
import { parseNumber } from './csv/numbers.ts';
import { checkRowLengths } from './csv/table.ts';
import { addFix, type Fix, type Log, NO_POSITIONS } from './fixes.ts';

const MINUTES_PER_DEGREE = 60;
const METRES_PER_FOOT = 0.3048;
/** A VBOX adds 64 to its count of satellites for the brake trigger, and 128 for DGPS. */
const SATELLITE_BITS = 63;
/** A line that spans fewer minutes of arc than this, about 90 m, is too small to be in minutes. */
const LEAST_SPAN_MINUTES = 0.05;

/** The lines of a section such as `[header]`. */
function sectionOf(head: string, name: string): string[] {
  const body =
    new RegExp(`^ *\\[${name}\\](.*(\\n(?! *\\[).*){0,2000})`, 'im').exec(head)?.[1] ?? '';
  return body.split('\n').flatMap((line) => line.trim() || []);
}

/** Home-made loggers write degrees. Read as minutes, their laps are tiny and out at sea. */
function areDegrees(fixes: readonly Fix[]): boolean {
  const fixed = fixes.filter(({ east, north }) => east !== 0 && north !== 0);
  const isSmall = (axis: 'east' | 'north', most: number): boolean => {
    const minutes = fixed.map((fix) => fix[axis] * MINUTES_PER_DEGREE);
    return Math.abs(minutes[0]) <= most && spanOf(minutes) < LEAST_SPAN_MINUTES;
  };
  return isSmall('north', 90) && isSmall('east', 180);
}

/** Racelogic's VBO, which gives positions in minutes of arc, with west positive. */
export function readVbo(text: string): Log {
  checkRowLengths(text);
  const start = text.search(/^ *\[data\]/im);
  if (start === -1) throw new InputError('this VBO file has no [data] section; export it again');
  const head = text.slice(0, start);
  const channels = sectionOf(head, 'header');
  const short = sectionOf(head, 'column names').flatMap((line) => line.split(/\s+/));
  const columns = findColumns(short.length > 0 ? short : channels).find(
    ({ isDegrees }) => isDegrees,
  );
  if (!columns) {
    throw new InputError(
      'this VBO file names no lat and long columns; export it with GPS channels',
    );
  }
  const isFeet = channels.some((channel) => /^height\b.*\b(ft|feet)\b/i.test(channel));
  const fixes: Fix[] = [];
  let damaged = 0;
  // A VBOX Video starts its rows with a second [data] line.
  for (const { 0: row, index } of text.slice(start).matchAll(/^[ \t]*[^\s[].*/gm)) {
    const cells = row.trim().split(/\s+/);
    const [north, east, height, satellites] = [
      columns.north,
      columns.east,
      columns.height,
      columns.satellites,
    ].map((column) => column && parseNumber(cells[column.index]?.replace(',', '.') ?? '', '.'));
    const isCutShort = start + index + row.length === text.length && cells.length < short.length;
    if (north === undefined || east === undefined || isCutShort) {
      damaged++;
      continue;
    }
    const fix = {
      north: north / MINUTES_PER_DEGREE,
      east: -east / MINUTES_PER_DEGREE,
      elevationMetres: height === undefined ? undefined : height * (isFeet ? METRES_PER_FOOT : 1),
      isVoid: satellites !== undefined && (satellites & SATELLITE_BITS) < 3,
    };
    addFix(fixes, fix, () => lineAt(text, start + index));
  }
  if (fixes.length === 0) throw new InputError(NO_POSITIONS);
  const notes = damaged > 0 ? [`Left out ${plural(damaged, 'damaged row')}.`] : [];
  if (!areDegrees(fixes)) return { isDegrees: true, lines: [{ points: fixes }], notes };
  notes.push('Took the positions as degrees, with east positive, since they are not minutes.');
  const points = fixes.map((fix) => ({
    ...fix,
    north: fix.north * MINUTES_PER_DEGREE,
    east: -fix.east * MINUTES_PER_DEGREE,
  }));
  return { isDegrees: true, lines: [{ points }], notes };
}
