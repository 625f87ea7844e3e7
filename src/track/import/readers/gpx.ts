import type { XmlElement } from '@rgrove/parse-xml';
import { InputError, lineAt } from '../../../text/index.ts';
import { checkDegrees } from '../geography.ts';
import {
  checkPointMarks,
  quoted,
  type Source,
  type SourceLine,
  type SourcePoint,
} from '../source.ts';
import { childrenOf, localName, parseRoot, textOf } from './xml.ts';

function readPoint(element: XmlElement, text: string): SourcePoint {
  const lineOf = (): number => lineAt(text, element.start);
  const numberOf = (name: string, given: string | undefined): number => {
    const value = Number(given?.trim().replace(',', '.') || Number.NaN);
    if (Number.isFinite(value)) return value;
    const cause = given === undefined ? 'is missing' : `is ${quoted(given)}`;
    throw new InputError(`this point's ${name} ${cause}; give a number`, { line: lineOf() });
  };
  const elevation = textOf(element, 'ele');
  const point = {
    north: numberOf('lat', element.attributes.lat),
    east: numberOf('lon', element.attributes.lon),
    elevationMetres: elevation === undefined ? undefined : numberOf('ele', elevation),
  };
  checkDegrees(point, lineOf);
  return point;
}

export function readGpx(text: string): Source {
  checkPointMarks(text, /<(\w{1,20}:)?(trkpt|rtept|wpt)\b/g);
  const root = parseRoot(text);
  if (!root || localName(root) !== 'gpx') {
    throw new InputError('this XML is not GPX; export it as GPX, GeoJSON or CSV');
  }
  const fileName = textOf(childrenOf(root, 'metadata').at(0), 'name') ?? textOf(root, 'name');
  const pieceOf = (owner: XmlElement, points: readonly XmlElement[]): SourceLine => ({
    name: textOf(owner, 'name') ?? fileName,
    points: points.map((point) => readPoint(point, text)),
  });
  // A track's segments are one journey, broken where the receiver paused.
  const tracks = childrenOf(root, 'trk').map((track) =>
    pieceOf(
      track,
      childrenOf(track, 'trkseg').flatMap((segment) => childrenOf(segment, 'trkpt')),
    ),
  );
  const routes = childrenOf(root, 'rte').map((route) => pieceOf(route, childrenOf(route, 'rtept')));
  const lines = [...tracks, ...routes].filter((piece) => piece.points.length > 0);
  const found = lines.length > 0 ? lines : [pieceOf(root, childrenOf(root, 'wpt'))];
  return { isDegrees: true, lines: found, notes: [] };
}
