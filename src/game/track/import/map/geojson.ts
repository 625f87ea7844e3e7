import { InputError, type JsonDocument } from '../../../../base/text/index.ts';
import { checkDegrees } from '../geography.ts';
import type { Source, SourcePoint } from '../source.ts';
import { type Members, numberOf, type Path, tagsIn } from './json-values.ts';
import { isCircuitRelation } from './tags.ts';
import type { Circuit, Membership, Way } from './way.ts';

/** What a feature's properties say of each line in it. */
type Description = Omit<Way, 'points'>;

interface Findings {
  readonly document: JsonDocument;
  readonly lines: Way[];
  readonly markers: Way[];
  /** By the id of the relation. */
  readonly circuits: Map<unknown, Circuit>;
}

function listAt({ document }: Findings, value: unknown, path: Path): unknown[] {
  if (Array.isArray(value)) return value;
  const key = path.findLast((step) => typeof step === 'string');
  throw new InputError(`"${key}" needs a list in [ ] here; check it against the "type"`, {
    line: document.lineOf(path),
  });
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

/** Overpass Turbo lists a way's relations in `@relations`. */
function membershipsIn({ circuits }: Findings, relations: unknown): Membership[] {
  return (Array.isArray(relations) ? relations : []).flatMap((relation) => {
    const { rel: id, role, reltags } = Object(relation) as Members;
    const tags = tagsIn(reltags);
    if (!isCircuitRelation(tags)) return [];
    const circuit = circuits.get(id) ?? { name: tags.name };
    circuits.set(id, circuit);
    return { circuit, role: typeof role === 'string' ? role : '' };
  });
}

function describe(findings: Findings, value: unknown): Description {
  const properties = Object(value) as Members;
  const own = tagsIn(properties);
  // QGIS and ogr2ogr pack all but a few tags into one text, as "oneway"=>"yes","sport"=>"motor".
  const packed = own.other_tags?.matchAll(/"([^"]{1,255})"=>"([^"]{0,255})"/g) ?? [];
  const tags = {
    ...Object.fromEntries([...packed].map(([, key, text]) => [key, text])),
    ...own,
    ...tagsIn(properties.tags),
  };
  const relations = properties['@relations'] ?? properties.relations;
  return { name: tags.name ?? tags.title, tags, memberships: membershipsIn(findings, relations) };
}

function collect(findings: Findings, value: unknown, path: Path, description: Description): void {
  const object = Object(value) as Members;
  const each = (list: unknown, at: Path, visit: (item: unknown, at: Path) => void): void => {
    for (const [index, item] of listAt(findings, list, at).entries()) visit(item, [...at, index]);
  };
  const addLine = (positions: unknown, at: Path): void => {
    const points = listAt(findings, positions, at).map((position, index) =>
      readPosition(findings, position, [...at, index]),
    );
    findings.lines.push({ ...description, points });
  };
  const addOuterRing = (rings: unknown, at: Path): void =>
    addLine(listAt(findings, rings, at)[0] ?? [], [...at, 0]);
  const addMarker = (position: unknown, at: Path): void =>
    void findings.markers.push({ ...description, points: [readPosition(findings, position, at)] });
  const addMembers = (key: string): void =>
    each(object[key], [...path, key], (item, at) => collect(findings, item, at, description));

  const { coordinates } = object;
  const inside = [...path, 'coordinates'];
  const readers: Record<string, () => void> = {
    featurecollection: () => addMembers('features'),
    geometrycollection: () => addMembers('geometries'),
    feature: () =>
      collect(
        findings,
        object.geometry,
        [...path, 'geometry'],
        describe(findings, object.properties),
      ),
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

export function readGeoJson(document: JsonDocument): Source {
  const findings: Findings = { document, lines: [], markers: [], circuits: new Map() };
  collect(findings, document.value, [], {});
  const { lines, markers } = findings;
  // A recording that was converted point by point has no line.
  const found =
    lines.length > 0
      ? [...lines, ...markers]
      : [{ points: markers.flatMap(({ points }) => points) }];
  return { isDegrees: true, lines: found, notes: [] };
}
