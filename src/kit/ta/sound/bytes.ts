/** Gives bytes of a file, fewer at its end. They need only last until the next call. */
export type ByteReader = (offset: number, length: number) => Uint8Array;

export function readerOf(bytes: Uint8Array): ByteReader {
  return (offset, length) => bytes.subarray(offset, offset + length);
}

/** One character for each byte; shorter where the bytes run out. */
export function textAt(bytes: Uint8Array, offset: number, length = 4): string {
  return String.fromCharCode(...bytes.subarray(offset, offset + length));
}
