// An .osm file, as openstreetmap.org, Overpass and the JOSM editor write it.
import { lineAt } from '../../../../base/text/index.ts';
import { checkDegrees } from '../geography.ts';
import { childrenOf, numberIn, parseRoot, textOf, type XmlElement } from '../readers/xml.ts';
import { checkPointMarks, type Source, type SourcePoint } from '../source.ts';
import { type OsmMember, osmSource } from './osm.ts';

function pointIn(element: XmlElement, text: string): SourcePoint | undefined {
  const { lat, lon } = element.attributes;
  if (lat === undefined && lon === undefined) return undefined;
  const point = {
    east: numberIn(text, element, 'lon', lon),
    north: numberIn(text, element, 'lat', lat),
  };
  checkDegrees(point, () => lineAt(text, element.start));
  return point;
}

function elementIn(element: XmlElement, text: string, isMember = false): OsmMember {
  const { type = element.name, id, ref, role = '' } = element.attributes;
  const nodes = childrenOf(element, 'nd');
  const tags = childrenOf(element, 'tag').map(({ attributes }) => [attributes.k, attributes.v]);
  return {
    type,
    id: id ?? ref ?? '',
    role,
    tags: Object.fromEntries(tags),
    points: (type === 'node' ? [element] : nodes).map((node) => pointIn(node, text)),
    nodeIds: nodes.map(({ attributes }) => attributes.ref ?? ''),
    members: isMember ? [] : childrenOf(element, 'member').map((it) => elementIn(it, text, true)),
  };
}

/** JOSM keeps what was deleted in the file until it has been uploaded. */
const isDeleted = ({ attributes }: XmlElement): boolean =>
  attributes.action === 'delete' || attributes.visible === 'false';

export function readOsmXml(text: string): Source {
  checkPointMarks(text, /\slat=/g);
  const root = parseRoot(text) ?? undefined;
  const elements = ['node', 'way', 'relation'].flatMap((type) => childrenOf(root, type));
  return osmSource(
    elements.filter((element) => !isDeleted(element)).map((element) => elementIn(element, text)),
    textOf(root, 'remark'),
  );
}
