// An .osm file, as openstreetmap.org, Overpass and the JOSM editor write it.
import type { XmlElement } from '@rgrove/parse-xml';
import { InputError, lineAt } from '../../../text/index.ts';
import { checkDegrees } from '../geography.ts';
import { childrenOf, localName, parseRoot, textOf } from '../readers/xml.ts';
import { checkPointMarks, type Source, type SourcePoint } from '../source.ts';
import { numberOf } from './json-values.ts';
import { type OsmMember, osmSource } from './osm.ts';

function pointIn({ attributes, start }: XmlElement, text: string): SourcePoint | undefined {
  if (attributes.lat === undefined && attributes.lon === undefined) return undefined;
  const [north, east] = [numberOf(attributes.lat), numberOf(attributes.lon)];
  if (north === undefined || east === undefined) {
    throw new InputError('a point needs numbers for both lat and lon', {
      line: lineAt(text, start),
    });
  }
  checkDegrees({ east, north }, () => lineAt(text, start));
  return { east, north };
}

function elementIn(element: XmlElement, text: string, isMember = false): OsmMember {
  const { type = localName(element), id, ref, role = '' } = element.attributes;
  const nodes = childrenOf(element, 'nd');
  const tags = childrenOf(element, 'tag').map(({ attributes }) => [attributes.k, attributes.v]);
  return {
    type,
    id: id ?? ref ?? '',
    role,
    tags: Object.fromEntries(tags),
    points: (type === 'node' ? [element] : nodes).map((node) => pointIn(node, text)),
    nodeIds: nodes.map(({ attributes }) => attributes.ref),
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
