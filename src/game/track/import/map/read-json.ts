import { InputError, parseJson } from '../../../../base/text/index.ts';
import { TRACK_FORMAT } from '../../format.ts';
import { checkPointMarks, type Source } from '../source.ts';
import { readGeoJson } from './geojson.ts';
import type { Members } from './json-values.ts';
import { readOverpassJson } from './overpass-json.ts';

/** Overpass writes the most points that a file may hold in half of this. */
const MAX_CHARACTERS = 50_000_000;

/** Reads GeoJSON, or the JSON of Overpass. */
export function readMapJson(text: string): Source {
  if (text.length > MAX_CHARACTERS) {
    throw new InputError(
      `the JSON is over ${MAX_CHARACTERS / 1e6} MB; export only the circuit, or a log as GPX or CSV`,
    );
  }
  checkPointMarks(text, text.includes('"elements"') ? /"lat"/g : /\[\s*"?-?\d/g);
  const document = parseJson(text);
  const { format, elements } = Object(document.value) as Members;
  if (format === TRACK_FORMAT) {
    throw new InputError('this is already a track file; `whirlkart track check` tests it');
  }
  return Array.isArray(elements) ? readOverpassJson(document) : readGeoJson(document);
}
