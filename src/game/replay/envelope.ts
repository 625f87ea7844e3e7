// The outside of a replay file: signature, version, unpacked length, zlib stream and CRC-32.
import crc32 from 'crc-32';
import { zlibSync } from 'fflate';
import { InputError, refuseNewer, unpackZlib } from '../../base/text/index.ts';
import { damaged } from './bytes.ts';
import { REPLAY_LIMITS, type ReplayLimits } from './replay.ts';

/** As in PNG, the odd bytes show when a file has been handled as text. */
const SIGNATURE = [0x89, 0x57, 0x4b, 0x52, 0x0d, 0x0a, 0x1a, 0x0a];
/** When this goes up, upgrades.ts gains an upgrade step. */
const VERSION = 3;
const AT = { version: 8, unpackedBytes: 10, stream: 14 };
const CHECK_BYTES = 4;

/** The last four bytes of a file hold this checksum of all the others. It is a signed number. */
const checksumOf = (file: Uint8Array): number => crc32.buf(file.subarray(0, -CHECK_BYTES));

function checkSize(what: string, bytes: number, mostBytes: number): void {
  if (bytes <= mostBytes) return;
  throw new InputError(`${what} over the limit of ${mostBytes / 1e6} MB; record a shorter race`);
}

export function seal(body: Uint8Array): Uint8Array<ArrayBuffer> {
  checkSize('the replay would unpack to', body.length, REPLAY_LIMITS.unpackedBytes);
  const stream = zlibSync(body);
  const file = new Uint8Array(AT.stream + stream.length + CHECK_BYTES);
  checkSize('the replay would be', file.length, REPLAY_LIMITS.bytes);
  const view = new DataView(file.buffer);
  file.set(SIGNATURE);
  view.setUint16(AT.version, VERSION, true);
  view.setUint32(AT.unpackedBytes, body.length, true);
  file.set(stream, AT.stream);
  view.setInt32(file.length - CHECK_BYTES, checksumOf(file), true);
  return file;
}

function checkSignature(file: Uint8Array): void {
  if (SIGNATURE.every((byte, at) => file[at] === byte)) return;
  if (file.length === 0) throw new InputError('the file is empty');
  const start = String.fromCharCode(...file.subarray(0, 16)).replaceAll('\0', '');
  if (start.includes('WKR')) throw damaged('it has been cut short, or saved or sent as text');
  throw new InputError(
    'this is not a replay; `whirlkart race --record` and a time trial\'s "Save" make them',
  );
}

/** The cheap checks come first, so that a bad file is refused before it is unpacked. */
export function unseal(
  file: Uint8Array,
  limits: ReplayLimits = REPLAY_LIMITS,
): { version: number; body: Uint8Array } {
  checkSignature(file);
  checkSize('the replay is', file.length, limits.bytes);
  if (file.length < AT.stream + CHECK_BYTES) throw damaged('it ends too soon');
  const view = new DataView(file.buffer, file.byteOffset, file.length);
  const version = view.getUint16(AT.version, true);
  refuseNewer(version, VERSION);
  if (version === 0 || view.getInt32(file.length - CHECK_BYTES, true) !== checksumOf(file))
    throw damaged('its checksum is wrong, so it has been changed or cut short');
  const unpackedBytes = view.getUint32(AT.unpackedBytes, true);
  checkSize('the replay unpacks to', unpackedBytes, limits.unpackedBytes);
  const body = new Uint8Array(unpackedBytes);
  if (!unpackZlib(file.subarray(AT.stream, -CHECK_BYTES), body))
    throw damaged('it does not unpack');
  return { version, body };
}
