/** What version 2 states for a whole file: four sums of its unpacked bytes, one byte each. */
export function kingdomsChecksum(bytes: Uint8Array): number {
  let [sum, parity, indexedSum, indexedParity] = [0, 0, 0, 0];
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    sum = (sum + byte) & 255;
    parity ^= byte;
    indexedSum = (indexedSum + (byte ^ at)) & 255;
    indexedParity ^= byte + at;
  }
  return (sum | (parity << 8) | (indexedSum << 16) | (indexedParity << 24)) >>> 0;
}
