// Garmin's FIT. A definition message lays out the fields of the data messages that follow it.
// Only positions are decoded, and a log that a flat battery cut short is read as far as it goes.
import { decodeText, InputError } from '../../../text/index.ts';
import { addFix, DEGREES_PER_SEMICIRCLE, type Fix, type Log, NO_POSITIONS } from './fixes.ts';

const SIGNATURE = { at: 8, text: '.FIT' };
const LEAST_HEADER_BYTES = 12;
const MAX_MESSAGES = 4_000_000;
const CHECKSUM_BYTES = 2;
const HEADER_BITS = { compressedTime: 0x80, definition: 0x40, developerFields: 0x20 };
const NO_SEMICIRCLES = 0x7fffffff;
/** Heights are stored in fifths of a metre, from 500 m below the sea. */
const HEIGHT = { stepsPerMetre: 5, offsetMetres: 500 };

/** The messages with positions, by number, and their fields' numbers. Heights are best first. */
const POSITION_MESSAGES = new Map([
  [20, { lat: 0, lon: 1, heights: [78, 2] }], // record
  [160, { lat: 1, lon: 2, heights: [3] }], // gps_metadata, which cameras log ten times a second
]);
const COURSE = { message: 31, nameField: 5 };

interface Definition {
  readonly message: number;
  readonly isLittleEndian: boolean;
  /** By field number. `at` counts from the start of a message's data. */
  readonly fields: ReadonlyMap<number, { at: number; bytes: number }>;
  readonly bytes: number;
}

export function isFit(bytes: Uint8Array, start = 0): boolean {
  const signature = bytes.subarray(start + SIGNATURE.at, start + LEAST_HEADER_BYTES);
  // Text may hold ".FIT" here too, but does not start with a header's size.
  return [12, 14].includes(bytes[start]) && String.fromCharCode(...signature) === SIGNATURE.text;
}

/** Reading past the view's end throws a RangeError. */
function readDefinition(view: DataView, start: number, header: number): [Definition, number] {
  const isLittleEndian = view.getUint8(start + 1) === 0;
  const message = view.getUint16(start + 2, isLittleEndian);
  const fields = new Map<number, { at: number; bytes: number }>();
  let [at, bytes] = [start + 4, 0];
  for (const isDeveloper of header & HEADER_BITS.developerFields ? [false, true] : [false]) {
    for (let left = view.getUint8(at++); left > 0; left--, at += 3) {
      const size = view.getUint8(at + 1);
      if (!isDeveloper) fields.set(view.getUint8(at), { at: bytes, bytes: size });
      bytes += size;
    }
  }
  return [{ message, isLittleEndian, fields, bytes }, at];
}

/** Visits the data messages in a view. Returns whether it could be read to its end. */
function eachMessage(view: DataView, visit: (definition: Definition, at: number) => void): boolean {
  const definitions: (Definition | undefined)[] = [];
  let at = 0;
  try {
    for (let messages = 0; at < view.byteLength; messages++) {
      if (messages > MAX_MESSAGES) {
        throw new InputError(`the file has over ${MAX_MESSAGES} messages; keep one lap of it`);
      }
      const header = view.getUint8(at++);
      const isCompressed = (header & HEADER_BITS.compressedTime) !== 0;
      const slot = isCompressed ? (header >> 5) & 3 : header & 15;
      if (!isCompressed && header & HEADER_BITS.definition) {
        [definitions[slot], at] = readDefinition(view, at, header);
        continue;
      }
      const definition = definitions[slot];
      if (!definition || at + definition.bytes > view.byteLength) return false;
      visit(definition, at);
      at += definition.bytes;
    }
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
  return at === view.byteLength;
}

function fixIn(view: DataView, start: number, definition: Definition): Fix | undefined {
  const { message, fields, isLittleEndian } = definition;
  const numbers = POSITION_MESSAGES.get(message);
  if (!numbers) return undefined;
  const [north, east] = [numbers.lat, numbers.lon].map((number) => {
    const field = fields.get(number);
    return field?.bytes === 4 ? view.getInt32(start + field.at, isLittleEndian) : NO_SEMICIRCLES;
  });
  if (north === NO_SEMICIRCLES || east === NO_SEMICIRCLES) return undefined;
  const heights = numbers.heights.flatMap((number) => {
    const field = fields.get(number);
    if (field?.bytes !== 2 && field?.bytes !== 4) return [];
    const steps = view[field.bytes === 2 ? 'getUint16' : 'getUint32'](
      start + field.at,
      isLittleEndian,
    );
    // A field with every bit set has no value.
    return steps === (field.bytes === 2 ? 0xffff : 0xffff_ffff)
      ? []
      : steps / HEIGHT.stepsPerMetre - HEIGHT.offsetMetres;
  });
  return {
    north: north * DEGREES_PER_SEMICIRCLE,
    east: east * DEGREES_PER_SEMICIRCLE,
    elevationMetres: heights.at(0),
  };
}

export function readFit(bytes: Uint8Array): Log {
  const series = new Map([...POSITION_MESSAGES.keys()].map((message) => [message, [] as Fix[]]));
  let name: string | undefined;
  let isWhole = true;
  // Several files may be chained into one.
  for (let start = 0; isWhole && isFit(bytes, start); ) {
    const stated = viewOf(bytes.subarray(start)).getUint32(4, true);
    const first = start + bytes[start];
    // A device fills in the size when it closes the file.
    const body = bytes.subarray(first, stated === 0 ? undefined : first + stated);
    const view = viewOf(body);
    const isRead = eachMessage(view, (definition, at) => {
      const [fix, fixes] = [fixIn(view, at, definition), series.get(definition.message)];
      if (fix && fixes && Math.abs(fix.north) <= 90) addFix(fixes, fix, () => 1);
      const field =
        definition.message === COURSE.message && definition.fields.get(COURSE.nameField);
      if (!field || name !== undefined) return;
      const padded = body.subarray(at + field.at, at + field.at + field.bytes);
      name = decodeText(padded.includes(0) ? padded.subarray(0, padded.indexOf(0)) : padded);
    });
    isWhole = isRead && body.length >= stated;
    start = first + body.length + CHECKSUM_BYTES;
  }
  const points = [...series.values()].reduce((a, b) => (b.length > a.length ? b : a));
  if (points.length === 0) {
    throw new InputError(isWhole ? NO_POSITIONS : 'this FIT file is damaged; export it again');
  }
  const notes = isWhole ? [] : ['The file is cut short or damaged, so only its start was read.'];
  return { isDegrees: true, lines: [{ name, points }], notes };
}

function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}
