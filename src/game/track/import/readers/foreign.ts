// Files that drivers and map makers have, but that we cannot read. Each refusal says what to export.
import { InputError } from '../../../../base/text/index.ts';

export const FORMATS = 'CSV, VBO, NMEA, GPX, KML, TCX, FIT, GeoJSON or OSM';

const SPREADSHEET = 'this is a spreadsheet or a document; save the sheet of points as CSV';
const SHAPEFILE = 'this is a shapefile or a GeoPackage; export the layer as GeoJSON or KML';

/** By the bytes that a file starts with, each taken as a character. */
const BY_START: readonly (readonly [start: string, at: number, message: string])[] = [
  ['<hCNF', 0, "this is an AiM logger's own file; export it from RaceStudio as CSV"],
  ['@\0\0\0\0\0\0\0', 0, "this is a MoTeC logger's own file; export it from i2 as CSV"],
  ['\xd0\xcf\x11\xe0', 0, SPREADSHEET],
  ["\0\0'\n", 0, SHAPEFILE],
  ['GPKG', 68, SHAPEFILE],
  ['ftyp', 4, 'this is a video; extract its GPS data as GPX or CSV'],
];

/** By the name of a file in a zip archive. */
const BY_ENTRY: readonly (readonly [RegExp, string])[] = [
  [/^(\[Content_Types\]\.xml|mimetype|Index\/Document\.iwa)$/, SPREADSHEET],
  [/(^|\/)channel_\d+_\d+/, "this is RaceChrono's own archive; export the session as CSV or VBO"],
  [/\.shp$/i, SHAPEFILE],
];

export function refuseForeignFile(bytes: Uint8Array): void {
  for (const [start, at, message] of BY_START) {
    const found = String.fromCharCode(...bytes.subarray(at, at + start.length));
    if (found === start) throw new InputError(message);
  }
}

export function refuseForeignArchive(names: readonly string[]): void {
  for (const [pattern, message] of BY_ENTRY) {
    if (names.some((name) => pattern.test(name))) throw new InputError(message);
  }
}
