import { windows1252fromString } from '@exodus/bytes/single-byte.js';
import { utf8fromString } from '@exodus/bytes/utf8.js';
import { utf16fromString } from '@exodus/bytes/utf16.js';
import type { Encoding } from './encoding.ts';

const ENCODERS: Readonly<Record<Encoding, (text: string) => Uint8Array>> = {
  'utf-8': utf8fromString,
  'utf-16le': (text) => utf16fromString(text, 'uint8-le'),
  'utf-16be': (text) => utf16fromString(text, 'uint8-be'),
  'windows-1252': windows1252fromString,
};

/** Gives nothing if the text has a character that the encoding lacks. */
export function encodeText(text: string, encoding: Encoding): Uint8Array | undefined {
  try {
    return ENCODERS[encoding](text);
  } catch {
    return undefined;
  }
}

export const encodeWindows1252 = (text: string): Uint8Array | undefined =>
  encodeText(text, 'windows-1252');
