// Changes a file's text by replacing only the bytes of what changes.
import { encodeText } from './encode.ts';
import type { EncodedText } from './encoding.ts';

/** Offsets count characters of the text. The end is one past the last. */
export interface Splice {
  readonly start: number;
  readonly end: number;
  readonly insert: string;
}

/** What a decoder gives for half of a surrogate pair. */
const UNREADABLE = '\uFFFD';

/**
 * `splices` are in order and do not overlap. Gives nothing if the file's encoding lacks one of the
 * new characters.
 */
export function spliceText(
  source: EncodedText,
  splices: readonly Splice[],
): EncodedText | undefined {
  const { encoding } = source;
  const bytesIn = (start: number, end: number): number =>
    (encodeText(source.text.slice(start, end), encoding) as Uint8Array).length;
  const parts = [source.bytes.subarray(0, source.markBytes)];
  let [text, from, fromByte] = ['', 0, source.markBytes];
  for (const { start, end, insert } of splices) {
    const inserted = encodeText(insert, encoding);
    if (!inserted) return undefined;
    const startByte = fromByte + bytesIn(from, start);
    parts.push(source.bytes.subarray(fromByte, startByte), inserted);
    text += source.text.slice(from, start) + insert;
    [from, fromByte] = [end, startByte + bytesIn(start, end)];
  }
  parts.push(source.bytes.subarray(fromByte));

  const bytes = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    bytes.set(part, at);
    at += part.length;
  }
  return { ...source, bytes, text: text + source.text.slice(from) };
}

/**
 * Gives a file a whole new text. Only an unreadable character would not be encoded back to the
 * bytes that it came from, so what is replaced is the text between those.
 */
export function replaceText(source: EncodedText, text: string): EncodedText | undefined {
  const [before, after] = [source.text.split(UNREADABLE), text.split(UNREADABLE)];
  const shared = Math.min(before.length, after.length) - 1;
  let start = 0;
  const splices = before.slice(0, shared).map((part, index) => {
    const splice = { start, end: start + part.length, insert: after[index] };
    start = splice.end + UNREADABLE.length;
    return splice;
  });
  const rest = { start, end: source.text.length, insert: after.slice(shared).join(UNREADABLE) };
  return spliceText(source, [...splices, rest]);
}
