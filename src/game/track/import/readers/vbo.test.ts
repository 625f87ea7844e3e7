import { expect, test } from 'vitest';
import { expectLap, LAP_METRES, refusal, table } from '../../../../../test/support/laps.ts';
import { importTrack } from '../index.ts';

const head = (names) =>
  `File created on 01/01/2026 @ 12:00\n\n[laptiming]\nStart +3072.1 -1800.0 +3072.2 -1800.0\n\n[column names]\n${names}\n\n[data]`;
const minutes = ({ lat, lon }) => [(lat * 60).toFixed(5), `+0${(-lon * 60).toFixed(5)}`];
const row = (place, at) =>
  `137 1200${10 + at}.00 ${minutes(place).join(' ')} +00${place.height}.00 0.1`;
const NAMES = 'sats time lat long height latacc';
const vbo = table(head(NAMES), row);

test('VBO gives a lap of the right length that turns the right way', () => {
  const { file, lengthMetres } = importTrack(vbo);
  expect(lengthMetres / LAP_METRES).toBeCloseTo(1, 2);
  // From the east, an anticlockwise lap heads north, which is -Z.
  const [first, second] = file.points.map(({ position }) => position);
  expect(first[0]).toBeGreaterThan(190);
  expect(second[2]).toBeLessThan(first[2]);
});

test.each(
  Object.entries({
    'its usual columns': vbo,
    'columns in another order': table(head('height lng lat'), (place) =>
      [...minutes(place), place.height].reverse().join(' '),
    ),
    'only the long names': table(
      '[header]\nsatellites\ntime\nlatitude\nlongitude\nheight\nforce\n\n[data]',
      row,
    ),
    'rows before the fix': table(
      `${head(NAMES)}\n000 1 +0.0 +0.0 0 0\n128 2 +100.0 +200.0 0 0`,
      row,
    ),
    'a second [data] line, and a last row cut short': `${table(`${head(NAMES)}\n[data]`, row)}137 1 -1800.0 +30`,
    'degrees for minutes': table(
      head('lat long height'),
      ({ lat, lon, height }) => `${lat} ${lon} ${height}`,
    ),
  }),
)('VBO with %s gives the lap', (_, content) => expectLap(content));

test('VBO without positions is refused', () => {
  expect(refusal(`${head('time velocity')}\n1 2`)).toMatch(/no lat and long/);
  expect(refusal(head(NAMES))).toMatch(/no positions/);
});
