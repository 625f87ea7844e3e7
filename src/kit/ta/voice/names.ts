// Names for new files, which must suit TA and take nothing that is in use.

import { idFrom } from '../../../base/text/index.ts';
import { readDocument, soundPath, stemOf, tablePath, WEAPON_SOUND_KEYS } from '../bank/index.ts';
import { dangerInPath } from '../hpi/index.ts';
import { baseNameOf, foldCase } from '../source.ts';
import type { TdfSection } from '../tdf/index.ts';
import type { Voices } from './voices.ts';

/** With a number after it, this fits the 32 characters by which TA tells some sounds apart. */
const MOST_STEM_CHARACTERS = 28;

/** Letters, digits and hyphens from a recording's name, or from `otherwise` if it has none. */
export function wantedStem(recording: string, otherwise: string): string {
  const stem = idFrom(baseNameOf(recording).replace(/\.\w{1,5}$/, '')) || idFrom(otherwise);
  return stem.slice(0, MOST_STEM_CHARACTERS).replace(/-$/, '');
}

/** Whether `firstFreeStem` could have given this stem. */
export const isNumbered = (stem: string, wanted: string): boolean =>
  stem.startsWith(wanted) && /^(-\d+)?$/.test(stem.slice(wanted.length));

export function firstFreeStem(wanted: string, isFree: (stem: string) => boolean): string {
  let stem = wanted;
  for (let number = 2; dangerInPath(soundPath(stem)) || !isFree(stem); number++)
    stem = `${wanted}-${number}`;
  return stem;
}

/** Every stem that a key names, even a dead or hidden one. A new file must not give it a voice. */
export function namedStems({ own, game }: Voices): Set<string> {
  const valuesIn = ({ fields }: TdfSection): string[] =>
    fields.filter(({ key }) => !/text$/i.test(key)).map(({ value }) => stemOf(value));
  const stems = [own, ...(game ? [game.loaded] : [])].flatMap(({ files, folders, bank }) => [
    ...files
      .copies(tablePath(folders))
      .flatMap((file) => readDocument(file, [])?.sections.flatMap(valuesIn) ?? []),
    ...bank.data.interfaceSounds.map(({ sound }) => sound.stem),
    ...bank.data.weapons.flatMap(({ sounds }) =>
      WEAPON_SOUND_KEYS.flatMap((key) => sounds[key]?.stem ?? []),
    ),
  ]);
  return new Set(stems);
}

/** The path as the mod already spells it, or as much of it as the mod has. */
export function spellLike(paths: readonly string[], path: string): string {
  const folder = path.slice(0, path.lastIndexOf('/') + 1);
  const sibling = paths.find((other) => foldCase(other).startsWith(foldCase(folder))) ?? path;
  const known = paths.find((other) => foldCase(other) === foldCase(path));
  return known ?? sibling.slice(0, folder.length) + path.slice(folder.length);
}
