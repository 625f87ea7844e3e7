/** A file in a folder, an archive or memory. Nothing is read until it is asked for. */
export interface SourceFile {
  /** With forward slashes, in the case that its source spells it. */
  readonly path: string;
  readonly size: number;
  /** Throws an `InputError` when the file is damaged or over a limit. */
  read(): Uint8Array;
  /** Where a source has it, an archive inside that source is opened without reading all of it. */
  readRange?(offset: number, length: number): Uint8Array;
}

export interface FileSource {
  /** For people: the path of a folder or an archive. */
  readonly name: string;
  readonly kind: 'folder' | 'archive';
  readonly files: readonly SourceFile[];
}

export function fileOf(path: string, bytes: Uint8Array): SourceFile {
  return { path, size: bytes.length, read: () => bytes };
}

/** The last part of a path, after either kind of slash. */
export const baseNameOf = (path: string): string => path.replace(/^.*[\\/]/, '');

/** A file of another size is not read. */
export function haveSameBytes(file: SourceFile, bytes: Uint8Array): boolean {
  if (file.size !== bytes.length) return false;
  const own = file.read();
  let at = 0;
  while (at < bytes.length && own[at] === bytes[at]) at++;
  return at === own.length;
}

/** The game ignores the case of ASCII letters only. */
export function foldCase(text: string): string {
  return /^[ -~]*$/.test(text)
    ? text.toLowerCase()
    : text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}
