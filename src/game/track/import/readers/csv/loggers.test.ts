// @module-tag slow
import { describe, expect, test } from 'vitest';
import {
  expectLap,
  heightsIn,
  LAP_METRES,
  lap,
  packedAngles,
  refusal,
  semicircles,
  table,
} from '../../../../../../test/support/laps.ts';
import { IMPORT_LIMITS, importTrack } from '../../index.ts';
import { withoutUnmeasured } from '../fixes.ts';
import { readSource } from '../read-source.ts';

const quote = (cells) => cells.map((cell) => `"${cell}"`).join();
const shake = (index) => [Math.sin(index * 2.4), Math.cos(index * 2.9), 1 + Math.sin(index) / 20];
const plain = ({ lat, lon, height }) => [lat, lon, height];
const timed = (place, index) => [index, ...plain(place)];
const mercator = ({ lat, lon }) => [lon * 111_319, (lat + 30) * 128_540 - 3_503_550];
const sexagesimal = (degrees) => {
  const seconds = Math.round(-degrees * 3_600_000) / 1000;
  return `${Math.trunc(seconds / 3600)}°${Math.trunc(seconds / 60) % 60}'${(seconds % 60).toFixed(3)}"`;
};

const raceChrono = table(
  [
    'This file is created using a lap timer v9.1',
    'Format,3',
    'Created,04/08/2026,13:14\n',
    'timestamp,speed,altitude,fix_type,latitude,longitude,satellites,speed,x_acc,y_acc,z_acc',
    'unix time,m/s,m,,deg,deg,sats,m/s,G,G,G',
    ',calc,100: gps,100: gps,100: gps,100: gps,100: gps,100: gps,101: acc,101: acc,101: acc',
  ].join('\n'),
  ({ lat, lon, height }, index) => [index, 25, height, 1, lat, lon, 9, 25, ...shake(index)],
);

describe("a logger's CSV", () => {
  test('with rows of units and sources gives a lap of the right length', () => {
    expect(importTrack(raceChrono).lengthMetres / LAP_METRES).toBeCloseTo(1, 2);
  });

  test.each(
    Object.entries({
      'RaceChrono v3': raceChrono,
      'RaceChrono v2': table(
        'Lap #,Latitude (deg) *gps,Longitude (deg) *gps,Altitude (m) *gps,X-position (m),Y-position (m)',
        (place) => ['N/A', ...plain(place), 0, 0],
      ),
      'a first receiver that had no fix': table(
        'latitude,longitude,altitude,latitude,longitude,altitude',
        (place) => ['', '', '', ...plain(place)],
      ),
      TrackAddict: table(
        '# End Point: 45.5, -73.9  @ -1.00 deg\n"Time","Latitude","Longitude","Altitude (m)","Altitude (ft)"',
        (place, at) => `${timed(place, at)},1\n${timed(place, at)},1\n# Lap 1: 00:01:02.3`,
      ),
      "Harry's LapTimer": table(
        'LapTimer\nLATITUDE,LONGITUDE,HEIGHT_M,GPSFIX[NOFIX/2D/3D/UNKNOWN]\n12.1,13.4,0,0\n12.2,13.5,0,0',
        (place) => [...plain(place), 3],
      ),
      'AiM, with feet and numbered channels': table(
        [
          '"Beacon Markers","61.2","122.9","184.0"\n',
          ...[0, 1].map(() => quote(['Time', 'GPS_Latitude', 'GPS_Longitude', 'GPS_Altitude'])),
          '"sec","deg","deg","ft"\n"","1","2","3"\n',
        ].join('\n'),
        ({ lat, lon, height }, index) => quote([index, lat, lon, height / 0.3048]),
      ),
      GoPro: table(
        'cts,GPS (Lat.) [deg],GPS (Long.) [deg],GPS (Alt.) [m],fix\n0,42.1,-129.2,9,0\n0,42.2,-129.3,9,',
        (place, index) => [...timed(place, index), index % 18 === 0 ? 3 : ''],
      ),
      RaceCapture: table(
        '"Interval"|"ms"|0|0|1,"Latitude"|"Degrees"|-180.0|180.0|10,"Longitude"|"Degrees"|-180.0|180.0|10,"Altitude"|"ft"|0.0|4000.0|10',
        ({ lat, lon, height }, index) => [index, lat, lon, height / 0.3048],
      ),
      'a long preamble of numbers': table(
        `${'Lap 1 61.2 s\nSplit,20.1,41.1\n'.repeat(150)}lat,lon,alt`,
        plain,
      ),
      'a small table before it': table('Trap,Lat,Lon\nStart,-30,-51\n\nt,lat,lon,alt', timed),
      'blank rows before the first fix': table(`t,lat,lon,alt${'\n0,,,'.repeat(1200)}`, timed),
      'words and zeros before the first fix': table(
        't,lat,lon,alt\n0,***,***,*\n1,0,0,0\n2,999,999,0',
        timed,
      ),
      'too few satellites at first': table(
        'lat,lon,alt,sats\n-29.9,-51,3,0\n-29.8,-51,3,2',
        (place) => [...plain(place), '1.2E1'],
      ),
      'a count of satellites that is never filled in': table('lat,lon,alt,sats', (place) => [
        ...plain(place),
        0,
      ]),
      'a count of satellites that is filled in now and then': table(
        'lat,lon,alt,sats',
        (place, at) => [...plain(place), (at % 47) % 4 === 0 ? 8 : 0],
      ),
      'a drop-out that is marked': table(
        'lat,lon,alt,valid',
        (place, at) => `${plain(place)},A${at === 9 ? '\n-31,-52,0,V\n-32,-53,0,V' : ''}`,
      ),
      'names of its own': table(
        'Home Latitude,Home Longitude,Car Latitude,Car Longitude,GPS1_Alt',
        (place) => [-29, -50, ...plain(place)],
      ),
      'x and y in degrees, after zeros': table('y,x,z\n0,0,0', plain),
      'channels at their own rates': table(
        't,lat,lon,alt,rpm',
        ({ lat, lon, height }) => `0,,,,900\n0,,,${height},\n0,${lat},${lon},,`,
      ),
      'a last row cut short': `${table('t,lat,lon,alt', timed)}48,-30.00`,
      'a footer': `${table('t,lat,lon,alt', timed)}Best lap,1:01.2\nEnd`,
      'hemispheres after, and zero bytes as padding': table(
        'LATITUDE N/S,LONGITUDE E/W,HEIGHT',
        ({ lat, lon, height }) => `${-lat}S,0${-lon}W,${height}\0\0`,
      ),
      'hemispheres before': table(
        'lat,lon,alt',
        ({ lat, lon, height }) => `S ${-lat},W${-lon},${height}`,
      ),
      'hemispheres in columns': table(
        'LATITUDE,N/S,LONGITUDE,E/W,HEIGHT',
        ({ lat, lon, height }) => `${-lat},S,${lon},W,${height} M`,
      ),
      'minutes and seconds': table(
        'lat,lon,alt',
        ({ lat, lon, height }) => `${sexagesimal(lat)}S,${sexagesimal(lon)}W,${height}`,
      ),
      "NMEA's angles": table('lat,lat_dir,lon,lon_dir,alt', (place) => [
        packedAngles(place),
        place.height,
      ]),
      radians: table('lat,lon,alt\nrad,rad,m', ({ lat, lon, height }) => [
        (lat * Math.PI) / 180,
        (lon * Math.PI) / 180,
        height,
      ]),
      semicircles: table('position_lat,position_long,enhanced_altitude', ({ lat, lon, height }) => [
        semicircles(lat),
        semicircles(lon),
        height,
      ]),
      "a map's X, Y and Z": table('X,Y,Z,lat,lon', (place) => [
        ...mercator(place),
        place.height,
        place.lat,
        place.lon,
      ]),
      'an accelerometer and an altitude': table(
        'X,Y,Z,Latitude,Longitude,Altitude',
        (place, at) => [...shake(at), ...plain(place)],
      ),
      'forces called lat and long': table(
        'Lat,Long,GPS Latitude,GPS Longitude,GPS Alt',
        (place, at) => [...shake(at).slice(1), ...plain(place)],
      ),
    }),
  )('as from %s gives the lap', (_, content) => expectLap(content));

  test.each(
    Object.entries({
      'Mercator X and Y': table('X,Y,lat,lon', (place) => [
        ...mercator(place),
        place.lat,
        place.lon,
      ]),
      "an accelerometer's X, Y and Z": table('Latitude,Longitude,X,Y,Z', ({ lat, lon }, at) => [
        lat,
        lon,
        ...shake(at),
      ]),
      'hemispheres and no header': table('', ({ lat, lon }) => `${-lon}W,${-lat}S`),
      'hemispheres and decimal commas': table('lat;lon', ({ lat, lon }) =>
        `${-lat}S;${-lon}W`.replaceAll('.', ','),
      ),
    }),
  )('with %s gives the lap, and no heights', (_, content) =>
    expectLap(content, { hasHeights: false }),
  );

  test('takes x and y if the latitude and longitude never move', () => {
    const content = table('x,y,lat,lon', (place) => [...mercator(place), 0, 0]);
    expect(readSource(content, {}).isDegrees).toBe(false);
  });

  test.each([
    [table('t,X,Y,Z', (_, at) => [at, ...shake(at)]), /motion sensor/],
    [table('t,x,y,z', (_, at) => [at, ...shake(at).map((g) => g * 9.81)]), /motion sensor/],
    [table('t,x,y,z\ns,deg/s,deg/s,deg/s', timed), /motion sensor/],
    [table('Time,Accel X,Accel Y,Accel Z', (_, at) => [at, ...shake(at)]), /motion sensor/],
    [table('t,lat', ({ lat }, at) => [at, lat]), /^line 1: .*only one of latitude/],
    ['t,lat,lon\n1,0,0\n2,0,0', /no positions/],
    ['t,lat,lon\n1,,\n2,,', /no positions/],
    [table('lat,lon', ({ lat, lon }) => `${-lon}W,${-lat}S`), /^line 2: .*check the order/],
    [
      table('t,lat,lon,alt', timed).replace(`${lap[30].lat},${lap[30].lon}`, '3O.1,5'),
      /^line 32: lat/,
    ],
    ['WKT,name\n"LINESTRING (1 2, 3 4)",Ring', /KML or GeoJSON/],
  ])('refusal %# names its cause', (content, message) => {
    expect(refusal(content)).toMatch(message);
  });
});

describe('heights', () => {
  const withHeights = (heightOf) =>
    table('lat,lon,ele', ({ lat, lon }, at) => [lat, lon, heightOf(at)]);

  test('of zero before the fix make no hill', () => {
    const { file, changes } = importTrack(withHeights((at) => (at < 6 ? 0 : 650)));
    expect(Math.max(...file.points.map(({ position }) => position[1]))).toBe(0);
    expect(changes).toContain('Filled in 6 heights that the logger had not measured.');
  });

  test('that a receiver holds until its fix are blank', () => {
    const heights = heightsIn(withHeights((at) => (at < 6 ? -17 : 650)));
    expect(heights).toEqual(lap.map((_, at) => (at < 6 ? undefined : 650)));
  });

  test.each([0, -500, -9999, 65_535])('of %d in a drop-out are blank', (unknown) => {
    const isLost = (at) => at < 3 || (at > 20 && at < 25);
    expect(heightsIn(withHeights((at) => (isLost(at) ? unknown : 25)))).toEqual(
      lap.map((_, at) => (isLost(at) ? undefined : 25)),
    );
  });

  test.each(
    Object.entries({
      'at sea level': (at) => [0, 0, 1, 2, 0, -1][at % 6],
      'that ramp up from zero': (at) => Math.max(0, 40 - 3 * Math.abs(at - 24)),
      'that step up to a bridge': (at) => (at > 20 && at < 25 ? 8 : 0),
    }),
  )('%s are kept', (_, heightOf) => {
    expect(heightsIn(withHeights(heightOf))).toEqual(lap.map((_, at) => heightOf(at)));
  });
});

test('the limit counts positions, and not the rows between them', () => {
  const places = Array.from({ length: IMPORT_LIMITS.points }, (_, at) => `45.${at + 1e6},7`);
  const content = `lat,lon,rpm\n0,0\n${places.join('\n,,900\n')}\n`;
  expect(readSource(content, {}).lines[0].points).toHaveLength(IMPORT_LIMITS.points);
  const points = places.map((_, at) => ({ east: 7, north: 45 + at / 1e6 }));
  const log = { isDegrees: true, lines: [{ points }, { points: points.slice(0, 1) }], notes: [] };
  expect(() => withoutUnmeasured(log)).toThrow(/over 200000 points/);
});
