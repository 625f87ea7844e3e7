// OpenStreetMap's nodes, ways and relations, whether they came as JSON or as XML.
import { InputError } from '../../../../base/text/index.ts';
import { checkPointCount, plural, quoted, type Source, type SourcePoint } from '../source.ts';
import { isCircuitRelation } from './tags.ts';
import type { Membership, Tags, Way } from './way.ts';

export interface OsmElement {
  /** `node`, `way` or `relation`. */
  readonly type: string;
  readonly id: string;
  readonly tags: Tags;
  /** Its own points, which a node always has and Overpass can give a way. Some may be cut off. */
  readonly points: readonly (SourcePoint | undefined)[];
  /** The ids of a way's nodes. */
  readonly nodeIds: readonly string[];
  readonly members: readonly OsmMember[];
}

export interface OsmMember extends OsmElement {
  readonly role: string;
}

const keyOf = ({ type, id }: OsmElement): string => `${type} ${id}`;

/** A way that the edge of the export cut may be in several parts. */
function partsOf(points: readonly (SourcePoint | undefined)[]): SourcePoint[][] {
  const parts: SourcePoint[][] = [[]];
  for (const point of points) {
    if (point) parts[parts.length - 1].push(point);
    else parts.push([]);
  }
  return parts.filter((part) => part.length > 0);
}

/** Overpass lists an element again, without its tags, when it is asked for a relation's members. */
function mergeRepeats(elements: readonly OsmElement[]): Map<string, OsmElement> {
  const merged = new Map<string, OsmElement>();
  for (const [index, element] of elements.entries()) {
    const key = element.id === '' ? String(index) : keyOf(element);
    const known = merged.get(key);
    merged.set(
      key,
      known
        ? {
            ...known,
            tags: { ...element.tags, ...known.tags },
            points: known.points.some(Boolean) ? known.points : element.points,
            nodeIds: known.nodeIds.length > 0 ? known.nodeIds : element.nodeIds,
          }
        : element,
    );
  }
  return merged;
}

/** `remark` is what Overpass says when it gave up on a query. */
export function osmSource(elements: readonly OsmElement[], remark: string | undefined): Source {
  if (remark?.includes('error')) {
    throw new InputError(`Overpass did not finish (${quoted(remark)}); run the query again`);
  }
  const relations = elements.filter(
    ({ type, tags }) => type === 'relation' && isCircuitRelation(tags),
  );
  const memberships = new Map<string, Membership[]>();
  for (const { tags, members } of relations) {
    const circuit = { name: tags.name };
    for (const member of members) {
      const known = memberships.get(keyOf(member)) ?? [];
      memberships.set(keyOf(member), known);
      known.push({ circuit, role: member.role });
    }
  }
  const merged = mergeRepeats([...elements, ...relations.flatMap(({ members }) => members)]);
  const lines: Way[] = [];
  let [wayCount, pointCount] = [0, 0];
  for (const [key, { type, tags, points, nodeIds }] of merged) {
    if (type === 'way') wayCount++;
    else if (type !== 'node' || !(tags.raceway || memberships.has(key))) continue;
    const given = points.some(Boolean)
      ? points
      : nodeIds.map((id) => merged.get(`node ${id}`)?.points[0]);
    pointCount += given.length;
    checkPointCount(pointCount);
    for (const part of partsOf(given))
      lines.push({ name: tags.name, points: part, tags, memberships: memberships.get(key) ?? [] });
  }
  if (lines.some(({ points }) => points.length > 1)) return { isDegrees: true, lines, notes: [] };
  throw new InputError(
    wayCount === 0
      ? 'the map has no ways; export an area that holds the circuit'
      : `the map has ${plural(wayCount, 'way')} but not their points; end the Overpass query with "out geom;"`,
  );
}
