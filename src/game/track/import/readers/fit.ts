import FitParser, { type ParsedFit } from 'fit-file-parser';
import { InputError } from '../../../../base/text/index.ts';
import { addFix, type Fix, type Log, NO_POSITIONS } from './fixes.ts';

/** The parser keeps every message, and this is 150 bytes for each point that a file may hold. */
const MAX_BYTES = 30_000_000;
/** The header starts with its own size. */
const HEADER = { sizes: [12, 14], dataSizeAt: 4, signatureAt: 8, signature: '.FIT' };
const DAMAGED = 'this FIT file is damaged; export it again';

interface Position {
  readonly position_lat?: number;
  readonly position_long?: number;
  readonly enhanced_altitude?: number;
  readonly altitude?: number;
}

export function isFit(bytes: Uint8Array): boolean {
  const { sizes, signatureAt, signature } = HEADER;
  const found = bytes.subarray(signatureAt, signatureAt + signature.length);
  return sizes.includes(bytes[0]) && String.fromCharCode(...found) === signature;
}

/**
 * Parses the messages before `end`, or gives the offset at which they stop making sense. The parser
 * refuses a log that a flat battery cut short, so it is given a copy whose header ends it there.
 */
function parseUpTo(bytes: Uint8Array, end: number): ParsedFit | number {
  const { buffer } = new Uint8Array(bytes.subarray(0, end));
  let parsed: ParsedFit | undefined;
  try {
    new DataView(buffer).setUint32(HEADER.dataSizeAt, end - bytes[0], true);
    new FitParser().parse(buffer, (_, file) => {
      parsed = file;
    });
  } catch (error) {
    return Number(Object(error).byteOffset ?? 0);
  }
  return parsed ?? 0;
}

function fixesIn(messages: readonly Position[] | undefined): Fix[] {
  const fixes: Fix[] = [];
  for (const message of messages ?? []) {
    const { position_lat: north = Number.NaN, position_long: east = Number.NaN } = message;
    // A damaged definition can make a field anything, such as a list or a text.
    if (!Number.isFinite(north) || !Number.isFinite(east)) continue;
    if (Math.abs(north) > 90 || Math.abs(east) > 180) continue;
    const elevationMetres = [message.enhanced_altitude, message.altitude].find(Number.isFinite);
    addFix(fixes, { east, north, elevationMetres }, () => 1);
  }
  return fixes;
}

/** Garmin's FIT, as an activity or a course. */
export function readFit(bytes: Uint8Array): Log {
  if (bytes.length > MAX_BYTES) {
    throw new InputError(`the FIT file is over ${MAX_BYTES / 1e6} MB; keep one lap of it`);
  }
  const dataSize = new DataView(bytes.buffer, bytes.byteOffset).getUint32(HEADER.dataSizeAt, true);
  // A device fills in the size when it closes the file.
  const end = dataSize === 0 ? bytes.length : bytes[0] + dataSize;
  const whole = parseUpTo(bytes, Math.min(end, bytes.length));
  const file = typeof whole === 'number' ? parseUpTo(bytes, whole) : whole;
  if (typeof file === 'number') throw new InputError(DAMAGED);
  const isWhole = file === whole && end <= bytes.length;
  const { records, messages, course } = file;
  // A camera logs ten positions a second beside its one record.
  const [slow, fast] = [fixesIn(records), fixesIn(messages?.gps_metadata)];
  const points = fast.length > slow.length ? fast : slow;
  if (points.length === 0) throw new InputError(isWhole ? NO_POSITIONS : DAMAGED);
  const name = typeof course?.name === 'string' ? course.name : undefined;
  const notes = isWhole ? [] : ['The file is cut short or damaged, so only its start was read.'];
  return { isDegrees: true, lines: [{ name, points }], notes };
}
