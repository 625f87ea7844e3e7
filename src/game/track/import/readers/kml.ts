import { InputError, lineAt } from '../../../../base/text/index.ts';
import { checkPointMarks, quoted } from '../source.ts';
import { addFix, checkFixCount, type Fix, type Log } from './fixes.ts';
import { childrenOf, parseRoot, textOf, type XmlElement } from './xml.ts';

/**
 * Folders, `MultiGeometry` and `Polygon` are left out, so their contents belong to the tag around
 * them. Keeping `innerBoundaryIs` hides a polygon's holes, and keeping `LatLonQuad` an overlay.
 */
const TAGS = [
  'placemark name linestring linearring innerboundaryis point coordinates latlonquad',
  'multitrack track coord networklink',
].flatMap((names) => names.split(' '));
/** What Google Earth, My Maps and GPSBabel call a line that nobody has named. */
const UNNAMED = /^(untitled( \w+)?|path|(line|polygon) \d+)$/i;
const TUPLE = /[^\s,]+(?:\s*,\s*[^\s,]+){0,2}/g;

interface Line {
  readonly name: string | undefined;
  readonly points: Fix[];
}

function addPosition(fixes: Fix[], parts: readonly string[], lineOf: () => number): void {
  const [east, north, height] = parts.map(Number);
  if (!Number.isFinite(east) || !Number.isFinite(north)) {
    throw new InputError(`${quoted(parts.join())} is not a position; write longitude,latitude`, {
      line: lineOf(),
    });
  }
  // Loggers give true heights to lines that they clamp to the ground, so the mode is not heeded.
  const elevationMetres = Number.isFinite(height) ? height : undefined;
  addFix(fixes, { east, north, elevationMetres }, lineOf);
}

function addGeometry(fixes: Fix[], text: string, geometry: XmlElement): void {
  for (const child of geometry.children ?? []) {
    const lineOf = (offset: number): number =>
      lineAt(text, child.start) + lineAt(child.text, offset) - 1;
    if (child.name === 'track') addGeometry(fixes, text, child);
    else if (child.name === 'coordinates') {
      for (const { 0: tuple, index } of child.text.matchAll(TUPLE)) {
        addPosition(fixes, tuple.split(','), () => lineOf(index));
      }
    } else if (child.name === 'coord' && child.text.trim() !== '') {
      addPosition(fixes, child.text.trim().split(/[\s,]+/, 3), () => lineOf(0));
    }
  }
}

const isSame = (a: Fix | undefined, b: Fix | undefined): boolean =>
  a?.east === b?.east && a?.north === b?.north;

/** Returns the number of points that the file has gained. */
function addLine(lines: Line[], { name, points }: Line): number {
  const last = lines.at(-1);
  // A logger may write its lap twice, as a timed track and as a plain line.
  const isCopy =
    last?.points.length === points.length &&
    [0, points.length >> 1, -1].every((at) => isSame(last.points.at(at), points.at(at)));
  if (points.length < 2 || isCopy) return 0;
  // A lap that is coloured by speed comes as thousands of lines, each from the end of the last.
  const continues =
    last &&
    (points.length === 2 || name === last.name) &&
    isSame(last.points.at(-1), points[0]) &&
    !isSame(last.points[0], points[0]);
  if (!continues) {
    lines.push({ name, points });
    return points.length;
  }
  for (const point of points.slice(1)) last.points.push(point);
  return points.length - 1;
}

/** Lines, tracks and the outer rings of polygons; pins only if there is none of those. */
export function readKml(text: string): Log {
  checkPointMarks(text, /<(\w{1,20}:)?coord>/g);
  const root = parseRoot(text, TAGS) ?? undefined;
  const placemarks = root?.name === 'placemark' ? [root] : childrenOf(root, 'placemark');
  const nameOf = (placemark?: XmlElement): string | undefined =>
    [textOf(placemark, 'name'), fileName].find((name) => name && !UNNAMED.test(name));
  const fileName = textOf(root, 'name')?.replace(/\.km[lz]$/i, '');
  const lines: Line[] = [];
  let count = 0;
  for (const placemark of placemarks) {
    const name = nameOf(placemark);
    for (const geometry of placemark.children ?? []) {
      if (!['linestring', 'linearring', 'track', 'multitrack'].includes(geometry.name)) continue;
      const points: Fix[] = [];
      addGeometry(points, text, geometry);
      count += addLine(lines, { name, points });
      checkFixCount(count);
    }
  }
  if (lines.length > 0) return { isDegrees: true, lines, notes: [] };
  if (childrenOf(root, 'networklink').length > 0) {
    throw new InputError(
      'this KML only links to a map that is kept elsewhere; export it without a network link',
    );
  }
  const points: Fix[] = [];
  for (const pin of placemarks.flatMap((placemark) => childrenOf(placemark, 'point'))) {
    addGeometry(points, text, pin);
  }
  return { isDegrees: true, lines: [{ name: nameOf(), points }], notes: [] };
}
