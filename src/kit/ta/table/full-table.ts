// Tells a game's own tables from those of the mods that lie beside them.
import type { FileSource } from '../source.ts';
import { findSection, type TdfDocument } from '../tdf/index.ts';
import { isExtract, isPartialTable } from './partial.ts';

export interface TableCopy {
  readonly document: TdfDocument;
  /** A file that was named by itself has none. */
  readonly layer?: FileSource | undefined;
}

const hasName = (layer: FileSource | undefined, pattern: RegExp): boolean =>
  layer?.kind === 'archive' && pattern.test(layer.name);

/** A patch, whatever it is called, or an archive that the game or an expansion came with. */
export const isGameArchive = (layer: FileSource | undefined): boolean =>
  hasName(layer, /\.gp3$|(?:^|[\\/])(?:totala\d\.hpi|(?:cc|bt)data\.ccx)$/i);

const sizeOf = ({ document }: TableCopy): number =>
  document.sections.reduce((sum, { byKey }) => sum + 1 + byKey.size, 0);

/** Whether a table that was named first is plainly a mod for a later one, and no game's own. */
function isModFor(copy: TableCopy, other: TableCopy): boolean {
  const { sections } = other.document;
  const has = ({ name }: { readonly name: string }): boolean =>
    findSection(copy.document, name) !== undefined;
  const mostShare = sections.some(has) ? 1 / 2 : 1 / 10;
  const isSmall =
    sizeOf(copy) <= mostShare * sizeOf(other) && isPartialTable(copy.document, other.document);
  return isExtract(copy.document, other.document) || (isSmall && !has(sections[0]));
}

/**
 * The game's own tables among `copies`, which are in the game's order with the winner first. The
 * first of the result is the full table that mods are merged into, and the rest are older versions.
 * Where no archive shows itself to be the game's, it is sought among `likeliest`.
 */
export function gameTables<Copy extends TableCopy>(
  copies: readonly Copy[],
  likeliest: readonly Copy[] = copies,
): Copy[] {
  const isSmallBeside = (copy: Copy, other: Copy): boolean =>
    isPartialTable(copy.document, other.document) && sizeOf(copy) <= sizeOf(other) / 2;
  const archived = copies.filter(({ layer }) => isGameArchive(layer) || hasName(layer, /\.hpi$/i));
  const full = archived.filter(
    (copy) =>
      !archived.some((other) => isSmallBeside(copy, other)) &&
      (isGameArchive(copy.layer) ||
        !copies.some((other) => isExtract(copy.document, other.document))),
  );
  // A mod can be an .hpi too, but the game's own is the one that every other hides.
  const own = full.filter((copy) => isGameArchive(copy.layer) || copy === full.at(-1));
  const groupOf = ({ layer }: Copy): number =>
    [/\.gp3$/i, /\.ccx$/i, /\.hpi$/i].findIndex((ending) => hasName(layer, ending));
  if (own.length > 0) return own.sort((first, second) => groupOf(first) - groupOf(second));
  const largest = (among: readonly Copy[]): Copy | undefined =>
    among.toSorted((first, second) => sizeOf(second) - sizeOf(first))[0];
  const large = likeliest.filter((copy) => !isSmallBeside(copy, largest(likeliest) as Copy));
  const usual = large.findLast(({ layer }) => !hasName(layer, /\.ufo$/i)) ?? (large.at(-1) as Copy);
  return [largest(copies.filter((other) => isModFor(usual, other))) ?? usual];
}
