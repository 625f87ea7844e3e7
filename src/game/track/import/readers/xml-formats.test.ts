import { describe, expect, test } from 'vitest';
import {
  expectLap,
  kml,
  kmlLine,
  LAP_METRES,
  lap,
  placemark,
  refusal,
  tuples,
} from '../../../../../test/support/laps.ts';
import { importTrack } from '../index.ts';
import { readSource } from './read-source.ts';

const namesIn = (content) => readSource(content, {}).lines.map(({ name }) => name);
const each = (places, write) => places.map(write).join('\n');

describe('KML', () => {
  const ring = (side, places) =>
    `<${side}BoundaryIs><LinearRing><coordinates>${tuples(places)}</coordinates></LinearRing></${side}BoundaryIs>`;
  const track = (places) =>
    `<gx:Track>${each(places, ({ lon, lat, height }) => `<when>2026</when><gx:coord>${lon} ${lat} ${height}</gx:coord>`)}<gx:coord/></gx:Track>`;
  const pin = (place) => placemark(`<Point><coordinates>${tuples([place])}</coordinates></Point>`);
  const line = placemark(kmlLine(lap));

  test('clamped to the ground gives a flat lap of the right length', () => {
    const { file, lengthMetres } = importTrack(
      kml(placemark(kmlLine(lap.map((place, at) => ({ ...place, height: at === 9 ? 650 : 0 }))))),
    );
    expect(lengthMetres / LAP_METRES).toBeCloseTo(1, 2);
    expect(Math.max(...file.points.map(({ position }) => position[1]))).toBe(0);
  });

  test.each(
    Object.entries({
      'folders and pins': kml(`<Folder>${pin(lap[3])}<Folder>${line}</Folder></Folder>`),
      'spaces after its commas': kml(line.replaceAll(',', ', ')),
      'a polygon with a hole': kml(
        placemark(
          `<MultiGeometry><Polygon>${ring('outer', lap)}${ring('inner', lap.slice(9))}</Polygon></MultiGeometry>`,
        ),
      ),
      'a track in parts': kml(
        placemark(`<gx:MultiTrack>${track(lap.slice(0, 9))}${track(lap.slice(9))}</gx:MultiTrack>`),
      ),
      'the lap as a track and as a line': kml(placemark(track(lap)) + line),
      'a line for each step': kml(
        each(lap.slice(1), (place, at) => placemark(kmlLine([lap[at], place]), `${at} km/h`)),
      ),
      'only pins': kml(each(lap, pin)),
      'no document around its placemark': line,
    }),
  )('with %s gives the lap', (_, content) => expectLap(content));

  test("gives each placemark's line, with its name or else the file's", () => {
    const pits = placemark(kmlLine(lap.slice(4, 9)), '<![CDATA[Pits]]> &amp; paddock');
    expect(namesIn(kml(line + pits))).toEqual(['Côte', 'Pits & paddock']);
  });

  test.each([
    [kml('<NetworkLink><Link><href>map.kml</href></Link></NetworkLink>'), /network link/],
    [kml(line.replace(`${lap[4].lon},`, 'east,')), /^line 3: "east,.*not a position/],
    [kml(line).slice(0, 900), /not valid XML/],
  ])('refusal %# names its cause', (content, message) => {
    expect(refusal(content)).toMatch(message);
  });
});

describe('TCX', () => {
  const pulse = '<HeartRateBpm><Value>120</Value></HeartRateBpm>';
  const position = ({ lat, lon }) =>
    `<LatitudeDegrees>${lat}</LatitudeDegrees><LongitudeDegrees>${lon}</LongitudeDegrees>`;
  const track = (places) =>
    `<Track><Trackpoint>${pulse}</Trackpoint>${each(places, (place) => `<Trackpoint><Position>${position(place)}</Position><AltitudeMeters>${place.height}</AltitudeMeters>${pulse}</Trackpoint>`)}</Track>`;
  const tcx = (body) =>
    `   <?xml version="1.0"?><TrainingCenterDatabase>${body}</TrainingCenterDatabase>`;
  const activity = (...laps) =>
    tcx(
      `<Activities><Activity>${each(laps, (places) => `<Lap>${track(places)}</Lap>`)}<Creator><Name>Watch</Name></Creator></Activity></Activities>`,
    );

  test("joins an activity's laps, and passes over points with no position", () => {
    const content = activity(lap.slice(0, 9), lap.slice(9));
    expectLap(content);
    expect(namesIn(content)).toEqual([undefined]);
    expect(importTrack(content).lengthMetres / LAP_METRES).toBeCloseTo(1, 2);
  });

  test("takes a course's name and track, and not its signposts", () => {
    const signpost = `<CoursePoint><Name>Left</Name><Position>${position(lap[5])}</Position></CoursePoint>`;
    const content = tcx(
      `<Courses><Course><Name>Ring</Name>${track(lap)}${signpost}</Course></Courses>`,
    );
    expectLap(content);
    expect(namesIn(content)).toEqual(['Ring']);
  });

  test('from indoors is refused', () => {
    expect(refusal(activity([]))).toMatch(/no positions/);
  });
});

test('GPX loses the points that it logged without a fix', () => {
  const early = '<trkpt lat="0" lon="0"/><trkpt lat="-29" lon="-50"><fix>none</fix></trkpt>';
  const points = each(
    lap,
    ({ lat, lon, height }) => `<trkpt lat="${lat}" lon="${lon}"><ele>${height}</ele></trkpt>`,
  );
  expectLap(`<gpx><trk><trkseg>${early}${points}</trkseg></trk></gpx>`);
});
