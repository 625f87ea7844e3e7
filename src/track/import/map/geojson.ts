import { InputError, type JsonDocument, parseJson } from '../../../text/index.ts';
import { TRACK_FORMAT } from '../../format.ts';
import { checkDegrees } from '../geography.ts';
import { checkPointMarks, type Source, type SourceLine, type SourcePoint } from '../source.ts';

type Path = readonly (string | number)[];
type Members = Record<string, unknown>;

interface Findings {
  readonly document: JsonDocument;
  readonly lines: SourceLine[];
  readonly markers: SourcePoint[];
}

function listAt({ document }: Findings, value: unknown, path: Path): unknown[] {
  if (Array.isArray(value)) return value;
  const key = path.findLast((step) => typeof step === 'string');
  throw new InputError(`"${key}" needs a list in [ ] here; check it against the "type"`, {
    line: document.lineOf(path),
  });
}

/** Spreadsheet converters write numbers in quotes. */
function numberOf(value: unknown): number | undefined {
  const number = typeof value === 'string' && value.trim() !== '' ? Number(value) : value;
  return typeof number === 'number' && Number.isFinite(number) ? number : undefined;
}

function readPosition({ document }: Findings, value: unknown, path: Path): SourcePoint {
  const [east, north, elevationMetres] = Array.isArray(value) ? value.map(numberOf) : [];
  if (east === undefined || north === undefined) {
    throw new InputError('a position is not a pair of numbers; write [longitude, latitude]', {
      line: document.lineOf(path),
    });
  }
  const point = { east, north, elevationMetres };
  checkDegrees(point, () => document.lineOf(path));
  return point;
}

function nameIn(properties: unknown): string | undefined {
  const name = Object.entries(Object(properties)).find(([key]) => /^(name|title)$/i.test(key))?.[1];
  return typeof name === 'string' ? name : undefined;
}

function collect(findings: Findings, value: unknown, path: Path, name: string | undefined): void {
  const object = Object(value) as Members;
  const each = (list: unknown, at: Path, visit: (item: unknown, at: Path) => void): void => {
    for (const [index, item] of listAt(findings, list, at).entries()) visit(item, [...at, index]);
  };
  const addLine = (positions: unknown, at: Path): void => {
    const points = listAt(findings, positions, at).map((position, index) =>
      readPosition(findings, position, [...at, index]),
    );
    findings.lines.push({ name, points });
  };
  const addOuterRing = (rings: unknown, at: Path): void =>
    addLine(listAt(findings, rings, at)[0] ?? [], [...at, 0]);
  const addMarker = (position: unknown, at: Path): void =>
    void findings.markers.push(readPosition(findings, position, at));
  const addMembers = (key: string): void =>
    each(object[key], [...path, key], (item, at) => collect(findings, item, at, name));

  const { coordinates } = object;
  const inside = [...path, 'coordinates'];
  const readers: Record<string, () => void> = {
    featurecollection: () => addMembers('features'),
    geometrycollection: () => addMembers('geometries'),
    feature: () =>
      collect(findings, object.geometry, [...path, 'geometry'], nameIn(object.properties)),
    linestring: () => addLine(coordinates, inside),
    multilinestring: () => each(coordinates, inside, addLine),
    polygon: () => addOuterRing(coordinates, inside),
    multipolygon: () => each(coordinates, inside, addOuterRing),
    point: () => addMarker(coordinates, inside),
    multipoint: () => each(coordinates, inside, addMarker),
  };
  const type = typeof object.type === 'string' ? object.type.trim().toLowerCase() : '';
  if (Object.hasOwn(readers, type)) readers[type]();
  else if (value !== null) {
    throw new InputError('this is not GeoJSON, which has a "type" such as "LineString" here', {
      line: findings.document.lineOf(path),
    });
  }
}

export function readGeoJson(text: string): Source {
  checkPointMarks(text, /\[\s*"?-?\d/g);
  const document = parseJson(text);
  if ((Object(document.value) as Members).format === TRACK_FORMAT) {
    throw new InputError('this is already a track file; `whirlkart track check` tests it');
  }
  const findings: Findings = { document, lines: [], markers: [] };
  collect(findings, document.value, [], undefined);
  const { lines, markers } = findings;
  // A recording that was converted point by point has no line.
  return { isDegrees: true, lines: lines.length > 0 ? lines : [{ points: markers }], notes: [] };
}
