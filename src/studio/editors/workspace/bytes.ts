import { sumOf } from '../../../base/math/index.ts';
import { type FileData, MOST_MODEL_BYTES, type Tag } from '../../../game/content/index.ts';

const PIECE_BYTES = 0x6000;

export function toBase64(bytes: Uint8Array): string {
  let text = '';
  for (let at = 0; at < bytes.length; at += PIECE_BYTES)
    text += btoa(String.fromCharCode(...bytes.subarray(at, at + PIECE_BYTES)));
  return text;
}

export function fromBase64(data: string): Uint8Array {
  const text = atob(data);
  return new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
}

export const filesByPath = (files: readonly FileData[]): Map<string, Uint8Array> =>
  new Map(files.map(({ path, data }) => [path, fromBase64(data)]));

export async function tagOf(bytes: Uint8Array | undefined): Promise<Tag> {
  if (!bytes) return null;
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-1', bytes as BufferSource));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

export function areSameBytes(
  first: Uint8Array | undefined,
  second: Uint8Array | undefined,
): boolean {
  if (!first || !second) return first === second;
  return first.length === second.length && first.every((byte, at) => byte === second[at]);
}

/**
 * Reads a dropped file. The size is checked first, since someone may drop a huge file by mistake.
 */
export async function readDropped(file: File, mostBytes: number): Promise<Uint8Array> {
  if (file.size > mostBytes)
    throw new Error(`${file.name} is over the limit of ${mostBytes / 1e6} MB`);
  return new Uint8Array(await file.arrayBuffer());
}

/** Reads a dropped model and the files that it names, to be sent to the server. */
export async function readModelFiles(files: readonly File[]): Promise<FileData[]> {
  if (files.length > 1 && sumOf(files, ({ size }) => size) > MOST_MODEL_BYTES)
    throw new Error(`these files together are over the limit of ${MOST_MODEL_BYTES / 1e6} MB`);
  const read = async (file: File): Promise<FileData> => ({
    path: file.name,
    data: toBase64(await readDropped(file, MOST_MODEL_BYTES)),
  });
  return Promise.all(files.map(read));
}
