import { InputError, lineAt } from '../../../../base/text/index.ts';
import { checkPointMarks } from '../source.ts';
import { addFix, type Fix, type Log, NO_POSITIONS } from './fixes.ts';
import { childrenOf, heightIn, numberIn, parseRoot, textOf, type XmlElement } from './xml.ts';

/** What holds a journey's laps. The format's first version has `Run` for `Activity`. */
const JOURNEYS = ['activity', 'course', 'run'];
const TAGS = [
  ...JOURNEYS,
  ...'name trackpoint latitudedegrees longitudedegrees altitudemeters'.split(' '),
];

function readPoints(text: string, journey: XmlElement): Fix[] {
  const fixes: Fix[] = [];
  for (const point of childrenOf(journey, 'trackpoint')) {
    const [north, east] = [textOf(point, 'latitudedegrees'), textOf(point, 'longitudedegrees')];
    // A watch logs the heart rate before it finds the satellites.
    if (north === undefined && east === undefined) continue;
    const fix = {
      north: numberIn(text, point, 'latitude', north),
      east: numberIn(text, point, 'longitude', east),
      elevationMetres: heightIn(text, point, 'altitudemeters'),
    };
    addFix(fixes, fix, () => lineAt(text, point.start));
  }
  return fixes;
}

/** Garmin's Training Center XML. Each activity or course is a line, with its laps joined. */
export function readTcx(text: string): Log {
  checkPointMarks(text, /<(\w{1,20}:)?LatitudeDegrees\b/g);
  const root = parseRoot(text, TAGS);
  const journeys = root?.children?.filter(({ name }) => JOURNEYS.includes(name)) ?? [];
  const lines = [...journeys, ...(root ? [root] : [])]
    .map((journey) => ({
      // The only name in an activity is the watch's.
      name: journey.name === 'course' ? textOf(journey, 'name') : undefined,
      points: readPoints(text, journey),
    }))
    .filter((line) => line.points.length > 0);
  if (lines.length === 0) throw new InputError(NO_POSITIONS);
  return { isDegrees: true, lines, notes: [] };
}
