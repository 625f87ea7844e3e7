import { clamp } from '../../math/index.ts';
import { blankFence, decodeText, InputError, idFrom } from '../../text/index.ts';
import { TRACK_FORMAT, TRACK_VERSION, type TrackFile, validateTrack } from '../format.ts';
import { readCsv } from './csv.ts';
import { readGeoJson } from './geojson.ts';
import { readGpx } from './gpx.ts';
import { lapOf } from './lap.ts';
import { layRoad } from './lay-road.ts';
import { IMPORT_LIMITS, type Source } from './source.ts';

/** Laps are chosen so that a race is about this long. */
const RACE_METRES = 5000;
const MAX_NAME_CHARACTERS = 80;
const MAX_ID_CHARACTERS = 64;

export interface ImportOptions {
  /** Multiplies every distance. */
  readonly scale?: number | undefined;
  /** One width for the whole lap, in place of the file's own. */
  readonly widthMetres?: number | undefined;
  readonly reverse?: boolean | undefined;
  /** Names for a CSV file's columns, in place of its header. */
  readonly columns?: readonly string[] | undefined;
  /** Which of a map file's lines to take, counted from 1. */
  readonly line?: number | undefined;
  readonly name?: string | undefined;
  /** The name if neither `name` nor the file gives one. */
  readonly fallbackName?: string | undefined;
  /** Any text, which is reduced to what an id may hold. Without it, the name is. */
  readonly id?: string | undefined;
  readonly theme?: string | undefined;
}

export interface ImportedTrack {
  readonly file: TrackFile;
  readonly lengthMetres: number;
  /** Of one lap of the source, at the chosen scale. */
  readonly sourceLengthMetres: number;
  /** A sentence for each thing that was assumed or changed. */
  readonly changes: readonly string[];
}

function readSource(content: Uint8Array | string, options: ImportOptions): Source {
  if (content.length > IMPORT_LIMITS.bytes) {
    throw new InputError(`the file is over ${IMPORT_LIMITS.bytes / 1e6} MB; keep one lap of it`);
  }
  const text = blankFence(decodeText(content));
  const start = text.trimStart();
  if (start === '')
    throw new InputError('the file is empty; give a CSV, GeoJSON or GPX centre line');
  if (start.slice(0, 1000).includes('\0')) {
    throw new InputError('this is not a text file; export it as CSV, GeoJSON or GPX');
  }
  if (start.startsWith('<')) return readGpx(text, options.line);
  const isJson = /^\[\s*[[{]/.test(start) || /^(\/\/.*\n\s*){0,50}(\{|\/\*)/.test(start);
  if (isJson) return readGeoJson(text, options.line);
  return readCsv(text, options.columns, (options.scale ?? 1) >= 50);
}

const idOf = (text: string): string => idFrom(text).slice(0, MAX_ID_CHARACTERS);

/** Turns a CSV, GeoJSON or GPX centre line into a track that karts can race on. */
export function importTrack(
  content: Uint8Array | string,
  options: ImportOptions = {},
): ImportedTrack {
  const source = readSource(content, options);
  const notes = [...source.notes];
  const { nodes, metres } = lapOf(source, options.scale ?? 1, notes);
  const driven = options.reverse ? [nodes[0], ...nodes.slice(1).reverse()] : nodes;
  const road = layRoad({ nodes: driven, metres }, options.widthMetres);
  const names = [options.name, source.name, options.fallbackName].map((name) =>
    name
      ?.replace(/[\s\p{Cc}]+/gu, ' ')
      .trim()
      .slice(0, MAX_NAME_CHARACTERS),
  );
  const name = names.find(Boolean) ?? 'Imported circuit';
  const file: TrackFile = {
    format: TRACK_FORMAT,
    version: TRACK_VERSION,
    id: idOf(options.id ?? '') || idOf(name) || 'imported-circuit',
    name,
    ...(options.theme === undefined ? {} : { theme: options.theme }),
    laps: clamp(Math.round(RACE_METRES / road.lengthMetres), 1, 5),
    ...road.layout,
  };
  validateTrack(file);
  return {
    file,
    lengthMetres: road.lengthMetres,
    sourceLengthMetres: metres,
    changes: [...notes, ...road.notes],
  };
}
