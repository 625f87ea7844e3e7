// Arranges the files to be packed into folders, and refuses what could not be read back.
import { encodeWindows1252, InputError } from '../../../base/text/index.ts';
import { foldCase, type SourceFile } from '../source.ts';
import { ARCHIVE_LIMITS } from './format.ts';
import { dangerInPath } from './names.ts';

export interface Leaf {
  readonly name: Uint8Array;
  readonly file: SourceFile;
}

export interface Branch {
  readonly name: Uint8Array;
  /** By name without case, and in that order. */
  readonly children: Map<string, Leaf | Branch>;
}

function refuse(file: SourceFile, message: string): never {
  throw new InputError(message, { file: file.path });
}

function encodeName(file: SourceFile, name: string): Uint8Array {
  const bytes = encodeWindows1252(name);
  if (bytes === undefined) {
    const letter = [...name].find((character) => !encodeWindows1252(character));
    refuse(file, `archives keep names in Windows-1252, which lacks "${letter}"; rename it`);
  }
  if (bytes.length > ARCHIVE_LIMITS.nameBytes) {
    refuse(file, `a name is over the limit of ${ARCHIVE_LIMITS.nameBytes} bytes; shorten it`);
  }
  return bytes;
}

export function checkFileSize(file: SourceFile, size: number): void {
  if (size > ARCHIVE_LIMITS.fileBytes) {
    refuse(file, `the file is over the limit of ${ARCHIVE_LIMITS.fileBytes / 1e6} MB; split it`);
  }
}

function partsOf(file: SourceFile): string[] {
  // macOS keeps an accent apart from its letter, and Windows-1252 has only the two together.
  const path = file.path.normalize();
  const danger = dangerInPath(path);
  if (danger !== undefined) refuse(file, `${danger}; rename it`);
  const parts = path.split('/');
  const { pathBytes, depth } = ARCHIVE_LIMITS;
  if (path.length > pathBytes || parts.length > depth + 1) {
    refuse(file, `the path is over the limit of ${pathBytes} bytes or ${depth} levels; shorten it`);
  }
  checkFileSize(file, file.size);
  return parts;
}

function compare(first: string, second: string): number {
  return first === second ? 0 : first < second ? -1 : 1;
}

/** Folders whose names differ only in case become one, since the game would see only the last. */
export function buildTree(files: readonly SourceFile[]): Branch {
  const root: Branch = { name: new Uint8Array(0), children: new Map() };
  // NUL sorts first, so the paths of one folder stay together and in order of name.
  const sorted = files
    .map((file) => {
      const parts = partsOf(file);
      return { file, parts, order: foldCase(parts.join('\0')) };
    })
    .sort((a, b) => compare(a.order, b.order) || compare(a.file.path, b.file.path));

  let entries = 0;
  for (const { file, parts } of sorted) {
    let folder = root;
    for (const [index, part] of parts.entries()) {
      const key = foldCase(part);
      let child = folder.children.get(key);
      if (child === undefined) {
        const name = encodeName(file, part);
        child = index === parts.length - 1 ? { name, file } : { name, children: new Map() };
        folder.children.set(key, child);
        entries++;
      } else if ('file' in child) {
        refuse(file, `the game ignores case, so this clashes with ${child.file.path}; rename one`);
      }
      if ('children' in child) folder = child;
    }
  }
  const { entries: mostEntries, unpackedBytes } = ARCHIVE_LIMITS;
  if (entries > mostEntries || files.reduce((sum, { size }) => sum + size, 0) > unpackedBytes) {
    throw new InputError(
      `the files are over the limit of ${mostEntries} entries or ${unpackedBytes / 1e6} MB; split them between archives`,
    );
  }
  return root;
}
