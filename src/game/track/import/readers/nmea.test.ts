import { expect, test } from 'vitest';
import {
  expectLap,
  LAP_METRES,
  lap,
  packedAngles,
  refusal,
  sentence,
} from '../../../../../test/support/laps.ts';
import { importTrack } from '../index.ts';
import { readSource } from './read-source.ts';

const gga = (place, at, talker = 'GP', quality = 1) =>
  sentence(
    `${talker}GGA,1200${10 + at}.00,${packedAngles(place)},${quality},08,0.9,${place.height},M,4.1,M,,`,
  );
const rmc = (place, at, status = 'A') =>
  sentence(`GNRMC,1200${10 + at},${status},${packedAngles(place)},48.6,,010126,,,A`);
const gll = (place, at) => sentence(`GPGLL,${packedAngles(place)},1200${10 + at}.00,A`);
const log = (write) => lap.map((place, at) => write(place, at)).join('');
const elsewhere = { lat: -10, lon: -20, height: 0 };

test('RMC alone gives a lap of the right length', () => {
  expectLap(log(rmc), { hasHeights: false });
  expect(importTrack(log(rmc)).lengthMetres / LAP_METRES).toBeCloseTo(1, 2);
});

test.each(
  Object.entries({
    'several sentences for each instant': log(
      (...at) => rmc(...at) + gga(...at) + gll(...at) + sentence('GPGSV,1,1,00'),
    ),
    'two constellations': log(
      (place, at) => gga(place, at) + gga({ ...place, lat: place.lat + 1e-4 }, at, 'GL'),
    ),
    'a talker that changes': log((place, at) => gga(place, at, at < 9 ? 'BD' : 'GN')),
    'void fixes':
      sentence('GPGGA,,,,,,0,00,,,,,,,') +
      gga(elsewhere, 0, 'GP', 0) +
      rmc(elsewhere, 0, 'V') +
      log(gga),
    "a converter's fixes, which are all void": log((place, at) => gga(place, at, 'GP', 0)),
    'no checksums': log(gga).replace(/\*../g, ''),
    'a field too few': log((...at) => sentence(gga(...at).slice(1, -6))),
    "a logger's prefixes": log((...at) => `NMEA,1767225600,${gga(...at).trim()},17\n`),
    'a reply to a command first': `<OK\r\n${log(gga)}`,
    'a line of JSON first': `{"class":"VERSION"}\n${log(gga)}`,
    'binary between sentences': Buffer.from(
      log((...at) => `\xb5b\x01\x07\0\x90$\xff${gga(...at)}`),
      'latin1',
    ),
    'a last sentence cut short': log(gga) + gga(lap[5], 50).slice(0, 36),
  }),
)('NMEA with %s gives the lap', (_, content) => expectLap(content));

test('a sentence that fails its checksum is left out and reported', () => {
  const content = log((place, at) => gga(place, at).replace(',S,', at === 7 ? ',N,' : ',S,'));
  expectLap(content, { places: lap.toSpliced(7, 1) });
  expect(readSource(content, {}).notes).toEqual(['Left out 1 damaged sentence.']);
});

test('frequent RMC keeps its detail, and takes heights from rare GGA', () => {
  const content = log((place, at) => (at % 4 === 0 ? gga(place, at) : '') + rmc(place, at));
  expectLap(content, {
    places: lap.map((place, at) => ({ ...place, height: lap[at - (at % 4)].height })),
  });
});

test('a log with no fix, or with no sound sentence, is refused', () => {
  expect(refusal(sentence('GPRMC,120000,V,,,,,,,010126,,,N'))).toMatch(/no positions/);
  expect(refusal(log(gga).replaceAll(',S,', ',N,'))).toMatch(/checksums/);
});
