import { GPS } from 'gps';
import { InputError, lineAt } from '../../../../base/text/index.ts';
import { plural } from '../source.ts';
import { addFix, type Fix, type Log, NO_POSITIONS } from './fixes.ts';

/** A sentence with a position, from any talker, wherever it stands among prefixes and binary. */
const SENTENCE = /\$((?!P)([A-Z]{2})(GGA|GNS|RMC|GLL),[\w .,+-]{0,200})(?:\*([\dA-Fa-f]{2}))?/g;
/** The fields that each kind has always had, and the fewest in one that is not cut short. */
const FIELDS = {
  GGA: { read: 12, least: 10 },
  GNS: { read: 12, least: 10 },
  RMC: { read: 11, least: 7 },
  GLL: { read: 6, least: 4 },
};
/** A kind of sentence with heights is preferred to one that has up to this many times its fixes. */
const PREFERENCE = 1.1;
/** Once this many sentences have failed, and they far outnumber the rest, reading stops. */
const MAX_DAMAGED = 50_000;

type Kind = keyof typeof FIELDS;
type Sentence = ReturnType<(typeof GPS.parsers)[Kind]>;

/** The fixes from one kind of sentence. */
interface Series {
  readonly fixes: Fix[];
  talker?: string;
  milliseconds?: number | undefined;
}

function isIntact(body: string, checksum: string): boolean {
  let sum = 0;
  for (let at = 0; at < body.length; at++) sum ^= body.charCodeAt(at);
  return sum === Number.parseInt(checksum, 16);
}

/** The parser insists on a count of fields, which real receivers miss by one or two either way. */
function parse(kind: Kind, body: string, checksum: string | undefined): Sentence | undefined {
  const fields = body.split(',');
  // A talker may leave the checksum out. The longitude must then have its letter, or be blank.
  const isWhole = checksum
    ? isIntact(body, checksum)
    : fields.length > FIELDS[kind].least && /,[EW]\b|,,,/.test(body);
  if (!isWhole) return undefined;
  while (fields.length <= FIELDS[kind].read) fields.push('');
  // The last place is the checksum's.
  fields.splice(FIELDS[kind].read + 1, fields.length, '');
  try {
    return GPS.parsers[kind](body, fields);
  } catch {
    // It throws for a status or a unit that the standard does not have.
    return undefined;
  }
}

function isVoid(sentence: Sentence): boolean {
  if ('quality' in sentence) return sentence.quality === null;
  return 'mode' in sentence ? /^N*$/.test(sentence.mode) : sentence.status === 'void';
}

/** A receiver tells each instant in several kinds of sentence, so the fullest kind is taken. */
export function readNmea(text: string): Log {
  const kinds: Record<string, Series> = {
    GGA: { fixes: [] },
    GNS: { fixes: [] },
    RMC: { fixes: [] },
    GLL: { fixes: [] },
  };
  const count = { whole: 0, damaged: 0 };
  let elevationMetres: number | undefined;
  for (const { 1: body, 2: talker, 3: kind, 4: checksum, index } of text.matchAll(SENTENCE)) {
    const series = kinds[kind];
    const sentence = parse(kind as Kind, body, checksum);
    if (!sentence) {
      if (++count.damaged > Math.max(MAX_DAMAGED, 2 * count.whole)) break;
      continue;
    }
    count.whole++;
    const { lat: north, lon: east } = sentence;
    if (north === null || east === null || Number.isNaN(north + east)) continue;
    const milliseconds = sentence.time?.getTime();
    // Each constellation may give a position of its own for one instant.
    if (milliseconds === series.milliseconds && talker !== series.talker) continue;
    [series.talker, series.milliseconds] = [talker, milliseconds];
    if ('alt' in sentence) {
      elevationMetres = Number.isFinite(sentence.alt) ? Number(sentence.alt) : undefined;
    }
    const fix = { east, north, elevationMetres, isVoid: isVoid(sentence) };
    addFix(series.fixes, fix, () => lineAt(text, index));
  }
  const points = Object.values(kinds)
    .map(({ fixes }) => fixes)
    .reduce((best, fixes) => (fixes.length > best.length * PREFERENCE ? fixes : best));
  if (count.damaged > 2 * count.whole) {
    throw new InputError(
      "most of the file's NMEA sentences are cut short or fail their checksums; export it again",
    );
  }
  if (points.length === 0) throw new InputError(NO_POSITIONS);
  const notes = count.damaged > 0 ? [`Left out ${plural(count.damaged, 'damaged sentence')}.`] : [];
  return { isDegrees: true, lines: [{ points }], notes };
}
