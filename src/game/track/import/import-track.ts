import { clamp } from '../../../base/math/index.ts';
import { InputError, idFrom } from '../../../base/text/index.ts';
import { TRACK_FORMAT, TRACK_VERSION, type TrackFile, validateTrack } from '../format.ts';
import { MIN_RECORDED_POINTS } from './clean.ts';
import { type Lap, type Line, lapOf } from './lap.ts';
import { layRoad, type Road } from './lay-road.ts';
import {
  chooseLayout,
  type LayoutChoice,
  LayoutError,
  type ListedLayout,
  plainName,
} from './layout.ts';
import { reversed } from './path.ts';
import { type ReadOptions, readSource } from './readers/read-source.ts';
import { checkIsFullSize, checkKeepsShape } from './scale-model.ts';

/** Laps are chosen so that a race is about this long. */
const RACE_METRES = 5000;
const MAX_ID_CHARACTERS = 64;

export interface ImportOptions extends ReadOptions, LayoutChoice {
  /** One width for the whole lap, in place of the file's own. */
  readonly widthMetres?: number | undefined;
  readonly reverse?: boolean | undefined;
  readonly name?: string | undefined;
  /** The name if neither `name` nor the file gives one. */
  readonly fallbackName?: string | undefined;
  /** Any text, which is reduced to what an id may hold. The default is the name. */
  readonly id?: string | undefined;
  readonly theme?: string | undefined;
}

export interface ImportedTrack {
  readonly file: TrackFile;
  readonly lengthMetres: number;
  /** The length of one lap of the source, or of its stage, at the chosen scale. */
  readonly sourceLengthMetres: number;
  /** The length of the road that had to be added to the source. */
  readonly addedMetres: number;
  /** Every layout in the file, with the main circuit first. It is empty if there is only one. */
  readonly layouts: readonly ListedLayout[];
  /** A sentence for each thing that was assumed or changed. */
  readonly changes: readonly string[];
}

const idOf = (text: string): string => idFrom(text).slice(0, MAX_ID_CHARACTERS);

function roadAlong(
  line: Line,
  isDegrees: boolean,
  { scale, reverse, widthMetres, kind }: ImportOptions,
  notes: string[],
): { lap: Lap; road: Road } {
  const layAt = (factor: number, said: string[]): { lap: Lap; road: Road } => {
    const given = lapOf(line, isDegrees, factor, said, kind);
    const lap = reverse ? { ...given, ...reversed(given) } : given;
    return { lap, road: layRoad(lap, widthMetres) };
  };
  if (scale !== undefined) return layAt(scale, notes);
  if (!isDegrees) checkIsFullSize(line);
  const laid = layAt(1, notes);
  const isDrawing = !isDegrees && line.points.length >= MIN_RECORDED_POINTS;
  checkKeepsShape(laid.road, isDrawing, (factor) => layAt(factor, []).road);
  return laid;
}

/** Takes the first of the names that has any text, and reduces any text to what an id may hold. */
export function nameAndId(
  names: readonly (string | undefined)[],
  id: string | undefined,
  kind: string,
): Pick<TrackFile, 'id' | 'name'> {
  const name = names.map((each) => plainName(each ?? '')).find(Boolean) ?? `Imported ${kind}`;
  return { id: idOf(id ?? '') || idOf(name) || `imported-${kind}`, name };
}

function fileOf(road: Road, sourceName: string | undefined, options: ImportOptions): TrackFile {
  const { kind = 'circuit' } = road.layout;
  const { id, name } = nameAndId(
    [options.name, sourceName, options.fallbackName],
    options.id,
    kind,
  );
  const file: TrackFile = {
    format: TRACK_FORMAT,
    version: TRACK_VERSION,
    id,
    name,
    ...(options.theme === undefined ? {} : { theme: options.theme }),
    laps: kind === 'stage' ? 1 : clamp(Math.round(RACE_METRES / road.lengthMetres), 1, 5),
    ...road.layout,
  };
  validateTrack(file);
  return file;
}

/** Turns a map, a lap timer's log or a centre line into a track that karts can race on. */
export function importTrack(
  content: Uint8Array | string,
  options: ImportOptions = {},
): ImportedTrack {
  const source = readSource(content, options);
  const notes = [...source.notes];
  const { chosen, layouts } = chooseLayout(source, options, notes);
  try {
    const { lap, road } = roadAlong(chosen.trace(notes), source.isDegrees, options, notes);
    return {
      file: fileOf(road, chosen.name, options),
      lengthMetres: road.lengthMetres,
      sourceLengthMetres: lap.metres,
      addedMetres: lap.addedMetres,
      layouts,
      changes: [...notes, ...road.notes],
    };
  } catch (error) {
    if (!(error instanceof InputError) || layouts.length === 0) throw error;
    throw new LayoutError(error.message, layouts);
  }
}
