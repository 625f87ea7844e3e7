import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { refusal } from '../../../../../test/support/laps.ts';
import { IMPORT_LIMITS, importTrack } from '../index.ts';

const angles = Array.from({ length: 24 }, (_, index) => (Math.PI * index) / 12);
const rows = angles.map((t) => [
  (1000 + 120 * Math.cos(t)).toFixed(2),
  (70 * Math.sin(t)).toFixed(2),
  '8.5',
  '9.25',
]);
const HEADER = ['x_m', 'y_m', 'w_tr_right_m', 'w_tr_left_m'];
const join = (table, delimiter = ',') => table.map((row) => row.join(delimiter)).join('\n');
const eachCell = (change) => [HEADER, ...rows.map((row) => row.map(change))];
const clean = join([HEADER, ...rows]);
const commas = eachCell((cell) => cell.replace('.', ','));
const inQuotes = (table) => table.map((row) => row.map((cell) => `"${cell}"`));
const layoutOf = (content, options) => importTrack(content, { name: 'Test', ...options }).file;

describe('CSV', () => {
  test.each(
    Object.entries({
      'a # header': `# ${clean}`,
      'no header': join(rows),
      'a title': `Ring, 2024, 3\n\n${clean}`,
      'a title and no header': `My "best" ring\n${join(rows)}`,
      tabs: join([HEADER, ...rows], '\t'),
      spaces: `# ${join([HEADER, ...rows], '  ')}`,
      'semicolons and decimal commas': join(commas, ';'),
      'decimal commas and no header': join(commas.slice(1), ';'),
      'quoted decimal commas': join(inQuotes(commas)),
      'grouped thousands': join(
        eachCell((cell) => cell.replace(/^1(\d{3})/, '1,$1')),
        ';',
      ),
      'a byte order mark and CRLF': Buffer.from(`\uFEFF${clean.replaceAll('\n', '\r\n')}`),
      'UTF-16': Buffer.from(`\uFEFF${clean}`, 'utf16le'),
      'a code fence': ['```csv', clean, '```'].join('\n'),
      'blank rows': clean.replaceAll('\n', '\n,,,\n\n'),
      'another order and case': join(
        [HEADER, ...rows].map((row) => row.toReversed()),
      ).toUpperCase(),
      'extra columns': join([
        ['n', ...HEADER, 'note'],
        ...rows.map((row, n) => [n, ...row, '"a,\nb"']),
      ]),
      'a count and no header': join(rows.map((row, index) => [index, ...row])),
      'a repeated closing point': `${clean}\n${rows[0]}`,
    }),
  )('with %s gives the same track', (_, content) => {
    expect(layoutOf(content)).toEqual(layoutOf(clean));
  });

  test.each([
    [clean.replace(rows[4][1], 'abc'), /^line 6: y \(column 2\) is "abc"/],
    [clean.replace(rows[4][0], ''), /^line 6: x \(column 1\) is empty/],
    [clean.replace(rows[4][0], '#DIV/0!'), /^line 6: x \(column 1\) is "#DIV/],
    [clean.replace('8.5', '-8.5'), /^line 2: .*cannot be negative/],
    [clean.replace(rows[4][0], '"5'), /^line 6: a quote is opened/],
    [join(commas), /^line 2: .*decimal commas/],
    ['x;y\n0;0\n1,200;0\n600;300', /^line 3: .*decimals or thousands/],
    ['45.001,7.001\n45.003,7.001\n45.003,7.004', /either column could be the latitude/],
    ['x,y\n0,0\n9,0\n9,9', /needs 150 m.*--scale/],
    ['x,y\n0,0\n1e30,0\n9,9', /over 80 km/],
    ['x,y\n0,0\n500,0', /2 distinct points/],
    [join([...rows, ...rows].map((_, at) => rows[(at * 11) % 24])), /order that they are driven/],
    ['1,'.repeat(60_000), /^line 1: this row has over/],
    ['Dear diary', /no rows of numbers/],
    ['', /empty/],
  ])('refusal %# names its cause', (content, message) => {
    expect(refusal(content)).toMatch(message);
  });

  test('units in the header are converted', () => {
    const feet = importTrack(clean.replace('x_m,y_m', 'X (ft),Y (ft)')).sourceLengthMetres;
    expect(feet / importTrack(clean).sourceLengthMetres).toBeCloseTo(0.3048, 3);
  });

  test('a lap in x and z has y as its height', () => {
    const upright = join([['x', 'y', 'z'], ...rows.map(([x, y]) => [x, 0, -y])]);
    expect(layoutOf(upright)).toEqual(layoutOf(join(rows.map((row) => row.slice(0, 2)))));
  });

  test('files past the limits are refused', () => {
    expect(refusal('1,2\n'.repeat(IMPORT_LIMITS.points + 9))).toMatch(/over 200000 points/);
    expect(refusal('\n'.repeat(5_000_001))).toMatch(/over 5000000 lines/);
    expect(refusal(new Uint8Array(IMPORT_LIMITS.bytes + 1))).toMatch(/over 150 MB/);
  });
});

describe('map files', () => {
  // At 60° north a degree is 111,412 m of latitude and 55,800 m of longitude.
  const circle = (longitude) =>
    angles.map((t) => [
      longitude + (200 * Math.cos(t)) / 55_800,
      60 + (200 * Math.sin(t)) / 111_412,
      30 + 5 * Math.sin(t),
    ]);
  const ring = circle(10);
  const line = (coordinates) => ({ type: 'LineString', coordinates });
  const feature = (geometry, name) => ({ type: 'Feature', properties: { name }, geometry });
  const collection = (...features) => JSON.stringify({ type: 'FeatureCollection', features });
  const tags = (tag, points) =>
    points
      .map(([lon, lat, ele]) => `<${tag} lon='${lon}' lat="${lat}"><ele>${ele}</ele></${tag}>\n`)
      .join('');
  const segment = (points) => `<trkseg>${tags('trkpt', points)}</trkseg>`;
  const gpx = (body) => `\n<?xml version="1.0"?>\n<gpx>${body}</gpx>`;
  const pitLane = line(ring.slice(0, 4).map(([lon, lat]) => [lon - 0.0003, lat]));
  const withPitLane = collection(
    feature({ type: 'Point', coordinates: ring[3] }),
    feature(pitLane),
    feature(null),
    feature(line(ring), 'Côte Ring'),
  );

  test.each(
    Object.entries({
      'a polygon': JSON.stringify({ type: 'Polygon', coordinates: [[...ring, ring[0]]] }),
      'pieces in any order': JSON.stringify({
        type: 'MultiLineString',
        coordinates: [ring.slice(0, 12), ring.slice(17), ring.slice(11, 18).reverse()],
      }),
      'a collection with a pit lane': withPitLane,
      'GPX segments': gpx(`<trk>${segment(ring.slice(0, 9))}${segment(ring.slice(9))}</trk>`),
      'a GPX route': gpx(`<rte>${tags('rtept', ring)}</rte>`),
      'GPX with prefixes': gpx(`<trk>${segment(ring)}</trk>`).replace(/<(\/?)(?=\w)/g, '<$1g:'),
      'CSV in degrees': join([['Longitude', 'Latitude', 'Altitude (m)'], ...ring]),
    }),
  )('%s gives the same track as a line', (_, content) => {
    expect(layoutOf(content)).toEqual(layoutOf(JSON.stringify(line(ring))));
  });

  test.each([10, 180])('scale and heights are true at longitude %d', (longitude) => {
    const wrapped = circle(longitude).map(([lon, ...rest]) => [
      lon > 180 ? lon - 360 : lon,
      ...rest,
    ]);
    const { file, lengthMetres } = importTrack(JSON.stringify(line(wrapped)));
    expect(lengthMetres / (400 * Math.PI)).toBeCloseTo(1, 2);
    expect(Math.max(...file.points.map(({ position }) => position[1]))).toBeCloseTo(10, 0);
  });

  test('the circuit gives its name, and another line can be picked', () => {
    expect(importTrack(withPitLane).file).toMatchObject({ id: 'cote-ring', name: 'Côte Ring' });
    const two = collection(feature(line(ring), 'First'), feature(line(circle(11)), 'Second'));
    expect(importTrack(two, { line: 2 }).file.name).toBe('Second');
    expect(refusal(two, { line: 3 })).toMatch(/has 2 lines/);
  });

  test.each([
    ['{"type": "LineString",\n"coordinates": [[1, 2],\n[1, "x"]]}', /^line 3: a position/],
    ['{"type": "LineString", "coordinates": [\n[45, 139]]}', /^line 2: .*not on the globe/],
    ['{"type": "Point", "coordinates": [1, 2]}', /holds no line/],
    ['{"hello": 1}', /not GeoJSON/],
    ['<gpx>\n<trk>\n</gpx>', /^line 3: not valid XML/],
    ['<gpx><rte>\n<rtept lat="1"/></rte></gpx>', /^line 2: .*lon is missing/],
    ['<svg/>', /XML is in no format.*export it as/],
    [`<gpx>${'<a>'.repeat(100_000)}`, /nested/],
    ['<gpx><trk>', /not valid XML/],
    ['<gpx><trk/>', /not valid XML/],
  ])('refusal %# names its cause', (content, message) => {
    expect(refusal(content)).toMatch(message);
  });

  test('a damaged file gives a track or a refusal, never a crash', () => {
    const files = fc.constantFrom(clean, withPitLane, gpx(`<rte>${tags('rtept', ring)}</rte>`));
    const damaged = fc.property(files, fc.nat(), fc.nat(30), fc.string(), (file, at, cut, text) => {
      const start = at % file.length;
      expect(refusal(file.slice(0, start) + text + file.slice(start + cut))).not.toMatch(
        /NaN|undefined/,
      );
    });
    fc.assert(damaged, { seed: 1, numRuns: 60 });
  });
});
