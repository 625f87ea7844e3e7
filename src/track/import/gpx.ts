import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml';
import { InputError, lineAt } from '../../text/index.ts';
import { checkDegrees } from './geography.ts';
import { joinPieces, type Piece } from './pieces.ts';
import { checkPointMarks, quoted, type Source, type SourcePoint } from './source.ts';

const localName = ({ name }: XmlElement): string => name.replace(/^.*:/, '').toLowerCase();

function childrenOf(parent: XmlElement | undefined, name: string): XmlElement[] {
  return (parent?.children ?? []).filter(
    (child): child is XmlElement => child instanceof XmlElement && localName(child) === name,
  );
}

function textOf(parent: XmlElement | undefined, name: string): string | undefined {
  return childrenOf(parent, name).at(0)?.text.trim() || undefined;
}

function parseRoot(text: string): XmlElement | null {
  // XML forbids blank lines before its declaration, but pasting often leaves some.
  const body = text.replace(/^\s*<\?xml[^>]*\?>/, (head) => head.replace(/[^\n]/g, ' '));
  try {
    return parseXml(body, { includeOffsets: true, ignoreUndefinedEntities: true }).root;
  } catch (error) {
    if (error instanceof RangeError) {
      throw new InputError('tags are nested thousands deep; look for unclosed ones');
    }
    if (!(error instanceof XmlError)) throw error;
    const cause = error.message.split(' (line')[0].slice(0, 100);
    throw new InputError(`not valid XML (${cause}); mend it here, or export the file again`, {
      line: error.line,
    });
  }
}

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

export function readGpx(text: string, wantedLine: number | undefined): Source {
  checkPointMarks(text, /<(\w{1,20}:)?(trkpt|rtept|wpt)\b/g);
  const root = parseRoot(text);
  if (!root || localName(root) !== 'gpx') {
    throw new InputError('this XML is not GPX; export it as GPX, GeoJSON or CSV');
  }
  const fileName = textOf(childrenOf(root, 'metadata').at(0), 'name') ?? textOf(root, 'name');
  const pieceOf = (owner: XmlElement, points: readonly XmlElement[]): Piece => ({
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
  return joinPieces(
    lines.length > 0 ? lines : [pieceOf(root, childrenOf(root, 'wpt'))],
    wantedLine,
  );
}
