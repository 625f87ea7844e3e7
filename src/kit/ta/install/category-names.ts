// Decides how a mod's new categories stand to the game's and to other mods'.
import { firstByName, type LoadedBank } from '../bank/index.ts';
import { foldCase, type SourceFile } from '../source.ts';
import { type TableChanges, withParent } from '../table/index.ts';
import { findField, findSection, parseTdf, type TdfDocument } from '../tdf/index.ts';
import type { KeyEdit, ModContents } from './contents.ts';

/** The units that a mod gives each category to, as one sorted list. All is in lower case. */
export type UnitsByCategory = ReadonlyMap<string, string>;

export const unitFilesOf = (files: readonly SourceFile[]): TdfDocument[] =>
  files.filter(({ path }) => /\.fbi$/i.test(path)).map((file) => parseTdf(file.read(), file.path));

export function unitsByCategoryOf(
  edits: readonly KeyEdit[],
  newUnits: readonly TdfDocument[],
): UnitsByCategory {
  const pairs = [
    ...edits.filter(({ kind }) => kind === 'unit').map(({ name, to }) => [name, to]),
    ...newUnits.map((document) => {
      const section = findSection(document, 'unitinfo') ?? document;
      return ['unitname', 'soundcategory'].map((key) => findField(section, key)?.value ?? '');
    }),
  ].map((pair) => pair.map(foldCase));
  const speakers = new Map<string, string>();
  for (const [unit, category] of pairs.sort()) {
    speakers.set(category, `${speakers.get(category) ?? ''}${unit};`);
  }
  return speakers;
}

export interface Voice {
  readonly voices: ModContents['voices'];
  readonly speakers: UnitsByCategory;
}

/**
 * The names that a mod's new categories get in a game, where those differ, by the mod's own names
 * in lower case. Two mods that give one unit a category share it, so that the lines of both play.
 * Two that each call a category [HERO], and mean it for different units, do not. A mod that gives a
 * category to no unit only adds to another's.
 */
export function categoryNames(own: Voice, others: readonly Voice[]): Map<string, string> {
  const given = ({ voices, speakers }: Voice): (readonly [name: string, units: string])[] =>
    voices.newSections.flatMap(({ name }) => {
      const units = speakers.get(foldCase(name));
      return units ? [[name, units] as const] : [];
    });
  const installed = others.flatMap(given);
  const taken = firstByName([own, ...others].flatMap(({ voices }) => voices.newSections));
  const names = new Map<string, string>();
  for (const [name, units] of given(own)) {
    const key = foldCase(name);
    const [shared] = installed.find(([, theirs]) => theirs === units) ?? [];
    if (shared !== undefined) {
      if (foldCase(shared) !== key) names.set(key, shared);
    } else if (installed.some(([theirs]) => foldCase(theirs) === key)) {
      let number = 2;
      while (taken.has(`${key}_${number}`)) number++;
      names.set(key, `${name}_${number}`);
    }
  }
  return names;
}

/** For each category that the game lacks, the one that its units had, if they all had the same. */
export function parentsOf(speakers: UnitsByCategory, { bank }: LoadedBank): Map<string, string> {
  return new Map(
    [...speakers].flatMap(([name, list]) => {
      const units = list.split(';').flatMap((speaker) => bank.unit(speaker) ?? []);
      const [parent, ...others] = new Set(units.map((unit) => bank.categoryOf(unit).category));
      return parent && others.length === 0 && !bank.category(name) ? [[name, parent.name]] : [];
    }),
  );
}

export function withParents(
  voices: TableChanges,
  parents: ReadonlyMap<string, string>,
  versions: readonly TdfDocument[],
): TableChanges {
  return voices.newSections.reduce((table, { name }) => {
    const parent = parents.get(foldCase(name));
    if (parent === undefined) return table;
    return withParent(
      table,
      name,
      versions.flatMap((it) => findSection(it, parent) ?? []),
    );
  }, voices);
}
