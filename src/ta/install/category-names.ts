import { firstByName, type LoadedBank } from '../bank/index.ts';
import { foldCase } from '../source.ts';
import { type TableChanges, withParent } from '../table/index.ts';
import { findSection, type TdfDocument } from '../tdf/index.ts';
import type { ModContents } from './contents.ts';

type Voices = Pick<ModContents, 'voices' | 'keyEdits'>;

/** The game's units that a mod gives each of its new categories to, by the category's name. */
function speakersOf({ voices, keyEdits }: Voices): [name: string, speakers: string][] {
  return voices.newSections.map(({ name }) => {
    const edits = keyEdits.filter(
      ({ kind, to }) => kind === 'unit' && foldCase(to) === foldCase(name),
    );
    const speakers = edits.map((edit) => foldCase(edit.name));
    return [name, speakers.sort().join()];
  });
}

/**
 * The names that a mod's new categories get in a game, where those differ, by the mod's own names
 * in lower case. Two mods that give one unit a category share it, so that the lines of both play.
 * Two that each call a category [HERO], and mean it for different units, do not.
 */
export function categoryNames(
  own: Voices,
  { bank }: LoadedBank,
  others: readonly Voices[],
): Map<string, string> {
  const installed = others.flatMap(speakersOf);
  const taken = firstByName([own, ...others].flatMap(({ voices }) => voices.newSections));
  const used = new Set(bank.data.units.map((unit) => foldCase(unit.soundCategory?.value ?? '')));
  const names = new Map<string, string>();
  for (const [name, speakers] of speakersOf(own)) {
    const key = foldCase(name);
    const [shared] = installed.find(([, theirs]) => speakers !== '' && theirs === speakers) ?? [];
    if (shared !== undefined) {
      if (foldCase(shared) !== key) names.set(key, shared);
    } else if (used.has(key) && installed.some(([theirs]) => foldCase(theirs) === key)) {
      let number = 2;
      while (taken.has(`${key}_${number}`)) number++;
      names.set(key, `${name}_${number}`);
    }
  }
  return names;
}

/** Ties each new category to the one that its units had, where they all had the same. */
export function withParents(
  voices: TableChanges,
  keyEdits: Voices['keyEdits'],
  { bank }: LoadedBank,
  versions: readonly TdfDocument[],
): TableChanges {
  return speakersOf({ voices, keyEdits }).reduce((table, [name, speakers]) => {
    const units = speakers.split(',').flatMap((speaker) => bank.unit(speaker) ?? []);
    const [parent, ...others] = new Set(units.map((unit) => bank.categoryOf(unit).category));
    if (!parent || others.length > 0) return table;
    return withParent(
      table,
      name,
      versions.flatMap((it) => findSection(it, parent.name) ?? []),
    );
  }, voices);
}
