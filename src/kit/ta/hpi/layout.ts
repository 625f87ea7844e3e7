// Lays out the directory of each version in the order that other packers use. Where each file's
// data lies is filled in as it is packed.
import { type SourceFile, viewOf } from '../source.ts';
import { ARCHIVE_MARK, VERSION_1, VERSION_2 } from './format.ts';
import type { Branch, Leaf } from './tree.ts';

export interface Layout {
  readonly directory: Uint8Array;
  /** In the order of their data. */
  readonly slots: readonly { readonly file: SourceFile; readonly recordAt: number }[];
}

export function setFields(view: DataView, at: number, ...values: number[]): void {
  for (const [index, value] of values.entries()) view.setUint32(at + 4 * index, value, true);
}

function sumOver(folder: Branch, bytesOf: (entry: Leaf | Branch) => number): number {
  let sum = 0;
  for (const child of folder.children.values()) {
    sum += bytesOf(child) + ('children' in child ? sumOver(child, bytesOf) : 0);
  }
  return sum;
}

/** The directory starts with the header, and is not yet ciphered. */
export function layOutVersion1(root: Branch, key: number): Layout {
  const { mark, headerBytes, nodeBytes, entryBytes, fileBytes } = VERSION_1;
  const bytesOf = (entry: Leaf | Branch): number =>
    entryBytes + entry.name.length + 1 + ('file' in entry ? fileBytes : nodeBytes);
  const directory = new Uint8Array(headerBytes + nodeBytes + sumOver(root, bytesOf));
  const view = viewOf(directory);
  const slots: Layout['slots'][number][] = [];
  let end: number = headerBytes;

  function place({ children }: Branch): void {
    let entryAt = end + nodeBytes;
    setFields(view, end, children.size, entryAt);
    end = entryAt + children.size * entryBytes;
    for (const child of children.values()) {
      const recordAt = end + child.name.length + 1;
      directory.set(child.name, end);
      setFields(view, entryAt, end, recordAt);
      end = recordAt;
      if ('file' in child) {
        slots.push({ file: child.file, recordAt });
        end += fileBytes;
      } else {
        directory[entryAt + 8] = 1;
        place(child);
      }
      entryAt += entryBytes;
    }
  }

  setFields(view, 0, ARCHIVE_MARK, mark, directory.length, key, headerBytes);
  place(root);
  return { directory, slots };
}

export function layOutVersion2(root: Branch): Layout & { readonly names: Uint8Array } {
  const { folderBytes, fileBytes } = VERSION_2;
  const directory = new Uint8Array(
    folderBytes + sumOver(root, (entry) => ('file' in entry ? fileBytes : folderBytes)),
  );
  const names = new Uint8Array(1 + sumOver(root, (entry) => entry.name.length + 1));
  const view = viewOf(directory);
  const slots: Layout['slots'][number][] = [];
  let end: number = folderBytes;
  let namesEnd = 0;

  function addName({ name }: Leaf | Branch): number {
    const at = namesEnd;
    names.set(name, at);
    namesEnd += name.length + 1;
    return at;
  }

  function place(folder: Branch, at: number): void {
    const children = [...folder.children.values()];
    const folders = children.filter((child) => 'children' in child);
    const leaves = children.filter((child) => 'file' in child);
    const foldersAt = end;
    end += folders.length * folderBytes;
    setFields(view, at, addName(folder), foldersAt, folders.length, end, leaves.length);
    for (const leaf of leaves) {
      setFields(view, end, addName(leaf));
      slots.push({ file: leaf.file, recordAt: end });
      end += fileBytes;
    }
    for (const [index, child] of folders.entries()) place(child, foldersAt + index * folderBytes);
  }

  place(root, 0);
  return { directory, names, slots };
}
