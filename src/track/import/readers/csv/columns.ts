import { InputError } from '../../../text/index.ts';
import { quoted, spanOf } from '../source.ts';

const ROLES = {
  x: /^(pos(ition)?|coord|cent(er|re))?x(pos|coord(inate)?)?$|^east(ing)?$/,
  y: /^(pos(ition)?|coord|cent(er|re))?y(pos|coord(inate)?)?$|^north(ing)?$/,
  z: /^(pos(ition)?|coord|cent(er|re))?z(pos|coord(inate)?)?$|^(gps)?(ele|elev|elevation|alt|altitude|height)$/,
  lat: /^(gps|position)?lat(itude)?$/,
  lon: /^(gps|position)?(lon|lng|long|longitude)$/,
  width: /^(track|road|total)?(w|width)$|^wtr$/,
  right: /^(w|wtr|(track)?width)?right(width)?$|^wr$/,
  left: /^(w|wtr|(track)?width)?left(width)?$|^wl$/,
};
const METRES_PER_UNIT = new Map(
  Object.entries({
    'm metres meters metre meter deg degrees': 1,
    km: 1000,
    cm: 0.01,
    mm: 0.001,
    'ft feet': 0.3048,
    'yd yards': 0.9144,
  }).flatMap(([names, metres]) => names.split(' ').map((name) => [name, metres] as const)),
);
const MAX_ROAD_WIDTH_METRES = 60;

export type Role = keyof typeof ROLES;
export type Columns = Partial<Record<Role, { index: number; metresPerUnit: number }>>;

/** The columns that these names stand for, if they include a position. */
export function columnsNamed(names: readonly string[], line?: number): Columns | undefined {
  const columns: Columns = {};
  let twice: string | undefined;
  names.forEach((name, index) => {
    const words = name.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
    const unit = METRES_PER_UNIT.get(words.at(-1) ?? '');
    const word = (unit === undefined ? words : words.slice(0, -1)).join('');
    const role = (Object.keys(ROLES) as Role[]).find((key) => ROLES[key].test(word));
    if (role === undefined) return;
    if (columns[role] && role !== 'z') twice ??= name;
    columns[role] ??= { index, metresPerUnit: unit ?? 1 };
  });
  const { x, y, z, lat, lon } = columns;
  if (!(x && (y || z)) && !(lat && lon)) return undefined;
  if (twice === undefined) return columns;
  throw new InputError(`there are two columns for ${quoted(twice)}; rename one`, { line });
}

/** A circuit's size in degrees is far below any lap's in metres. */
export function looksLikeDegrees(values: readonly number[]): boolean {
  return spanOf(values) < 1 && Math.abs(values[0]) <= 180;
}

/** Names for the columns of a file without a header. A column of text has no values. */
export function guessNames(table: readonly (readonly number[])[], line: number): string[] {
  const refuse = (cause: string, example: string): never => {
    throw new InputError(
      `there is no header, and ${cause}; add one, or give the names, as in --columns ${example}`,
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
    if (Math.abs(first[0]) > 90) position = ['lon', 'lat'];
    else if (Math.abs(second[0]) > 90) position = ['lat', 'lon'];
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
