import { GPS, type NMEA } from 'gps';
import { InputError, lineAt } from '../../../text/index.ts';
import { plural } from '../source.ts';
import { addFix, type Fix, type Log, NO_POSITIONS } from './fixes.ts';

/** A sentence with a position, from any talker, wherever it stands among prefixes and binary. */
const SENTENCE = /\$(?!P)([A-Z]{2})(GGA|GNS|RMC|GLL),[\w .,+-]{0,200}(\*[\dA-Fa-f]{2})?/g;
/** A kind of sentence with heights is preferred to one that has up to this many times its fixes. */
const PREFERENCE = 1.1;
/** Once this many sentences have failed, and they outnumber the rest, the file is not worth more. */
const MAX_DAMAGED = 50_000;

/** The fixes from one kind of sentence. */
interface Series {
  readonly fixes: Fix[];
  talker?: string;
  milliseconds?: number | undefined;
}

function parse(sentence: string, hasChecksum: boolean): NMEA | undefined {
  try {
    // The parser wants a checksum, which the standard once let a talker leave out.
    const parsed = GPS.Parse(hasChecksum ? sentence : `${sentence}*00`);
    return parsed && (parsed.valid || !hasChecksum) ? parsed : undefined;
  } catch {
    // It throws for a sentence with fields missing.
    return undefined;
  }
}

function isVoid(sentence: NMEA): boolean {
  if (sentence.type === 'GGA') return sentence.quality === null;
  if (sentence.type === 'GNS') return /^N*$/.test(sentence.mode);
  return 'status' in sentence && (sentence.status === 'void' || sentence.faa === 'not valid');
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
  for (const { 0: found, 1: talker, 2: kind, 3: checksum, index } of text.matchAll(SENTENCE)) {
    const series = kinds[kind];
    const sentence = parse(found, checksum !== undefined);
    if (!sentence || !('lat' in sentence)) {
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
