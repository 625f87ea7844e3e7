// Which columns of a table hold what, going by their names and units.
import { DEGREES_PER_SEMICIRCLE } from '../fixes.ts';

const axis = (letter: string): string =>
  `^(pos(ition)?|coord|cent(er|re))?${letter}(pos(ition)?|coord(inate)?)?$`;
const RECEIVER = '^(gps|gnss|pos|position|location|record|osd|vbox|enhanced|\\d){0,3}';
const RECEIVERS_ANGLE = new RegExp(`${RECEIVER}(lat|lon|lng)`);

/** Each role's names, in lower case and without punctuation or a unit. */
const ROLES = {
  x: new RegExp(`${axis('x')}|^east(ing)?$`),
  y: new RegExp(`${axis('y')}|^north(ing)?$`),
  z: new RegExp(axis('z')),
  height: new RegExp(`${RECEIVER}((ele|elev|elevation|alt|altitude|height)(a?msl)?|hmsl)$`),
  lat: new RegExp(`${RECEIVER}(lat|latitud|latitude)(gps|n|ns)?$|latitude$`),
  lon: new RegExp(`${RECEIVER}(lon|lng|long|longitud|longitude)(gps|e|ew)?$|longitude$`),
  northSouth: /^(gps)?(lat(itude)?(dir|direction|ref|hem|hemi|hemisphere)|ns(indicator)?)$/,
  eastWest:
    /^(gps)?((lon|lng|long|longitude)(dir|direction|ref|hem|hemi|hemisphere)|ew(indicator)?)$/,
  // Harry's LapTimer lists the values in the name: GPSFIX[NOFIX/2D/3D/UNKNOWN].
  fix: /^(gps|gnss)?fix(type|mode|quality|status|nofix.*)?$|^(gps|gnss)(status|valid|qual(ity)?)$|^valid$/,
  satellites: /^(gps|gnss)?(n|num|locked)?(sats?|satellites|svs?)(used|count)?$/,
  width: /^(track|road|total)?(w|width)$|^wtr$/,
  right: /^(w|wtr|(track)?width)?right(width)?$|^wr$/,
  left: /^(w|wtr|(track)?width)?left(width)?$|^wl$/,
};
/** Metres or degrees for each unit. */
const UNITS = new Map(
  Object.entries({
    'm metres meters metre meter deg degree degrees dd': 1,
    km: 1000,
    cm: 0.01,
    mm: 0.001,
    'ft feet': 0.3048,
    'yd yards': 0.9144,
    'rad radians': 180 / Math.PI,
    semicircles: DEGREES_PER_SEMICIRCLE,
    e7: 1e-7,
  }).flatMap(([names, factor]) => names.split(' ').map((name) => [name, factor] as const)),
);
/** Of acceleration, rate of turn and magnetic field, as they stand in a row of units. */
const MOTION_UNIT = /^[[(]?(m?g|m\/s(\^?2|²|\/s)|(deg|rad|°)\/s|dps|[uµμ]T|gauss)[\])]?$/i;
const MOTION_NAME =
  /acc|gyr|magn|^mag|g-?force|^g[ _(]?[xyz]\b|^[xyz] ?[[(](m?g\b|m\/s|rad\/s|deg\/s|[uµμ]T)/i;
const MAX_NAME_CHARACTERS = 200;
/** A session may have had both the phone's receiver and a better one. */
const MAX_RECEIVERS = 2;

type Role = keyof typeof ROLES;

export interface Column {
  readonly index: number;
  readonly role: Role;
  /** Without its unit, as `ROLES` has it. */
  readonly name: string;
  /** Turns a value into metres or degrees. */
  readonly factor: number;
}

/** One way to read a table. */
export interface Columns
  extends Partial<Record<Exclude<Role, 'x' | 'y' | 'z' | 'lat' | 'lon'>, Column | undefined>> {
  readonly isDegrees: boolean;
  readonly east: Column;
  /** In a table with only x and z, this is z. */
  readonly north: Column;
  /** The x beside a latitude, if it decides whether the z that was taken for the height is one. */
  readonly sideAxis?: Column | undefined;
  /** A second column for something that this reading needs. */
  readonly twin?: Column | undefined;
}

function wordsOf(name: string): string[] {
  // RaceChrono and TrackAddict end a name with its source: "Latitude (deg) *gps".
  const plain = name.slice(0, MAX_NAME_CHARACTERS).replace(/ \*.*|wgs ?84|decimal/gi, '');
  return (
    plain
      .replace(/([a-z])([A-Z])/g, '$1 $2')
      .toLowerCase()
      .match(/[\p{L}\d]+/gu) ?? []
  );
}

function columnOf(given: string, unitCell: string, index: number): Column[] {
  const words = wordsOf(given);
  const own = UNITS.get(words.at(-1) ?? '');
  const name = (own === undefined ? words : words.slice(0, -1)).join('');
  const role = (Object.keys(ROLES) as Role[]).find((key) => ROLES[key].test(name));
  if (role === undefined || MOTION_UNIT.test(unitCell)) return [];
  return [{ index, role, name, factor: own ?? UNITS.get(wordsOf(unitCell).join('')) ?? 1 }];
}

/** A bare "lat" may be the lateral force, and a "home latitude" is unlikely to be the car's. */
function doubtOf({ name }: Column): number {
  if (/^(lat|lon|long)$/.test(name)) return 1;
  return RECEIVERS_ANGLE.test(name) ? 0 : 2;
}

/** The ways to read a table with these names, best first. Latitude and longitude beat x and y. */
export function findColumns(names: readonly string[], units: readonly string[] = []): Columns[] {
  const found = names.flatMap((name, index) => columnOf(name, units[index] ?? '', index));
  const all = (...roles: Role[]): Column[] => found.filter(({ role }) => roles.includes(role));
  const first = (...roles: Role[]): Column | undefined => all(...roles).at(0);
  const [x, y, z] = [first('x'), first('y'), first('z')];
  const widths = { width: first('width'), right: first('right'), left: first('left') };
  const twinAmong = (...roles: Role[]): Column | undefined =>
    roles.map((role) => all(role).at(1)).find(Boolean);

  const [lats, lons] = [all('lat'), all('lon')].map((columns) =>
    columns.sort((a, b) => doubtOf(a) - doubtOf(b)),
  );
  const pairs = Math.min(lats.length, lons.length, MAX_RECEIVERS);
  const readings = lats.slice(0, pairs).map((north, receiver): Columns => {
    const own = (role: Role): Column | undefined => all(role)[receiver] ?? first(role);
    return {
      isDegrees: true,
      north,
      east: lons[receiver],
      height: own('height') ?? z,
      sideAxis: own('height') || !z ? undefined : x,
      northSouth: own('northSouth'),
      eastWest: own('eastWest'),
      fix: own('fix'),
      satellites: own('satellites'),
      ...widths,
      // Beside x, y and z, a "w" completes a rotation.
      width: z && x && widths.width?.name === 'w' ? undefined : widths.width,
      twin: twinAmong('width', 'right', 'left'),
    };
  });
  const height = first('z', 'height');
  const north = y ?? (z || (pairs === 0 && height));
  if (!x || !north) return readings;
  const twin = twinAmong('x', 'y', 'width', 'right', 'left');
  return [...readings, { isDegrees: false, east: x, north, height: y && height, ...widths, twin }];
}

/** Whether these names have a latitude or a longitude among them. */
export function namesAngle(cells: readonly string[]): boolean {
  return cells.some((cell) => columnOf(cell, '', 0).some(({ role }) => /^(lat|lon)$/.test(role)));
}

/** Whether these are the names and units of a motion sensor's channels. */
export function namesMotion(cells: readonly string[]): boolean {
  return cells.filter((cell) => MOTION_NAME.test(cell) || MOTION_UNIT.test(cell)).length >= 2;
}
