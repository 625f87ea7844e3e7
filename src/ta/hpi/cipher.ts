// The cipher, the scrambling and the byte sum, done together and four bytes at a time: as separate
// passes over single bytes they take most of the time that inflating does.
import { viewOf } from './format.ts';

const HIGH_BITS = 0x80808080 | 0;
const LOW_BITS = 0x7f7f7f7f;

/** A key of 0 is no cipher. */
function maskOf(key: number): number {
  return ((key << 2) | (key >> 6)) & 255;
}

/** Adds in each of the four bytes, with no carry from one to the next. */
function addBytes(first: number, second: number): number {
  return ((first & LOW_BITS) + (second & LOW_BITS)) ^ ((first ^ second) & HIGH_BITS);
}

function subtractBytes(first: number, second: number): number {
  return ((first | HIGH_BITS) - (second & LOW_BITS)) ^ ((first ^ ~second) & HIGH_BITS);
}

function sumOfBytes(word: number): number {
  const pairs = (word & 0xff00ff) + ((word >>> 8) & 0xff00ff);
  return (pairs & 0xffff) + (pairs >>> 16);
}

/** The low bytes of `start` and of the three numbers after it. */
function countFrom(start: number): number {
  return addBytes(Math.imul(start & 255, 0x01010101), 0x03020100);
}

/** Ciphers or deciphers bytes that lie at `offset` in the archive, into a new array. */
export function applyCipher(bytes: Uint8Array, key: number, offset: number): Uint8Array {
  if (key === 0) return new Uint8Array(bytes);
  const result = new Uint8Array(bytes.length);
  openPayload(bytes, result, key, offset, false);
  return result;
}

/** Deciphers and unscrambles `stored` into `plain`, and returns the sum that its chunk should state. */
export function openPayload(
  stored: Uint8Array,
  plain: Uint8Array,
  key: number,
  offset: number,
  isScrambled: boolean,
): number {
  const from = viewOf(stored);
  const to = viewOf(plain);
  const mask = Math.imul(maskOf(key), 0x01010101);
  const ciphered = key === 0 ? 0 : -1;
  const scrambled = isScrambled ? -1 : 0;
  const wordsEnd = stored.length & ~3;
  let places = countFrom(offset);
  let indices = countFrom(0);
  let sum = 0;
  for (let at = 0; at < wordsEnd; at += 4) {
    const word = from.getInt32(at, true) ^ ((mask ^ places) & ciphered);
    const index = indices & scrambled;
    sum = (sum + sumOfBytes(word)) | 0;
    to.setInt32(at, subtractBytes(word, index) ^ index, true);
    places = addBytes(places, 0x04040404);
    indices = addBytes(indices, 0x04040404);
  }
  for (let at = wordsEnd; at < stored.length; at++) {
    const byte = (stored[at] ^ ((mask ^ (offset + at)) & ciphered)) & 255;
    sum = (sum + byte) | 0;
    plain[at] = (byte - (at & scrambled)) ^ (at & scrambled);
  }
  return sum >>> 0;
}

/** The reverse of `openPayload`, which returns the same sum. */
export function sealPayload(
  plain: Uint8Array,
  stored: Uint8Array,
  key: number,
  offset: number,
  isScrambled: boolean,
): number {
  const from = viewOf(plain);
  const to = viewOf(stored);
  const mask = Math.imul(maskOf(key), 0x01010101);
  const ciphered = key === 0 ? 0 : -1;
  const scrambled = isScrambled ? -1 : 0;
  const wordsEnd = plain.length & ~3;
  let places = countFrom(offset);
  let indices = countFrom(0);
  let sum = 0;
  for (let at = 0; at < wordsEnd; at += 4) {
    const index = indices & scrambled;
    const word = addBytes(from.getInt32(at, true) ^ index, index);
    sum = (sum + sumOfBytes(word)) | 0;
    to.setInt32(at, word ^ ((mask ^ places) & ciphered), true);
    places = addBytes(places, 0x04040404);
    indices = addBytes(indices, 0x04040404);
  }
  for (let at = wordsEnd; at < plain.length; at++) {
    const byte = ((plain[at] ^ (at & scrambled)) + (at & scrambled)) & 255;
    sum = (sum + byte) | 0;
    stored[at] = byte ^ ((mask ^ (offset + at)) & ciphered);
  }
  return sum >>> 0;
}
