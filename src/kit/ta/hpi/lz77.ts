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
const PLACES_TRIED = 16;

/** Whether a match from this position would read as the end mark. */
function isEndMark(position: number): boolean {
  return (position & RING_MASK) === RING_MASK;
}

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
  // These two hold positions counted from `origin`, which moves on by more than a ring for each
  // block. What earlier blocks left is then out of reach, and nothing needs clearing.
  private readonly latestPair = new Int32Array(1 << 16);
  private readonly latestTriple = new Int32Array(1 << HASH_BITS);
  private origin = RING_BYTES;

  // For each byte of a block and of the ring before it, how far back the same two bytes last
  // started, and three with the same hash. RING_BYTES stands for too far.
  private readonly pairGaps = new Uint16Array(RING_BYTES + BLOCK_BYTES);
  private readonly tripleGaps = new Uint16Array(RING_BYTES + BLOCK_BYTES);

  /** For each byte of a block, its match as the format writes it, or 0 for a literal. */
  private readonly matches = new Uint16Array(BLOCK_BYTES);
  private readonly bitsToEnd = new Int32Array(BLOCK_BYTES + 1);

  pack(input: Uint8Array): Uint8Array {
    const { matches } = this;
    const output = new Uint8Array(input.length + (input.length >> 3) + 5);
    let flagsAt = 0;
    let flag = 1;
    let written = 1;
    for (let start = 0; start < input.length; start += BLOCK_BYTES) {
      const count = Math.min(BLOCK_BYTES, input.length - start);
      // A whole ring earlier, so that places in the ring stay the same.
      const first = Math.max(0, start - RING_BYTES);
      const window = input.subarray(first, start + count);
      this.measureGaps(window);
      this.findMatches(window, start - first);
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
    output[flagsAt] |= flag;
    // The end mark is two zeros. A third follows, as in the game's own archives.
    return output.subarray(0, written + 3);
  }

  private measureGaps(window: Uint8Array): void {
    const { latestPair, latestTriple, pairGaps, tripleGaps } = this;
    if (this.origin > 2 ** 29) {
      latestPair.fill(0);
      latestTriple.fill(0);
      this.origin = RING_BYTES;
    }
    const { origin } = this;
    let triple = window[0] << 16;
    for (let at = 0; at + 1 < window.length; at++) {
      triple = (triple >> 8) | (window[at + 1] << 16);
      const pair = triple >> 8;
      pairGaps[at] = Math.min(RING_BYTES, origin + at - latestPair[pair]);
      if (!isEndMark(at)) latestPair[pair] = origin + at;
      if (at === 0) continue;
      const hash = Math.imul(triple, 0x9e3779b1 | 0) >>> (32 - HASH_BITS);
      tripleGaps[at - 1] = Math.min(RING_BYTES, origin + at - latestTriple[hash]);
      latestTriple[hash] = origin + at;
    }
    this.origin += window.length + RING_BYTES;
  }

  /** Finds the longest match at every position from `start`. */
  private findMatches(window: Uint8Array, start: number): void {
    const { pairGaps, tripleGaps, matches } = this;
    const end = window.length;
    let length = 0;
    let distance = 0;
    // The last search showed that no match which starts before here gets past the failing byte.
    let searchAt = 0;
    matches[end - 1 - start] = 0;
    for (let at = start; at < end - 1; at++) {
      // The rest of the previous match is the one to beat.
      length--;
      if (length < SHORTEST || isEndMark(at - distance)) {
        searchAt = 0;
        distance = pairGaps[at];
        length = distance < RING_BYTES ? SHORTEST : 0;
      }
      if (length === 0) {
        matches[at - start] = 0;
        continue;
      }
      const room = Math.min(LONGEST, end - at);
      while (length < room && window[at - distance + length] === window[at + length]) length++;

      if (length < room && at >= searchAt) {
        // A longer match must hold the three bytes that end where this one fails. They are rarer
        // than the first three, so theirs are the places to try, comparing backwards.
        const farthest = Math.min(RING_MASK, at);
        let other = 0;
        searchAt = at + length - 1;
        for (let tries = PLACES_TRIED; tries > 0 && length < room; tries--) {
          other += tripleGaps[at + length - 2 - other];
          if (other > farthest) break;
          let from = at + length;
          while (from >= at && window[from - other] === window[from]) from--;
          if (from >= at || isEndMark(at - other)) {
            searchAt = Math.min(searchAt, from + 1);
            continue;
          }
          distance = other;
          while (length < room && window[at - other + length] === window[at + length]) length++;
          other = 0;
          searchAt = length < room ? at + length - 1 : 0;
        }
      }
      matches[at - start] = (((at - distance + 1) & RING_MASK) << 4) | (length - SHORTEST);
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
