// Node's zlib where there is one, since it is two to three times as fast, and fflate elsewhere.
import { type DeflateOptions, Inflate, zlibSync } from 'fflate';

type NodeInflate = (
  bytes: Uint8Array,
  options: { chunkSize: number; maxOutputLength: number },
) => Uint8Array;

interface NodeZlib {
  deflateSync(bytes: Uint8Array, options: { level: number }): Uint8Array;
  inflateSync: NodeInflate;
  inflateRawSync: NodeInflate;
}

interface Host {
  process?: { getBuiltinModule?(id: string): unknown };
}

const HEADER_BYTES = 2;
const ADLER_BYTES = 4;
const LEAST_NODE_BUFFER_BYTES = 64;
/** fflate cannot be stopped within a piece, and one of these unpacks to 17 MB at most. */
const PIECE_BYTES = 16384;
/** A stored block, which gives nothing until it is whole, spans at most five pieces. */
const MOST_IDLE_PIECES = 8;

function nodeZlib(): NodeZlib | undefined {
  return (globalThis as Host).process?.getBuiltinModule?.('node:zlib') as NodeZlib | undefined;
}

export function packZlib(bytes: Uint8Array, level: number): Uint8Array {
  return (
    nodeZlib()?.deflateSync(bytes, { level }) ??
    zlibSync(bytes, { level: level as DeflateOptions['level'] })
  );
}

function inflateInPieces(stream: Uint8Array, output: Uint8Array): number {
  let filled = 0;
  let idlePieces = 0;
  const inflater = new Inflate((part) => {
    output.set(part, filled); // Throws when there is too much.
    filled += part.length;
    idlePieces = part.length === 0 ? idlePieces + 1 : 0;
  });
  for (let at = 0; at < stream.length && idlePieces < MOST_IDLE_PIECES; at += PIECE_BYTES) {
    inflater.push(stream.subarray(at, at + PIECE_BYTES), at + PIECE_BYTES >= stream.length);
  }
  return filled;
}

/** fflate checks no Adler-32 when it unpacks, but ends all that it packs with one. */
function hasAdler(bytes: Uint8Array, stated: Uint8Array): boolean {
  const actual = zlibSync(bytes, { level: 0 }).subarray(-ADLER_BYTES);
  return actual.every((byte, at) => byte === stated[at]);
}

/**
 * Returns whether the payload filled `output` exactly, with bytes that match its Adler-32. One of 0
 * counts as not stated: Total Annihilation ignores the field, so a packer may leave it blank.
 */
export function unpackZlib(payload: Uint8Array, output: Uint8Array): boolean {
  const header = (payload[0] << 8) | payload[1];
  const isDeflateWithoutDictionary = (header & 0x0f20) === 0x0800 && header % 31 === 0;
  if (!isDeflateWithoutDictionary) return false;
  const stream = payload.subarray(HEADER_BYTES);
  const adler = payload.subarray(-ADLER_BYTES);
  const isStated = adler.some((byte) => byte !== 0);
  const zlib = nodeZlib();
  try {
    if (zlib === undefined) {
      const isFilled = inflateInPieces(stream, output) === output.length;
      return isFilled && (!isStated || hasAdler(output, adler));
    }
    // With a byte to spare, Node sees the end of the stream without making a second buffer.
    const chunkSize = Math.max(LEAST_NODE_BUFFER_BYTES, output.length + 1);
    const options = { chunkSize, maxOutputLength: chunkSize };
    const bytes = isStated
      ? zlib.inflateSync(payload, options)
      : zlib.inflateRawSync(stream, options);
    output.set(bytes);
    return bytes.length === output.length;
  } catch {
    return false;
  }
}
