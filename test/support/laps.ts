// One lap, and writers that lay it out as lap timers, watches and maps do.
import { expect } from 'vitest';
import { InputError } from '../../src/base/text/index.ts';
import { importTrack } from '../../src/game/track/import/index.ts';
import { readSource } from '../../src/game/track/import/readers/read-source.ts';

export interface Place {
  lat: number;
  lon: number;
  height: number;
}

/** Of the circle that `lap` goes round. */
export const LAP_METRES = 400 * Math.PI;

/**
 * Anticlockwise, and south-west of 0,0 so that a lost sign shows. At 30° a degree is 110,852 m of
 * latitude and 96,486 m of longitude.
 */
export const lap: readonly Place[] = Array.from({ length: 48 }, (_, index) => {
  const turn = (Math.PI * index) / 24;
  return {
    lat: -30 + (200 * Math.sin(turn)) / 110_852,
    lon: -51.2 + (200 * Math.cos(turn)) / 96_486,
    height: Math.round(650 + 5 * Math.sin(turn)),
  };
});

export function refusal(content: Uint8Array | string, options = {}): string {
  try {
    importTrack(content, options);
  } catch (error) {
    if (error instanceof InputError) return error.describe();
    throw error;
  }
  return 'accepted';
}

export function heightsIn(content: Uint8Array | string): (number | undefined)[] {
  return readSource(content, {}).lines[0].points.map((point) => point.elevationMetres);
}

/** Expects one line, within half a metre of these places, and with their heights or with none. */
export function expectLap(content: Uint8Array | string, { places = lap, hasHeights = true } = {}) {
  const { isDegrees, lines } = readSource(content, {});
  expect(isDegrees).toBe(true);
  expect(lines.map(({ points }) => points)).toMatchObject([
    places.map(({ lat, lon, height }) => ({
      north: expect.closeTo(lat, 5),
      east: expect.closeTo(lon, 5),
      elevationMetres: hasHeights ? expect.closeTo(height, 1) : undefined,
    })),
  ]);
}

/** A table with a row for each place. */
export function table(head: string, rowOf: (place: Place, index: number) => unknown): string {
  return `${head}\n${lap.map(rowOf).join('\n')}\n`;
}

/** Degrees and minutes run together, and then the hemisphere, as NMEA has them. */
export function packedAngles({ lat, lon }: Place): string {
  const packed = (degrees: number, digits: number): string =>
    (Math.trunc(degrees) * 100 + (degrees % 1) * 60).toFixed(5).padStart(digits + 6, '0');
  return `${packed(-lat, 4)},S,${packed(-lon, 5)},W`;
}

export function sentence(body: string): string {
  const sum = [...body].reduce((sofar, letter) => sofar ^ letter.charCodeAt(0), 0);
  return `$${body}*${sum.toString(16).padStart(2, '0').toUpperCase()}\r\n`;
}

export const semicircles = (degrees: number): number => Math.round((degrees / 180) * 0x8000_0000);

export const tuples = (places: readonly Place[]): string =>
  places.map(({ lon, lat, height }) => `${lon},${lat},${height}`).join(' ');

export const kmlLine = (places: readonly Place[]): string =>
  `<LineString><tessellate>1</tessellate><coordinates>\n${tuples(places)}\n</coordinates></LineString>`;

export const placemark = (geometry: string, name = 'Untitled Path'): string =>
  `<Placemark><name>${name}</name><styleUrl>#a</styleUrl>${geometry}</Placemark>`;

export const kml = (body: string): string =>
  `<?xml version="1.0"?>\n<kml><Document><name>Côte.kmz</name>${body}</Document></kml>`;
