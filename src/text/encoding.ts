import { decodeWindows1252, encodeWindows1252, fromCodeUnits } from './windows-1252.ts';

// Node and every browser have these, but the language's own type library does not.
declare const TextDecoder: new (
  encoding: string,
  options: { fatal: boolean; ignoreBOM: boolean },
) => { decode(bytes: Uint8Array): string };
declare const TextEncoder: new () => { encode(text: string): Uint8Array };

export type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be' | 'windows-1252';

/** Text with all that it takes to get the same bytes back. */
export interface EncodedText {
  readonly text: string;
  readonly encoding: Encoding;
  /** The byte order mark, if there is one. */
  readonly mark: Uint8Array;
  /** The odd byte at the end of a UTF-16 file, if there is one. */
  readonly tail: Uint8Array;
}

const MARKS: readonly (readonly [Encoding, readonly number[]])[] = [
  ['utf-8', [0xef, 0xbb, 0xbf]],
  ['utf-16le', [0xff, 0xfe]],
  ['utf-16be', [0xfe, 0xff]],
];

/** Without a mark, UTF-16 shows itself by the zero byte beside each Latin letter. */
function guessEncoding(bytes: Uint8Array): Encoding {
  const head = bytes.subarray(0, 256);
  const zerosAt = (parity: number): number =>
    head.filter((byte, index) => byte === 0 && index % 2 === parity).length;
  const [even, odd] = [zerosAt(0), zerosAt(1)];
  if (odd > head.length / 4 && even < odd / 4) return 'utf-16le';
  if (even > head.length / 4 && odd < even / 4) return 'utf-16be';
  return 'utf-8';
}

/** Reads UTF-16 or UTF-8 where the bytes are that, and Windows-1252 otherwise. */
export function decodeExactly(bytes: Uint8Array): EncodedText {
  const [encoding, markBytes] = MARKS.find(([, mark]) =>
    mark.every((byte, index) => bytes[index] === byte),
  ) ?? [guessEncoding(bytes), []];
  const mark = Uint8Array.from(markBytes);
  const body = bytes.subarray(mark.length);
  if (encoding !== 'utf-8') {
    const view = new DataView(body.buffer, body.byteOffset, body.length);
    const units = new Uint16Array(body.length >> 1).map((_, index) =>
      view.getUint16(index * 2, encoding === 'utf-16le'),
    );
    return {
      text: fromCodeUnits(units),
      encoding,
      mark,
      tail: Uint8Array.from(body.subarray(units.length * 2)),
    };
  }
  const tail = new Uint8Array();
  try {
    const text = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(body);
    return { text, encoding, mark, tail };
  } catch {
    return { text: decodeWindows1252(body), encoding: 'windows-1252', mark, tail };
  }
}

export function encodeUtf8(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}

function encodeBody(text: string, encoding: Encoding): Uint8Array | undefined {
  if (encoding === 'utf-8') return encodeUtf8(text);
  if (encoding === 'windows-1252') return encodeWindows1252(text);
  const view = new DataView(new ArrayBuffer(text.length * 2));
  for (let at = 0; at < text.length; at++) {
    view.setUint16(at * 2, text.charCodeAt(at), encoding === 'utf-16le');
  }
  return new Uint8Array(view.buffer);
}

/** Undoes `decodeExactly`. Gives nothing if the encoding lacks one of the characters. */
export function encodeExactly({ text, encoding, mark, tail }: EncodedText): Uint8Array | undefined {
  const body = encodeBody(text, encoding);
  if (!body) return undefined;
  const bytes = new Uint8Array(mark.length + body.length + tail.length);
  bytes.set(mark);
  bytes.set(body, mark.length);
  bytes.set(tail, mark.length + body.length);
  return bytes;
}
