// A mod over a base game, as it will be once it is properly installed.
import {
  type BankDocument,
  firstByName,
  type LoadedBank,
  loadBank,
  SoundBank,
  type Unit,
  type Weapon,
} from '../bank/index.ts';
import { FileSystem, foldPath, type MountedFile } from '../mount/index.ts';
import { foldCase } from '../source.ts';
import { fullTableOf, isPartialTable, withModTables } from '../table/index.ts';
import type { Audit } from './finding.ts';

/** Reading a text file adds these. The other problems of a bank come from mounting it. */
export const READING_CODES: readonly string[] = ['unreadable-file', 'syntax-error', 'text-cut-off'];

/** Reads the bank again from other files. What was found in mounting it stays. */
export function reloadBank({ folders, problems }: LoadedBank, files: FileSystem): LoadedBank {
  const ofMount = problems.filter(({ code }) => !READING_CODES.includes(code));
  return loadBank({ files, folders, problems: ofMount });
}

/** The same layers in the same order, without the game's copies that hide one of the mod's. */
function withModShowing({ files }: LoadedBank, baseLayers: ReadonlySet<string>): FileSystem {
  const isMods = ({ layer }: MountedFile): boolean => !baseLayers.has(layer.name);
  return new FileSystem(
    files.layers.map((layer) => {
      if (!baseLayers.has(layer.name)) return layer;
      const shown = layer.files.filter(({ path }) => {
        const copies = files.copies(path);
        return copies.findIndex(isMods) < copies.findIndex((copy) => copy.layer === layer);
      });
      return { name: layer.name, kind: layer.kind, files: shown };
    }),
  );
}

/** Of a unit or a weapon that the game has, installing takes only the mod's sound keys. */
function withOnlySoundKeys(whole: LoadedBank, base: LoadedBank): LoadedBank {
  const baseLayers = new Set(base.files.layers.map(({ name }) => name));
  const isMods = ({ place }: Unit | Weapon): boolean => !baseLayers.has(place.layer);
  const { units, weapons } = whole.bank.data;
  const ownUnits = firstByName(units.filter(isMods));
  const isEdit = (weapon: Weapon): boolean =>
    isMods(weapon) && Boolean(base.bank.weapon(weapon.name));
  const edits = firstByName([...weapons, ...whole.replacedWeapons].filter(isEdit));
  const isUntouched = ({ name }: Weapon): boolean => !edits.has(foldCase(name));
  const replacedWeapons = whole.replacedWeapons.filter(isUntouched);
  const present = firstByName([...weapons.filter(isUntouched), ...replacedWeapons]);
  const restored = base.bank.data.weapons
    .filter(({ name }) => !present.has(foldCase(name)))
    .map((weapon) => ({
      ...weapon,
      sounds: { ...weapon.sounds, ...edits.get(foldCase(weapon.name))?.sounds },
    }));
  const isShared = foldPath(whole.folders.weapons) === foldPath(base.folders.weapons);
  const bank = new SoundBank({
    ...whole.bank.data,
    units: units.filter((unit) => isMods(unit) || !ownUnits.has(foldCase(unit.name))),
    weapons: isShared ? [...weapons.filter(isUntouched), ...restored] : weapons,
  });
  return { ...whole, bank, replacedWeapons: isShared ? replacedWeapons : whole.replacedWeapons };
}

/**
 * Every file of the mod counts, even one that the game's would hide. A partial table is merged into
 * the game's, and a full one stands alone, so that what it drops is seen.
 */
export function asInstalled(
  loaded: LoadedBank,
  base: LoadedBank,
): LoadedBank & Pick<Audit, 'additions'> {
  const baseLayers = new Set(base.files.layers.map(({ name }) => name));
  const whole = withOnlySoundKeys(reloadBank(loaded, withModShowing(loaded, baseLayers)), base);
  const additions = new Map(
    (['categories', 'interface'] as const).flatMap((role) => {
      const [own, games] = [whole, base].map(({ documents }): BankDocument | undefined =>
        documents.find((source) => source.role === role),
      );
      const isMods = own && !baseLayers.has(own.file.layer.name);
      // A mod that renames the folder has a table of its own, which adds to no other.
      const isShared = isMods && games && foldPath(own.file.path) === foldPath(games.file.path);
      const full = isShared && fullTableOf(base, games);
      return full && isPartialTable(own.document, full) ? [[role, full] as const] : [];
    }),
  );
  const merged = withModTables(whole, base, [...additions.keys()]);
  const table = merged.documents.find(({ role }) => role === 'categories');
  if (!additions.has('categories') || table?.isMerged) return { ...merged, additions };
  // A fault in a table's text keeps it from being merged. The game's units have lost nothing by that.
  const categories = [
    ...base.bank.data.categories,
    ...merged.bank.data.categories.filter(({ name }) => !base.bank.category(name)),
  ];
  return { ...merged, bank: new SoundBank({ ...merged.bank.data, categories }), additions };
}
