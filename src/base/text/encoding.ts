/// <reference path="./encoding-detect.d.ts" />
// In a browser this is the built-in decoder. Node 20's own reads Windows-1252 as Latin-1.
import { getBOMEncoding, TextDecoder, TextEncoder } from '@exodus/bytes/encoding-browser.js';
import { isUTF8, isUTF16, isUTF16BE } from 'encoding-japanese/src/encoding-detect.js';

export type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be' | 'windows-1252';

/** A file's text beside its bytes, so that `spliceText` can change a part and keep the rest. */
export interface EncodedText {
  readonly bytes: Uint8Array;
  readonly text: string;
  readonly encoding: Encoding;
  /** The length of the byte order mark, or 0. The text starts after it. */
  readonly markBytes: number;
}

const [ESCAPE, SPACE] = [0x1b, 0x20];

function encodingOf(bytes: Uint8Array): Encoding {
  // Given more than the first character, the detector takes a file padded with zeros for UTF-16.
  const first = bytes.subarray(0, 2);
  if (isUTF16(first)) return isUTF16BE(first) ? 'utf-16be' : 'utf-16le';
  // It also says that a file with an escape character is not UTF-8, as it may be ISO-2022-JP.
  const plain = bytes.includes(ESCAPE) ? bytes.map((it) => (it === ESCAPE ? SPACE : it)) : bytes;
  return isUTF8(plain) ? 'utf-8' : 'windows-1252';
}

/** Reads UTF-16 or UTF-8 where the bytes are that, and Windows-1252 otherwise. */
export function decodeFile(bytes: Uint8Array, encoding: Encoding = encodingOf(bytes)): EncodedText {
  const marked = getBOMEncoding(bytes);
  const markBytes = marked === null ? 0 : marked === 'utf-8' ? 3 : 2;
  // A tool that adds a one-byte line end to a UTF-16 file leaves half of a character.
  const end = bytes.length - (encoding.startsWith('utf-16') ? bytes.length % 2 : 0);
  const decoder = new TextDecoder(encoding, { ignoreBOM: true });
  return { bytes, text: decoder.decode(bytes.subarray(markBytes, end)), encoding, markBytes };
}

export const decodeWindows1252 = (bytes: Uint8Array): string =>
  new TextDecoder('windows-1252').decode(bytes);

export const encodeUtf8 = (text: string): Uint8Array => new TextEncoder().encode(text);
