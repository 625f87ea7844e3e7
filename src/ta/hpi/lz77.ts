// The game's LZ77. A match names a place in a ring of 4096 bytes that starts as zeros, where output
// byte n sits at (n + 1) & 4095. Place 0 is the end mark, so no match can start there.

const RING_BYTES = 4096;
const RING_MASK = RING_BYTES - 1;
const SHORTEST = 2;
const LONGEST = 17;
const LITERAL_BITS = 9;
const MATCH_BITS = 17;

/** Input is parsed this much at a time, which bounds the tables. */
const BLOCK_BYTES = 65536;
const HASH_BITS = 14;
/** Trying every place instead makes real mods under 0.1% smaller, and some data far slower. */
const PLACES_TRIED = 64;

/** Returns whether the payload filled `output` exactly. */
export function unpackLz77(payload: Uint8Array, output: Uint8Array): boolean {
  const size = output.length;
  const end = payload.length;
  let read = 0;
  let filled = 0;
  while (read < end) {
    for (let flags = payload[read++] | 256; flags > 1 && read < end; flags >>= 1) {
      if ((flags & 1) === 0) {
        if (filled === size) return false;
        output[filled++] = payload[read++];
        continue;
      }
      if (read + 2 > end) return false;
      const match = payload[read] | (payload[read + 1] << 8);
      read += 2;
      const place = match >> 4;
      if (place === 0) return filled === size;
      const stop = filled + (match & 15) + SHORTEST;
      if (stop > size) return false;
      let from = filled - 1 - ((filled - place) & RING_MASK);
      for (; from < 0 && filled < stop; from++) output[filled++] = 0;
      while (filled < stop) output[filled++] = output[from++];
    }
  }
  return filled === size;
}

/** Owns the search tables, so that one set serves a whole archive. */
export class Lz77Packer {
  // These three hold positions counted from `origin`, which moves on by more than a ring for each
  // input. What earlier inputs left is then out of reach, and nothing needs clearing.
  private readonly latestPair = new Int32Array(1 << 16);
  private readonly latestTriple = new Int32Array(1 << HASH_BITS);
  private readonly earlierTriple = new Int32Array(RING_BYTES);
  private origin = RING_BYTES;

  /** For each byte of a block, its match as the format writes it, or 0 for a literal. */
  private readonly matches = new Uint16Array(BLOCK_BYTES);
  private readonly bitsToEnd = new Int32Array(BLOCK_BYTES + 1);

  pack(input: Uint8Array): Uint8Array {
    if (this.origin + input.length > 2 ** 30) {
      this.latestPair.fill(0);
      this.latestTriple.fill(0);
      this.origin = RING_BYTES;
    }
    const { matches } = this;
    const output = new Uint8Array(input.length + (input.length >> 3) + 5);
    let flagsAt = 0;
    let flag = 1;
    let written = 1;
    for (let start = 0; start < input.length; start += BLOCK_BYTES) {
      const count = Math.min(BLOCK_BYTES, input.length - start);
      this.findMatches(input, start, start + count);
      this.dropCostlyMatches(count);
      for (let at = 0; at < count; ) {
        const match = matches[at];
        if (match === 0) {
          output[written++] = input[start + at++];
        } else {
          output[flagsAt] |= flag;
          output[written++] = match;
          output[written++] = match >> 8;
          at += (match & 15) + SHORTEST;
        }
        flag <<= 1;
        if (flag === 256) {
          flagsAt = written++;
          flag = 1;
        }
      }
    }
    this.origin += input.length + RING_BYTES;
    output[flagsAt] |= flag;
    // The end mark is two zeros. A third follows, as in the game's own archives.
    return output.subarray(0, written + 3);
  }

  /** Finds the longest match at every position. */
  private findMatches(input: Uint8Array, start: number, end: number): void {
    const { latestPair, latestTriple, earlierTriple, matches, origin } = this;
    let length = 0;
    let source = 0;
    matches[end - 1 - start] = 0;
    for (let at = start; at < end - 1; at++) {
      const room = Math.min(LONGEST, end - at);
      const oldest = at - RING_MASK;
      const pair = input[at] | (input[at + 1] << 8);
      const triple = room > 2 ? pair | (input[at + 2] << 16) : pair;
      const hash = Math.imul(triple, 0x9e3779b1 | 0) >>> (32 - HASH_BITS);

      // The rest of the previous match is the one to beat.
      length--;
      source++;
      if (length < SHORTEST || ((source + 1) & RING_MASK) === 0) {
        source = latestPair[pair] - origin;
        length = source >= oldest ? SHORTEST : 0;
      }
      if (length > 0) {
        while (length < room && input[source + length] === input[at + length]) length++;
        let other = latestTriple[hash] - origin;
        for (let tries = PLACES_TRIED; tries > 0 && other >= oldest && length < room; tries--) {
          if (input[other + length] === input[at + length]) {
            let same = 0;
            while (same < room && input[other + same] === input[at + same]) same++;
            if (same > length) {
              length = same;
              source = other;
            }
          }
          other = earlierTriple[other & RING_MASK] - origin;
        }
      }
      matches[at - start] =
        length === 0 ? 0 : (((source + 1) & RING_MASK) << 4) | (length - SHORTEST);

      if (((at + 1) & RING_MASK) !== 0) {
        latestPair[pair] = origin + at;
        earlierTriple[at & RING_MASK] = latestTriple[hash];
        latestTriple[hash] = origin + at;
      }
    }
  }

  /**
   * Chooses the cheapest parse, from the end backwards. All matches cost the same, and starting
   * later costs no more, so the choice is only between a literal and the longest match.
   */
  private dropCostlyMatches(count: number): void {
    const { matches, bitsToEnd } = this;
    let bits = 0;
    bitsToEnd[count] = 0;
    for (let at = count - 1; at >= 0; at--) {
      bits += LITERAL_BITS;
      const match = matches[at];
      if (match !== 0) {
        const withMatch = MATCH_BITS + bitsToEnd[at + (match & 15) + SHORTEST];
        if (withMatch <= bits) bits = withMatch;
        else matches[at] = 0;
      }
      bitsToEnd[at] = bits;
    }
  }
}
