import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { strToU8, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import {
  expectLap,
  kml,
  kmlLine,
  LAP_METRES,
  lap,
  placemark,
  refusal,
  semicircles,
} from '../../../../../test/support/laps.ts';
import { InputError } from '../../../../base/text/index.ts';
import { IMPORT_LIMITS, importTrack } from '../index.ts';
import { readSource } from './read-source.ts';

const [STRING, UINT16, SINT32, UINT32] = [7, 0x84, 0x85, 0x86];
const little = (value, bytes) =>
  Array.from({ length: bytes }, (_, at) => (value >> (8 * at)) & 255);
const big = (value, bytes) => little(value, bytes).reverse();
/** Each field is its number, its size and its type. */
const define = (slot, message, fields, order = little) => [
  0x40 | slot,
  0,
  Number(order === big),
  ...order(message, 2),
  fields.length,
  ...fields.flat(),
];
const steps = (height) => (height + 500) * 5;
const record = ({ lat, lon, height }, order = little, heightBytes = 2) => [
  ...order(semicircles(lat), 4),
  ...order(semicircles(lon), 4),
  ...order(steps(height), heightBytes),
];
const fit = (body, stated = body.length) =>
  Uint8Array.from([12, 32, 0, 0, ...little(stated, 4), ...strToU8('.FIT'), ...body, 0, 0]);
const FIELDS = [
  [0, 4, SINT32],
  [1, 4, SINT32],
  [2, 2, UINT16],
];
const records = (places) => [
  ...define(0, 20, FIELDS),
  ...places.flatMap((place) => [0, ...record(place)]),
];
const activity = fit(records(lap));
const noPosition = [
  ...define(0, 20, FIELDS),
  0,
  ...little(0x7fffffff, 4),
  ...little(0x7fffffff, 4),
  255,
  255,
];
const drawn = strToU8(kml(placemark(kmlLine(lap))));

describe('FIT', () => {
  test('gives a lap of the right length', () => {
    expect(importTrack(activity).lengthMetres / LAP_METRES).toBeCloseTo(1, 2);
  });

  test.each(
    Object.entries({
      'records before the fix': fit([...noPosition, ...records(lap)]),
      'big-endian fields': fit([
        ...define(9, 20, FIELDS, big),
        ...lap.flatMap((place) => [9, ...record(place, big)]),
      ]),
      'compressed timestamps': fit([
        ...define(0, 20, [[253, 4, UINT32]]),
        0,
        ...little(1e9, 4),
        ...define(2, 20, FIELDS),
        ...lap.flatMap((place, at) => [0xc0 | (at % 32), ...record(place)]),
      ]),
      'developer fields': fit([
        ...define(0x20, 20, FIELDS),
        1,
        0,
        3,
        0,
        ...lap.flatMap((place) => [0, ...record(place), 7, 7, 7]),
      ]),
      'a blank enhanced height': fit([
        ...define(0, 20, [...FIELDS, [78, 4, UINT32]]),
        ...lap.flatMap((place) => [0, ...record(place), ...little(-1, 4)]),
      ]),
      "a camera's faster positions": fit([
        ...records(lap.slice(0, 5)),
        ...define(1, 160, [
          [1, 4, SINT32],
          [2, 4, SINT32],
          [3, 4, UINT32],
        ]),
        ...lap.flatMap((place) => [1, ...record(place, little, 4)]),
      ]),
      'a second file chained to it': Buffer.concat([activity, fit(noPosition)]),
      'erased memory after it': fit([...records(lap), 255, 255, 255, 255], 9999),
      'a size that was never filled in': fit(records(lap), 0),
    }),
  )('with %s gives the lap', (_, content) => expectLap(content));

  test('that is cut short gives what it holds, and says so', () => {
    expectLap(activity.subarray(0, -5), { places: lap.slice(0, -1) });
    expect(readSource(activity.subarray(0, -5), {}).notes.join()).toMatch(/cut short/);
  });

  test('gives the name of a course', () => {
    const course = [
      ...define(1, 31, [[5, 8, STRING]]),
      1,
      ...strToU8('Côte\0\0\0'),
      ...records(lap),
    ];
    expect(readSource(fit(course), {}).lines[0].name).toBe('Côte');
  });

  test('from indoors is refused', () => {
    expect(refusal(fit(noPosition))).toMatch(/no positions/);
  });
});

describe('archives', () => {
  const link = strToU8(kml('<NetworkLink><Link><href>files/lap.kml</href></Link></NetworkLink>'));
  const kmz = zipSync({
    'images/a.png': new Uint8Array(9000),
    '__MACOSX/._lap.kml': link,
    'lap.kml': drawn,
  });

  test.each(
    Object.entries({
      'KMZ with pictures': kmz,
      'KMZ that links to a file within': zipSync({ 'doc.kml': link, 'files/lap.kml': drawn }),
      'gzipped FIT': gzipSync(activity),
      'a zip of gzipped KML': zipSync({ 'activities/1.kml.gz': gzipSync(drawn) }),
      'a zip with a longer text in it': zipSync({
        'notes.txt': strToU8('Wet. '.repeat(900)),
        'a.fit': activity,
      }),
    }),
  )('%s gives the lap', (_, content) => expectLap(content));

  const stating = (bytes) => Buffer.from([...gzipSync(drawn).subarray(0, -4), ...little(bytes, 4)]);

  test.each([
    [stating(IMPORT_LIMITS.bytes + 1), /unpacks to over 150 MB/],
    [stating(100), /damaged/],
    [kmz.subarray(0, 200), /damaged/],
    [gzipSync(gzipSync(gzipSync(drawn))), /nested too deep/],
    [zipSync({ 'a.png': drawn }), /holds no line/],
    [zipSync({ 'doc.kml': drawn.subarray(0, 900) }), /^in "doc.kml", line 3: not valid XML/],
    [zipSync({ '[Content_Types].xml': drawn }), /spreadsheet.*as CSV/],
    [zipSync({ 'session.json': drawn, channel_1_100_0_1_1: drawn }), /RaceChrono.*CSV or VBO/],
    [strToU8('<hCNF\0\0'), /AiM.*as CSV/],
    [Uint8Array.from([64, ...new Uint8Array(99)]), /MoTeC.*as CSV/],
    [Uint8Array.from([1, 2, 3, 0, 0, 0, 4, 5]), /not a text file; export it as/],
  ])('refusal %# names its cause', (content, message) => {
    expect(refusal(content)).toMatch(message);
  });

  test('a damaged file gives points on the globe or a refusal, never a crash', () => {
    const files = fc.constantFrom(activity, kmz, gzipSync(activity));
    const changes = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 4 });
    const damaged = fc.property(files, changes, fc.nat(20), (file, bytes, cut) => {
      const copy = Uint8Array.from(file.subarray(0, file.length - (cut > 10 ? 0 : cut)));
      for (const [at, byte] of bytes) copy[at % copy.length] = byte;
      try {
        const points = readSource(copy, {}).lines.flatMap((line) => line.points);
        return points.every(({ east, north }) => Math.abs(north) <= 90 && Math.abs(east) <= 360);
      } catch (error) {
        return error instanceof InputError;
      }
    });
    fc.assert(damaged, { seed: 1, numRuns: 600 });
  });
});
