// A mod's bank as it will be once its tables are merged into the game's.
import { InputError, unlessRefused } from '../../../base/text/index.ts';
import {
  type BankData,
  type BankDocument,
  type LoadedBank,
  loadBank,
  readDocument,
  readEntries,
  SoundBank,
  type SoundReference,
  TABLE_OF_ROLE,
  type TableRole,
  tablePath,
} from '../bank/index.ts';
import { FileSystem } from '../mount/index.ts';
import type { Place, Problem } from '../problem.ts';
import { foldCase } from '../source.ts';
import { findSection } from '../tdf/index.ts';
import { mergedOver } from './apply.ts';
import { isPartialTable } from './partial.ts';
import { fullTableOf, type PlayedTable, playedTable } from './played-table.ts';

/** Where a line of a merged table really stands: in the game if it has that line, else in the mod. */
function placeOf(
  mod: BankDocument,
  name: string,
  sound: SoundReference,
  inGame: readonly SoundReference[] = [],
): Place {
  const kept = inGame.find(({ stem }) => stem === sound.stem);
  const section = findSection(mod.document, name);
  const field = section?.fields.find(({ value }) => foldCase(value) === foldCase(sound.value));
  return kept?.place ?? { ...sound.place, line: (field ?? section ?? sound.place).line };
}

function withTruePlaces(merged: BankData, mod: BankDocument, base: SoundBank): BankData {
  const sectionPlace = (name: string, { place }: { place: Place }): Place => ({
    ...place,
    line: findSection(mod.document, name)?.line ?? place.line,
  });
  return {
    ...merged,
    categories: merged.categories.map((category, number) => {
      const { name } = category;
      const own =
        base.data.categories[number]?.name === name ? base.data.categories[number] : undefined;
      const events = Object.entries(category.events).map(([event, variants]) => [
        event,
        variants.map((variant) => ({
          ...variant,
          place: placeOf(mod, name, variant, own?.events[event as keyof typeof own.events]),
        })),
      ]);
      return {
        name,
        place: own?.place ?? sectionPlace(name, category),
        events: Object.fromEntries(events),
      };
    }),
    interfaceSounds: merged.interfaceSounds.map((entry) => {
      const { name, sound } = entry;
      const own = base.interfaceSound(name);
      const place = placeOf(mod, name, sound, own && [own.sound]);
      return { name, place: own?.place ?? sectionPlace(name, entry), sound: { ...sound, place } };
    }),
  };
}

/** A game in which a partial table hides the full one, with the two merged as installing does it. */
function withFullTable(
  game: LoadedBank,
  role: TableRole,
  { partial, full }: PlayedTable,
): LoadedBank {
  if (!partial) return game;
  const holders = new Set(game.files.copies(partial.path).map(({ layer }) => layer));
  const layers = game.files.layers.filter((layer) => layer === full.layer || !holders.has(layer));
  const beneath = loadBank({ ...game, files: new FileSystem(layers) });
  const merged = withModTable(game, beneath, role);
  const tables = beneath.documents.filter((document) => document.role === role);
  return { ...merged, documents: [...merged.documents, ...tables] };
}

/** The game that a mod with tables of these roles is merged into. */
export function withFullTables(game: LoadedBank, roles: readonly TableRole[]): LoadedBank {
  return roles.reduce((merged, role) => {
    const played = unlessRefused(() => playedTable(game, TABLE_OF_ROLE[role]));
    return played ? withFullTable(merged, role, played) : merged;
  }, game);
}

function withModTable(loaded: LoadedBank, base: LoadedBank, role: TableRole): LoadedBank {
  const baseLayers = new Set(base.files.layers.map(({ name }) => name));
  const copies = loaded.files.copies(tablePath(loaded.folders, TABLE_OF_ROLE[role]));
  const file = copies.find(({ layer }) => !baseLayers.has(layer.name));
  if (!file) return loaded;
  const problems: Problem[] = [];
  const document = readDocument(file, file === copies[0] ? [] : problems);
  const unmerged = { ...loaded, problems: [...loaded.problems, ...problems] };
  try {
    const game = playedTable({ ...base, folders: loaded.folders }, TABLE_OF_ROLE[role]);
    if (!document || !game) return unmerged;
    const mod: BankDocument = { role, file, document, isMerged: true };
    const merged = readEntries([{ ...mod, document: mergedOver(document, game) }]);
    const { categories, interfaceSounds } = withTruePlaces(
      merged,
      mod,
      withFullTable(base, role, game).bank,
    );
    const entries = role === 'categories' ? { categories } : { interfaceSounds };
    return {
      ...unmerged,
      bank: new SoundBank({ ...loaded.bank.data, ...entries }),
      documents: [mod, ...loaded.documents.filter((other) => other.role !== role)],
    };
  } catch (error) {
    // What keeps a table from being merged is a fault in its text, which a check reports by itself.
    if (error instanceof InputError) return unmerged;
    throw error;
  }
}

/**
 * `loaded` is a mod mounted over `base`. Merges the mod's tables into the game's by key, even where
 * another archive hides them.
 */
export function withModTables(
  loaded: LoadedBank,
  base: LoadedBank,
  roles: readonly TableRole[] = ['categories', 'interface'],
): LoadedBank {
  return roles.reduce((merged, role) => withModTable(merged, base, role), loaded);
}

/** As `withModTables`, for a table that would otherwise hide the game's with a part of it. */
export function withPartialTables(loaded: LoadedBank, loadBase: () => LoadedBank): LoadedBank {
  const roles = loaded.documents.flatMap(({ role, file, document }) => {
    if (role !== 'categories' && role !== 'interface') return [];
    const [, hidden] = loaded.files.copies(file.path);
    const full = hidden && loadBase().documents.find((other) => other.role === role);
    return full && isPartialTable(document, fullTableOf(loadBase(), full)) ? [role] : [];
  });
  return roles.length > 0 ? withModTables(loaded, loadBase(), roles) : loaded;
}
