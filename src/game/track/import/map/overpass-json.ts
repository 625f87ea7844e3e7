// The JSON of Overpass, which OpenStreetMap's own API also writes.
import { InputError, type JsonDocument } from '../../../../base/text/index.ts';
import { checkDegrees } from '../geography.ts';
import type { Source, SourcePoint } from '../source.ts';
import { type Members, numberOf, type Path, tagsIn } from './json-values.ts';
import { type OsmMember, osmSource } from './osm.ts';

const listIn = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const textIn = (value: unknown): string => (typeof value === 'object' ? '' : String(value ?? ''));

function pointIn(document: JsonDocument, value: unknown, path: Path): SourcePoint | undefined {
  const { lat, lon } = Object(value) as Members;
  if (lat === undefined && lon === undefined) return undefined;
  const [north, east] = [numberOf(lat), numberOf(lon)];
  if (north === undefined || east === undefined) {
    throw new InputError('a point needs numbers for both "lat" and "lon"', {
      line: document.lineOf(path),
    });
  }
  checkDegrees({ east, north }, () => document.lineOf(path));
  return { east, north };
}

function elementIn(document: JsonDocument, value: unknown, path: Path): OsmMember {
  const { type, id, ref, role, tags, geometry, nodes, members } = Object(value) as Members;
  return {
    type: textIn(type),
    id: textIn(id ?? ref),
    role: textIn(role),
    tags: tagsIn(tags),
    points:
      type === 'node'
        ? [pointIn(document, value, path)]
        : listIn(geometry).map((point, at) => pointIn(document, point, [...path, 'geometry', at])),
    nodeIds: listIn(nodes).map(textIn),
    members: listIn(members).map((member, at) =>
      elementIn(document, member, [...path, 'members', at]),
    ),
  };
}

export function readOverpassJson(document: JsonDocument): Source {
  const { elements, remark } = document.value as Members;
  return osmSource(
    listIn(elements).map((element, at) => elementIn(document, element, ['elements', at])),
    textIn(remark),
  );
}
