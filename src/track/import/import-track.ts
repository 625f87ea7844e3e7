import { clamp } from '../../math/index.ts';
import { idFrom } from '../../text/index.ts';
import { TRACK_FORMAT, TRACK_VERSION, type TrackFile, validateTrack } from '../format.ts';
import { lapOf } from './lap.ts';
import { layRoad } from './lay-road.ts';
import { joinPieces } from './pieces.ts';
import { type ReadOptions, readSource } from './readers/read-source.ts';

/** Laps are chosen so that a race is about this long. */
const RACE_METRES = 5000;
const MAX_NAME_CHARACTERS = 80;
const MAX_ID_CHARACTERS = 64;

export interface ImportOptions extends ReadOptions {
  /** One width for the whole lap, in place of the file's own. */
  readonly widthMetres?: number | undefined;
  readonly reverse?: boolean | undefined;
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

const idOf = (text: string): string => idFrom(text).slice(0, MAX_ID_CHARACTERS);

/** Turns a CSV, GeoJSON or GPX centre line into a track that karts can race on. */
export function importTrack(
  content: Uint8Array | string,
  options: ImportOptions = {},
): ImportedTrack {
  const { isDegrees, lines, notes: read } = readSource(content, options);
  const source = isDegrees ? joinPieces(lines, options.line) : { ...lines[0], notes: [] };
  const notes = [...read, ...source.notes];
  const { nodes, metres } = lapOf({ ...source, isDegrees }, options.scale ?? 1, notes);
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
