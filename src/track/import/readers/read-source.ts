import { blankFence, decodeText, InputError } from '../../../text/index.ts';
import { readOsmXml } from '../map/osm-xml.ts';
import { readMapJson } from '../map/read-json.ts';
import { IMPORT_LIMITS, type Source } from '../source.ts';
import { readCsv } from './csv.ts';
import { readGpx } from './gpx.ts';

export interface ReadOptions {
  /** Multiplies every distance. */
  readonly scale?: number | undefined;
  /** Names for a CSV file's columns, in place of its header. */
  readonly columns?: readonly string[] | undefined;
}

export function readSource(content: Uint8Array | string, options: ReadOptions): Source {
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
  if (/<osm\b/.test(start.slice(0, 1000))) return readOsmXml(text);
  if (start.startsWith('<')) return readGpx(text);
  const isJson = /^\[\s*[[{]/.test(start) || /^(\/\/.*\n\s*){0,50}(\{|\/\*)/.test(start);
  if (isJson) return readMapJson(text);
  return readCsv(text, options.columns, (options.scale ?? 1) >= 50);
}
