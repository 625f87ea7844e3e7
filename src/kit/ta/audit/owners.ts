// The names by which findings are told apart. None holds a line number or a path on the disk.
import type { BankDocument } from '../bank/index.ts';
import { foldCase } from '../source.ts';
import { findField, findSection, type TdfSection } from '../tdf/index.ts';
import { excerpt, type Found, layerLabel } from './finding.ts';

/** macOS may give a file's name with its accents as separate characters. */
const plain = (text: string): string => foldCase(text).normalize('NFC');

export const OWNERS = {
  categories: (name: string): string => `[${plain(excerpt(name))}]`,
  interface: (name: string): string => `interface sound ${plain(excerpt(name))}`,
  weapons: (name: string): string => `weapon ${plain(excerpt(name))}`,
  unit: (name: string): string => `unit ${plain(excerpt(name))}`,
} as const;

/** A patched game renames every folder that holds text, so only a sound's folder is kept. */
export function fileOwner(path: string): string {
  return plain(/^sounds\//i.test(path) ? path : layerLabel(path));
}

/** The owner of a top-level section, or without one, of the whole file. */
export function ownerIn({ role, file, document }: BankDocument, section?: TdfSection): string {
  const unit = role === 'unit' ? findSection(document, 'unitinfo') : undefined;
  const name = role === 'unit' ? unit && findField(unit, 'unitname')?.value : section?.name;
  return name ? OWNERS[role](name) : fileOwner(file.path);
}

export const setting = (key: string, value: string): string => `${excerpt(key)}=${excerpt(value)}`;

export function aboutOf({ owner, detail }: Pick<Found, 'owner' | 'detail'>): string {
  return detail ? `${owner} ${plain(detail)}` : owner;
}
