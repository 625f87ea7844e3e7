// What a mod's FBI and weapon files bring. Of the game's own units and weapons, only sound keys
// are taken, so that a mod which was made for another version does not change how they fight.

import { InputError } from '../../../base/text/index.ts';
import { excerpt, someOf } from '../audit/finding.ts';
import { type BankDocument, type LoadedBank, WEAPON_SOUND_KEYS } from '../bank/index.ts';
import { foldPath } from '../mount/index.ts';
import { baseNameOf, foldCase, type SourceFile } from '../source.ts';
import { isGameArchive, readCopy, refuseIfMisread } from '../table/index.ts';
import {
  findField,
  findSection,
  keepTdfSections,
  readInteger,
  type TdfDocument,
  type TdfSection,
} from '../tdf/index.ts';
import type { KeyEdit } from './contents.ts';

const SOUND_KEYS = { unit: ['soundcategory'], weapon: [...WEAPON_SOUND_KEYS, 'soundtrigger'] };
/** The folders that the game reads a new unit's parts from. A patched game adds a letter to some. */
const GAME_FOLDER = /^(?:ai|anims|download|feature|gui|objects3d|scripts|textures|unitpic)[^/]*\//;

export interface NewFile {
  readonly path: string;
  readonly document: TdfDocument;
}

export interface UnitsOfMod {
  readonly keyEdits: KeyEdit[];
  readonly newUnits: NewFile[];
  readonly newWeapons: NewFile[];
  /** Models, scripts and the like, which come only with a new unit. */
  readonly parts: SourceFile[];
}

type Subject = Pick<KeyEdit, 'kind' | 'name'>;

export const sectionNameOf = ({ kind, name }: Subject): string =>
  kind === 'unit' ? 'unitinfo' : name;

/** The path of the game's file for a unit or a weapon. */
export function pathOf({ bank }: LoadedBank, { kind, name }: Subject): string | undefined {
  return (kind === 'unit' ? bank.unit(name) : bank.weapon(name))?.place.file;
}

const valueIn = (section: TdfSection | undefined, key: string): string | undefined =>
  section && findField(section, key)?.value;

const isSame = (first: string | undefined, second: string): boolean =>
  first !== undefined && foldCase(first) === foldCase(second);

export function readUnits(mod: LoadedBank, game: LoadedBank, notes: string[]): UnitsOfMod {
  const found: UnitsOfMod = { keyEdits: [], newUnits: [], newWeapons: [], parts: [] };
  const differing: string[] = [];
  const versionsByPath = new Map<string, TdfDocument[]>();

  /** Returns whether the game has such a unit or weapon. */
  function takeKeys(subject: Subject, section: TdfSection, { document }: BankDocument): boolean {
    const path = pathOf(game, subject);
    if (path === undefined) return false;
    const copies = game.files.copies(path).filter((it, at) => at === 0 || isGameArchive(it.layer));
    if (!versionsByPath.has(path)) versionsByPath.set(path, copies.map(readCopy));
    const versions = (versionsByPath.get(path) ?? []).map((version) =>
      findSection(version, sectionNameOf(subject)),
    );
    // A value that an older version has was copied from there, and is no wish to undo a patch.
    const changed = [...section.byKey].filter(
      ([key, { value }]) => !versions.some((version) => isSame(valueIn(version, key), value)),
    );
    for (const [key, field] of changed) {
      if (!SOUND_KEYS[subject.kind].includes(key)) continue;
      refuseIfMisread(document, [{ ...section, fields: [field] }]);
      const from = valueIn(versions[0], key) ?? null;
      found.keyEdits.push({ ...subject, key, from, to: field.value, line: field.line });
    }
    if (changed.some(([key]) => !SOUND_KEYS[subject.kind].includes(key)))
      differing.push(subject.name);
    return true;
  }

  /** Another file of that name would hide the game's, or be hidden by it. */
  function freePath(folder: string, { file }: BankDocument): string {
    let path = `${folder}/${baseNameOf(file.path)}`;
    while (game.files.find(path)) path = path.replace(/\.\w+$/, '_$&');
    return path;
  }

  function takeUnit(source: BankDocument): void {
    const section = findSection(source.document, 'unitinfo');
    const name = valueIn(section, 'unitname');
    if (!section || !name || takeKeys({ kind: 'unit', name }, section, source)) return;
    found.newUnits.push({ path: freePath(game.folders.units, source), document: source.document });
  }

  function takeWeapons(source: BankDocument): void {
    const document = keepTdfSections(
      source.document,
      (section) => !takeKeys({ kind: 'weapon', name: section.name }, section, source),
    );
    for (const section of document.sections) {
      const id = readInteger(valueIn(section, 'id') || '-1');
      const holder = game.bank.data.weapons.find((weapon) => weapon.id === id);
      if (!holder) continue;
      const message = `[${excerpt(section.name)}] has ID ${id}, which is the game's ${excerpt(holder.name)}; give it a free one`;
      throw new InputError(message, { file: source.document.file });
    }
    if (document.sections.length === 0) return;
    found.newWeapons.push({ path: freePath(game.folders.weapons, source), document });
  }

  for (const source of mod.documents) {
    if (source.role === 'unit') takeUnit(source);
    if (source.role === 'weapons') takeWeapons(source);
  }
  if (differing.length > 0) {
    const names = someOf(differing.map(excerpt), 4);
    notes.push(`only the sound keys of ${names} are taken; the rest stays as the game has it`);
  }
  const isPart = ({ path }: SourceFile): boolean =>
    GAME_FOLDER.test(foldPath(path)) && !game.files.find(path);
  if (found.newUnits.length > 0) found.parts.push(...mod.files.files().filter(isPart));
  return found;
}
