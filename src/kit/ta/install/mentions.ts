// The keys of a mod that name a sound which they do not name in the game.
import { firstByName, type LoadedBank, stemOf, WEAPON_SOUND_KEYS } from '../bank/index.ts';
import { foldCase } from '../source.ts';
import { isEvent, subjectOf } from '../table/index.ts';
import {
  editTdfSections,
  setTdfValue,
  type TdfDocument,
  type TdfField,
  type TdfSection,
} from '../tdf/index.ts';
import type { UnitsOfMod } from './read-units.ts';

export interface Mention {
  readonly value: string;
  readonly file: string | undefined;
  readonly line: number;
}

export type Rename = (value: string) => string;

/** Which keys of a section are meant. */
export type KeyChoice = (section: TdfSection) => TdfField[];

const isWeaponSound = (key: string): boolean =>
  (WEAPON_SOUND_KEYS as readonly string[]).includes(foldCase(key));

export const weaponSoundKeys: KeyChoice = ({ byKey }) =>
  [...byKey.values()].filter(({ key }) => isWeaponSound(key));

/**
 * The lines and interface sounds that none of the game's `versions` of a table has under that key.
 * A new category is compared with its parent, where `parents` names one.
 */
export function newTableKeys(
  versions: readonly TdfDocument[],
  parents: ReadonlyMap<string, string>,
): KeyChoice {
  const tables = versions.map(({ sections }) => firstByName(sections));
  return ({ name, byKey }) =>
    [...byKey].flatMap(([key, field]) => {
      const namesSound = key === 'sound' || (isEvent(subjectOf(key)) && !key.endsWith('text'));
      const isCopied = tables.some((table) => {
        const own = table.get(foldCase(parents.get(foldCase(name)) ?? name))?.byKey.get(key);
        return own && stemOf(own.value) === stemOf(field.value);
      });
      return namesSound && !isCopied ? [field] : [];
    });
}

export function mentionsIn({ file, sections }: TdfDocument, keysOf: KeyChoice): Mention[] {
  return [...firstByName(sections).values()]
    .flatMap(keysOf)
    .map(({ value, line }) => ({ value, file, line }));
}

export function weaponMentions({ keyEdits, newWeapons }: UnitsOfMod, mod: LoadedBank): Mention[] {
  const edited = keyEdits
    .filter(({ key }) => isWeaponSound(key))
    .map(({ to, name, line }) => ({ value: to, file: mod.bank.weapon(name)?.place.file, line }));
  return [
    ...edited,
    ...newWeapons.flatMap(({ document }) => mentionsIn(document, weaponSoundKeys)),
  ];
}

export function withRenamed(document: TdfDocument, keysOf: KeyChoice, rename: Rename): TdfDocument {
  const renamedIn: KeyChoice = (section) =>
    keysOf(section).filter(({ value }) => rename(value) !== value);
  const sections = document.sections.filter((section) => renamedIn(section).length > 0);
  return editTdfSections(document, sections, (part) => {
    const [section] = part.sections;
    return renamedIn(section).reduce(
      (edited, { key, value }) => setTdfValue(edited, section.name, key, rename(value)),
      part,
    );
  });
}
