import { blankFence, decodeText, InputError } from '../../../../base/text/index.ts';
import { readOsmXml } from '../map/osm-xml.ts';
import { readMapJson } from '../map/read-json.ts';
import { IMPORT_LIMITS, quoted, type Source } from '../source.ts';
import { type Entry, entriesOf, type UnpackBudget } from './archive.ts';
import { readCsv } from './csv/csv.ts';
import { isFit, readFit } from './fit.ts';
import { withoutUnmeasured } from './fixes.ts';
import { FORMATS, refuseForeignFile } from './foreign.ts';
import { readGpx } from './gpx.ts';
import { readKml } from './kml.ts';
import { readNmea } from './nmea.ts';
import { readTcx } from './tcx.ts';
import { readVbo } from './vbo.ts';
import { rootName } from './xml.ts';

const SNIFFED_CHARACTERS = 100_000;
/** A zip may hold a gzipped file, as Strava's export does. */
const MAX_ARCHIVE_DEPTH = 2;
/** Twenty-five for each point, which covers rows of other sensors and indented XML. */
const MAX_LINES = 5_000_000;
const LINE_FEED = 10;
const XML = /^<([?!]|[\w:.-]+(\s*\/?>|\s+[\w:.-]+\s*=))/;
const NMEA = /\$((G[A-Z]|BD)(GSV|GSA|VTG|TXT)|[A-Z]{2}(GGA|GNS|RMC|GLL)),/;
const NMEA_LINE = new RegExp(`^${NMEA.source}`, 'm');
const VBO_SECTION = /^ *\[column names\]|^ *\[header\]\s*\n(.*\n){0,20}? *latitude\s*$/im;
/** Those of ASCII alone, since text in the wrong encoding has the others. */
const CONTROL_CHARACTERS = /[^\P{Cc}\0\s\x80-\x9f]/gu;

export interface ReadOptions {
  /** Multiplies every distance. */
  readonly scale?: number | undefined;
  /** Names for a CSV file's columns, in place of its header. */
  readonly columns?: readonly string[] | undefined;
}

/** Looks only at the start, so that a large file of another kind is not decoded in vain. */
function checkIsText(content: Uint8Array | string): void {
  const head = decodeText(content.slice(0, SNIFFED_CHARACTERS));
  // Some loggers pad their rows with zero bytes, so those mark binary only in the first line.
  const isBinary =
    /^.*\0/.test(head) || (head.match(CONTROL_CHARACTERS)?.length ?? 0) > head.length / 50;
  // A receiver may send binary messages between its sentences.
  if (isBinary && !NMEA.test(head)) {
    throw new InputError(`this is not a text file; export it as ${FORMATS}`);
  }
}

function checkLineCount(content: Uint8Array | string): void {
  const nextBreak = (from: number): number =>
    typeof content === 'string' ? content.indexOf('\n', from) : content.indexOf(LINE_FEED, from);
  for (let [at, lines] = [nextBreak(0), 1]; at !== -1; at = nextBreak(at + 1)) {
    if (lines++ > MAX_LINES) {
      throw new InputError(`the file has over ${MAX_LINES} lines; keep one lap of it`);
    }
  }
}

function readXml(text: string): Source {
  switch (rootName(text)) {
    case 'gpx':
      return withoutUnmeasured(readGpx(text));
    case 'kml':
    case 'document':
    case 'folder':
    case 'placemark':
      return withoutUnmeasured(readKml(text));
    case 'trainingcenterdatabase':
      return withoutUnmeasured(readTcx(text));
    case 'osm':
      return readOsmXml(text);
    default:
      throw new InputError(
        `this XML is in no format that holds a circuit; export it as ${FORMATS}`,
      );
  }
}

function readText(content: Uint8Array | string, options: ReadOptions): Source {
  checkIsText(content);
  checkLineCount(content);
  const text = blankFence(decodeText(content));
  const head = text.trimStart().slice(0, SNIFFED_CHARACTERS);
  if (head === '') throw new InputError(`the file is empty; give a lap in ${FORMATS}`);
  if (XML.test(head)) return readXml(text);
  // gpsd starts its NMEA logs with lines of JSON.
  if (NMEA_LINE.test(head)) return withoutUnmeasured(readNmea(text));
  const isJson = /^\[\s*[[{]/.test(head) || /^(\/\/.*\n\s*){0,50}(\{|\/\*)/.test(head);
  if (isJson) return readMapJson(text);
  if (VBO_SECTION.test(head)) return withoutUnmeasured(readVbo(text));
  if (NMEA.test(head)) return withoutUnmeasured(readNmea(text));
  const isScaled = (options.scale ?? 1) >= 50;
  return withoutUnmeasured(readCsv(text.replaceAll('\0', ''), options.columns, isScaled));
}

/** The first entry that holds a line. If none does, the likeliest one's refusal stands. */
function readEntries(entries: readonly Entry[], read: (bytes: Uint8Array) => Source): Source {
  let refusal: InputError | undefined;
  for (const { name, unpack } of entries) {
    try {
      const source = read(unpack());
      if (!source.lines.some(({ points }) => points.length > 1)) continue;
      if (entries.length === 1) return source;
      return { ...source, notes: [`Took ${quoted(name)} from the archive.`, ...source.notes] };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      refusal ??= name ? new InputError(`in ${quoted(name)}, ${error.describe()}`) : error;
    }
  }
  throw refusal ?? new InputError(`the archive holds no line; give a lap in ${FORMATS}`);
}

function readBytes(
  bytes: Uint8Array,
  options: ReadOptions,
  budget: UnpackBudget,
  depth: number,
): Source {
  if (isFit(bytes)) return withoutUnmeasured(readFit(bytes));
  refuseForeignFile(bytes);
  const entries = entriesOf(bytes, budget);
  if (!entries) return readText(bytes, options);
  if (depth === MAX_ARCHIVE_DEPTH) {
    throw new InputError('archives are nested too deep; unpack them, and give the file inside');
  }
  return readEntries(entries, (inner) => readBytes(inner, options, budget, depth + 1));
}

/** Finds a file's format from its content, and reads its lines. */
export function readSource(content: Uint8Array | string, options: ReadOptions): Source {
  if (content.length > IMPORT_LIMITS.bytes) {
    throw new InputError(`the file is over ${IMPORT_LIMITS.bytes / 1e6} MB; keep one lap of it`);
  }
  return typeof content === 'string'
    ? readText(content, options)
    : readBytes(content, options, { bytes: IMPORT_LIMITS.bytes }, 0);
}
