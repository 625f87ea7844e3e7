// The cipher, the scrambling and the byte sum. Reading does them together and four bytes at a time:
// as separate passes over single bytes they take most of the time that inflating does.

/** Both the cipher and the scrambling repeat after this many bytes. */
const PERIOD = 256;
const PERIOD_WORDS = PERIOD / 4;
/** Small enough for the fastest cache, and for a column's two sums to fit 16 bits each. */
const BLOCK_WORDS = 32 * PERIOD_WORDS;
const LOW_BITS = 0x7f7f7f7f;

const counting = Uint8Array.from({ length: 2 * PERIOD }, (_, index) => index);
const INDEX_WORDS = new Int32Array(counting.buffer, 0, PERIOD_WORDS);
const NO_WORDS = new Int32Array(PERIOD_WORDS);
const placeBytes = new Uint8Array(PERIOD);
const placeWords = new Int32Array(placeBytes.buffer);

/** Where the bytes lie in the archive, and what is done to them there. A key of 0 is no cipher. */
export interface Obfuscation {
  readonly key: number;
  readonly offset: number;
  readonly isScrambled: boolean;
}

function maskOf(key: number): number {
  return ((key << 2) | (key >> 6)) & 255;
}

/** The low bytes of the offsets from `offset` on. They last until the next call. */
function placesFrom(key: number, offset: number): Int32Array {
  if (key === 0) return NO_WORDS;
  placeBytes.set(counting.subarray(offset & 255, (offset & 255) + PERIOD));
  return placeWords;
}

/** Ciphers or deciphers, in place, bytes that lie at `offset` in the archive. */
export function cipherInPlace(bytes: Uint8Array, key: number, offset: number): void {
  if (key === 0) return;
  const mask = maskOf(key);
  for (let at = 0; at < bytes.length; at++) bytes[at] ^= mask ^ (offset + at);
}

export function applyCipher(bytes: Uint8Array, key: number, offset: number): Uint8Array {
  const copy = new Uint8Array(bytes);
  cipherInPlace(copy, key, offset);
  return copy;
}

/**
 * Deciphers and unscrambles a payload in place, and returns the sum that its chunk should state.
 * The payload must start at a multiple of four bytes in its buffer.
 */
export function openPayload(
  payload: Uint8Array,
  { key, offset, isScrambled }: Obfuscation,
): number {
  const words = new Int32Array(payload.buffer, payload.byteOffset, payload.length >> 2);
  const mask = Math.imul(maskOf(key), 0x01010101);
  const places = placesFrom(key, offset);
  const indices = isScrambled ? INDEX_WORDS : NO_WORDS;
  let sum = 0;
  for (let start = 0; start < words.length; start += BLOCK_WORDS) {
    const end = Math.min(words.length, start + BLOCK_WORDS);
    // Words that lie a period apart get the same treatment, so they are taken together.
    for (let column = 0; column < PERIOD_WORDS; column++) {
      const cipher = mask ^ places[column];
      const index = indices[column];
      const indexLow = index & LOW_BITS;
      const flip = (~index & ~LOW_BITS) ^ index;
      let sums = 0;
      for (let at = start + column; at < end; at += PERIOD_WORDS) {
        const word = words[at] ^ cipher;
        sums = (sums + (word & 0xff00ff) + ((word >> 8) & 0xff00ff)) | 0;
        // Subtracts in each byte, with no borrow from the next.
        const low = ((word | ~LOW_BITS) - indexLow) | 0;
        words[at] = low ^ (word & ~LOW_BITS) ^ flip;
      }
      sum = (sum + (sums & 0xffff) + (sums >>> 16)) | 0;
    }
  }
  for (let at = 4 * words.length; at < payload.length; at++) {
    const index = isScrambled ? at : 0;
    if (key !== 0) payload[at] ^= mask ^ (offset + at);
    sum += payload[at];
    payload[at] = (payload[at] - index) ^ index;
  }
  return sum >>> 0;
}

/** The reverse of `openPayload`. Single bytes will do, since compressing takes far longer. */
export function sealPayload(
  payload: Uint8Array,
  { key, offset, isScrambled }: Obfuscation,
): number {
  const mask = maskOf(key);
  const ciphered = key === 0 ? 0 : 255;
  const scrambled = isScrambled ? 255 : 0;
  let sum = 0;
  for (let at = 0; at < payload.length; at++) {
    const index = at & scrambled;
    const byte = ((payload[at] ^ index) + index) & 255;
    sum = (sum + byte) | 0;
    payload[at] = byte ^ mask ^ ((offset + at) & ciphered);
  }
  return sum >>> 0;
}
