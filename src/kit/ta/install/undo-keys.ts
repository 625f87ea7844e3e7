import { isArchiveName, openArchive, replaceInArchive } from '../hpi/index.ts';
import { fileOf, foldCase, type SourceFile } from '../source.ts';
import {
  encodeTdf,
  findField,
  findSection,
  parseTdf,
  removeTdfKey,
  setTdfValue,
} from '../tdf/index.ts';
import type { KeyEdit } from './contents.ts';
import { sectionNameOf } from './read-units.ts';

const UNIT_OR_WEAPON = /\.fbi$|weapon[^/]*\/[^/]+\.tdf$/i;

/** Gives nothing where no key is as an edit left it. */
function undoneIn(file: SourceFile, edits: readonly KeyEdit[]): SourceFile | undefined {
  const read = parseTdf(file.read(), file.path);
  let document = read;
  for (const edit of edits) {
    const section = findSection(document, sectionNameOf(edit));
    const name =
      section && edit.kind === 'unit' ? findField(section, 'unitname')?.value : edit.name;
    const field = section && findField(section, edit.key);
    if (!section || foldCase(name ?? '') !== foldCase(edit.name) || field?.value !== edit.to)
      continue;
    document =
      edit.from === null
        ? removeTdfKey(document, section.name, edit.key)
        : setTdfValue(document, section.name, edit.key, edit.from);
  }
  return document === read ? undefined : fileOf(file.path, encodeTdf(document));
}

/** An FBI, a weapon file or an archive that a person has since changed, without the mods' edits. */
export function withoutKeyEdits(file: SourceFile, edits: readonly KeyEdit[]): Uint8Array {
  if (!isArchiveName(file.path)) return (undoneIn(file, edits) ?? file).read();
  const undone = openArchive(file)
    .files.filter(({ path }) => UNIT_OR_WEAPON.test(path))
    .flatMap((held) => undoneIn(held, edits) ?? []);
  return undone.length > 0 ? replaceInArchive(file.read(), undone) : file.read();
}
