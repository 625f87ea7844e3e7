import { describe, expect, test } from 'vitest';
import { OVAL, oval, trackFile } from '../../../test/support/scenes.ts';
import { addScaled, dot, scale, vector } from '../../base/math/index.ts';
import {
  createFrame,
  createLocation,
  createRaycast,
  frameAt,
  locate,
  stationAt,
} from '../world/index.ts';
import { buildTrack, formatTrack, parseTrack } from './index.ts';

const circle = (radius, point = {}) =>
  Array.from({ length: 12 }, (_, index) => {
    const angle = (index / 12) * 2 * Math.PI;
    return { position: [radius * (1 - Math.cos(angle)), 0, radius * Math.sin(angle)], ...point };
  });

function refusal(read) {
  try {
    read();
  } catch (error) {
    return error.describe();
  }
  return 'accepted';
}

describe('geometry', () => {
  test('twelve points on a circle give that circle', () => {
    const track = buildTrack(trackFile(circle(100)));
    expect(track.course.lengthMetres).toBeCloseTo(200 * Math.PI, 0);
    for (const { position } of track.course.routes[0].stations)
      expect(Math.hypot(position.x - 100, position.z)).toBeCloseTo(100, 1);
  });

  test('a positive roll lifts the left edge', () => {
    const { start } = buildTrack(trackFile(circle(100, { rollDegrees: 30 }))).world;
    expect(start.left.y).toBeCloseTo(0.5, 6);
  });

  test.each([0, -120, 200])(
    'triangles follow a rolled road bent by %i degrees, and points locate on it',
    (bendDegrees) => {
      const points = circle(100, { bendDegrees }).map((point, index) => ({
        ...point,
        rollDegrees: (index % 4) * 15,
      }));
      const track = buildTrack(trackFile(points));
      const [main] = track.course.routes;
      const raycast = createRaycast(track);
      for (let metres = 0.3; metres < track.course.lengthMetres; metres += 7.7) {
        const leftMetres = 8 * Math.sin(metres);
        const { position, up } = frameAt(createFrame(), main, metres, leftMetres);
        const above = addScaled(vector(), position, up, 1);
        expect(Math.abs(raycast(above, scale(vector(), up, -1), 3) - 1)).toBeLessThan(0.03);
        const location = locate(createLocation(0, stationAt(main, metres + 20).index), main, above);
        expect(location.metres).toBeCloseTo(metres, 1);
        expect(location.leftMetres).toBeCloseTo(leftMetres, 1);
        expect(location.heightMetres).toBeCloseTo(1, 1);
      }
    },
  );

  test('a vertical loop keeps its up pointing at its middle', () => {
    const points = Array.from({ length: 12 }, (_, index) => {
      const angle = (index / 12) * 2 * Math.PI;
      return {
        position: [0, 40 * (1 - Math.cos(angle)), 40 * Math.sin(angle)],
        rollDegrees: Math.cos(angle) < 0 ? 180 : 0,
      };
    });
    for (const { position, up } of buildTrack(trackFile(points)).course.routes[0].stations) {
      expect(dot(up, vector(0, 40 - position.y, -position.z)) / 40).toBeCloseTo(1, 2);
    }
  });

  test('a gap has no ground, and an open edge no wall, across the start line too', () => {
    const features = [
      { kind: 'gap', fromMetres: 100, toMetres: 110 },
      { kind: 'edge', fromMetres: 1000, toMetres: 40, side: 'left', edge: 'open' },
    ];
    const raycast = createRaycast(oval({ features }));
    expect([95, 105].map((z) => raycast(vector(0, 1, z), vector(0, -1, 0), 5))).toEqual([1, 5]);
    const walls = [
      [-20, 1],
      [20, 1],
      [20, -1],
      [60, 1],
    ].map(([z, x]) => raycast(vector(0, 1, z), vector(x, 0, 0), 20));
    expect(walls.map(Math.round)).toEqual([20, 20, 12, 12]);
  });
});

describe('track files', () => {
  const clean = formatTrack(trackFile(OVAL));

  test.each([
    ['a byte order mark and CRLF', Buffer.from(`\uFEFF${clean.replaceAll('\n', '\r\n')}`)],
    ['UTF-16', Buffer.from(`\uFEFF${clean}`, 'utf16le')],
    ['big-endian UTF-16 with no mark', Buffer.from(clean, 'utf16le').swap16()],
    [
      'comments and a trailing comma',
      Buffer.from(`// mine\n${clean.replace(/\]\n\}/, '], /* end */\n}')}`),
    ],
  ])('%s change nothing', (_, bytes) => {
    expect(parseTrack(bytes)).toEqual(parseTrack(clean));
  });

  test('a repeated closing point changes nothing', () => {
    expect(buildTrack(trackFile([...OVAL, OVAL[0]])).course.lengthMetres).toBe(
      oval().course.lengthMetres,
    );
  });

  test.each([
    [clean.replace('"name"', '"nmae"'), /^line 5: .*unknown key "nmae"/],
    [
      clean.replace('[0, 0, 170]', '[0, "up", 170]'),
      /^line 9: points\[2\].position\[1\] is "up": give a number/,
    ],
    [clean.replace('"version": 1', '"version": "1"'), /^line 3: version is "1": use 1$/],
    [clean.replace('"Test",', '"Test", "laps": 0,'), /^line 5: laps is 0: give at least 1$/],
    [
      clean.replace('"Test",', '"Test", "features": [{ "kind": "Pad" }],'),
      /^line 5: features\[0\].kind: use "pad" or "ramp"/,
    ],
    [clean.replace('100] },', '100] }'), /^line 9: not valid JSON \(comma expected\)/],
    [clean.replace('"id": "test",', ''), /^line 1: id is missing/],
    [clean.replace('"id": "test",', '"id": "a", "id": "b",'), /^line 4: "id" is given twice/],
    [clean.replace('"version": 1', '"version": 2'), /^line 3: version 2 is newer/],
    ['{"type": "Feature"}', /not a track file.*track import/],
    ['x,y\n0,0\n', /not a track file.*track import/],
    ['', /empty/],
    [`{"a":${'['.repeat(100_000)}`, /nested more than 64/],
    [' '.repeat(8_000_001), /8 MB/],
  ])('fault %# is refused with its line and cause', (text, message) => {
    expect(refusal(() => parseTrack(text))).toMatch(message);
  });

  test.each([
    [trackFile(circle(10)), /lap is 63 m/],
    [trackFile(circle(40_000)), /over 100 km/],
    [trackFile([OVAL[0], ...OVAL]), /points\[0\] is in the same place/],
    [
      trackFile(OVAL, { features: [{ kind: 'pad', atMetres: 5000 }] }),
      /features\[0\].atMetres is 5000, but that road ends at 10\d\d m/,
    ],
    [
      trackFile(OVAL, { areas: [{ fromMetres: 0, toMetres: 9, outline: [[0, 0, 0]] }] }),
      /encloses no ground/,
    ],
  ])('impossible track %# is refused with its cause', (file, message) => {
    expect(refusal(() => buildTrack(file))).toMatch(message);
  });
});
