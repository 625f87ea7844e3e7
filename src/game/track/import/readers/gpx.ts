import { lineAt } from '../../../../base/text/index.ts';
import { checkPointMarks } from '../source.ts';
import { addFix, type Fix, type Log } from './fixes.ts';
import { childrenOf, heightIn, numberIn, parseRoot, textOf, type XmlElement } from './xml.ts';

/** Keeping `author` and `extensions` stops their own tags from passing for the track's. */
const TAGS = 'metadata author extensions name trk rte trkpt rtept wpt ele fix'.split(' ');

function readPoints(text: string, elements: readonly XmlElement[]): Fix[] {
  const fixes: Fix[] = [];
  for (const element of elements) {
    const fix = {
      north: numberIn(text, element, 'lat', element.attributes.lat),
      east: numberIn(text, element, 'lon', element.attributes.lon),
      elevationMetres: heightIn(text, element, 'ele'),
      isVoid: textOf(element, 'fix') === 'none',
    };
    addFix(fixes, fix, () => lineAt(text, element.start));
  }
  return fixes;
}

export function readGpx(text: string): Log {
  checkPointMarks(text, /<(\w{1,20}:)?(trkpt|rtept|wpt)\b/g);
  const root = parseRoot(text, TAGS) ?? undefined;
  const fileName = textOf(childrenOf(root, 'metadata').at(0), 'name') ?? textOf(root, 'name');
  const lineOf = (owner: XmlElement | undefined, pointTag: string): Log['lines'][number] => ({
    name: textOf(owner, 'name') ?? fileName,
    points: readPoints(text, childrenOf(owner, pointTag)),
  });
  // A track's segments are one journey, broken where the receiver paused, so they are not kept.
  const lines = [
    ...childrenOf(root, 'trk').map((track) => lineOf(track, 'trkpt')),
    ...childrenOf(root, 'rte').map((route) => lineOf(route, 'rtept')),
  ].filter((line) => line.points.length > 0);
  return { isDegrees: true, lines: lines.length > 0 ? lines : [lineOf(root, 'wpt')], notes: [] };
}
