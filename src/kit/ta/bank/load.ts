import { FileSystem, type Folders, type Mount, type MountedFile } from '../mount/index.ts';
import { attempt, type Problem } from '../problem.ts';
import { foldCase } from '../source.ts';
import {
  checkTdfSize,
  findSection,
  parseTdf,
  type TdfDocument,
  type TdfSection,
} from '../tdf/index.ts';
import { firstByName, SoundBank } from './bank.ts';
import type { BankData, Weapon } from './records.ts';
import { readCategory, readInterfaceSound, readUnit, readWeapon } from './sections.ts';

export const SOUND_TDF = 'gamedata/sound.tdf';
export const ALLSOUND_TDF = 'gamedata/allsound.tdf';
export const TABLE_OF_ROLE = { categories: SOUND_TDF, interface: ALLSOUND_TDF } as const;
export type TableRole = keyof typeof TABLE_OF_ROLE;

/** Where a game keeps `SOUND_TDF` or `ALLSOUND_TDF`, since a patched one renames the folder. */
export function tablePath({ gamedata }: Folders, table: string = SOUND_TDF): string {
  return gamedata + table.slice(table.indexOf('/'));
}

export interface BankDocument {
  readonly role: 'unit' | 'categories' | 'weapons' | 'interface';
  readonly file: MountedFile;
  readonly document: TdfDocument;
  /** Whether it is a mod's table that the bank holds as merged into the base game's. */
  readonly isMerged?: boolean;
}

export interface LoadedBank extends Mount {
  readonly bank: SoundBank;
  /** Every text file that was read. */
  readonly documents: readonly BankDocument[];
  /** Weapons that lost their slot to a later one with the same ID. */
  readonly replacedWeapons: readonly Weapon[];
  /** The mount's own, and files that could not be read in whole. */
  readonly problems: readonly Problem[];
}

/** Reads a text file. What stops it, in part or in whole, is added to `problems`. */
export function readDocument(file: MountedFile, problems: Problem[]): TdfDocument | undefined {
  const where = { file: file.path, layer: file.layer.name };
  const document = attempt(problems, { ...where, code: 'unreadable-file' }, () => {
    checkTdfSize(file.size, file.path);
    return parseTdf(file.read(), file.path);
  });
  if (document?.fault) {
    const { kind, line, message } = document.fault;
    const code = kind === 'syntax' ? 'syntax-error' : 'text-cut-off';
    problems.push({ severity: 'error', code, ...where, line, message });
  }
  return document;
}

function readDocuments({ files, folders }: Mount, problems: Problem[]): BankDocument[] {
  const read = (role: BankDocument['role'], found: readonly MountedFile[]): BankDocument[] =>
    found.flatMap((file) => {
      const document = readDocument(file, problems);
      return document ? [{ role, file, document }] : [];
    });
  return [
    ...read('categories', files.copies(tablePath(folders)).slice(0, 1)),
    ...read('interface', files.copies(tablePath(folders, ALLSOUND_TDF)).slice(0, 1)),
    ...read('weapons', files.filesIn(folders.weapons, '.tdf')),
    ...read('unit', files.filesIn(folders.units, '.fbi')),
  ];
}

/** Every section as it is written, before any is replaced. */
export function readEntries(documents: readonly BankDocument[]): BankData {
  const read = <Entry>(
    wanted: BankDocument['role'],
    readSection: (file: MountedFile, section: TdfSection) => Entry | undefined,
  ): Entry[] =>
    documents
      .filter(({ role }) => role === wanted)
      .flatMap(({ file, document }) => {
        const sections =
          wanted === 'unit' ? [findSection(document, 'unitinfo')] : document.sections;
        return sections.flatMap((section) => (section && readSection(file, section)) ?? []);
      });
  return {
    units: read('unit', readUnit),
    categories: read('categories', readCategory),
    weapons: read('weapons', readWeapon),
    interfaceSounds: read('interface', readInterfaceSound),
  };
}

/** Reads a bank as Total Annihilation does: whole files win, and a later weapon takes an ID. */
export function loadBank(mount: Mount): LoadedBank {
  const problems = [...mount.problems];
  const documents = readDocuments(mount, problems);
  const entries = readEntries(documents);
  const slots = new Map(entries.weapons.map((weapon) => [weapon.id, weapon]));
  const isKept = (weapon: Weapon): boolean =>
    weapon.id === undefined || slots.get(weapon.id) === weapon;
  const slotOf = ({ id }: Weapon): number => id ?? Number.MAX_SAFE_INTEGER;
  const weapons = entries.weapons
    .filter(isKept)
    .sort((first, second) => slotOf(first) - slotOf(second));
  return {
    ...mount,
    bank: new SoundBank({ ...entries, weapons }),
    documents,
    replacedWeapons: entries.weapons.filter((weapon) => !isKept(weapon)),
    problems,
  };
}

/** One layer's own sections. */
export interface LayerBank {
  readonly name: string;
  readonly data: BankData;
}

/**
 * Reads every layer of every mount and lays them over each other by section, so that packs hide
 * only what they name. The first mount is on top. Weapon IDs play no part.
 */
export function layerBanks(
  mounts: readonly Mount[],
): LoadedBank & { readonly layers: readonly LayerBank[] } {
  const problems = mounts.flatMap((mount) => mount.problems);
  const perLayer = mounts.flatMap((mount) =>
    mount.files.layers.map((layer) =>
      readDocuments({ ...mount, files: new FileSystem([layer]) }, problems),
    ),
  );
  const files = new FileSystem(mounts.flatMap((mount) => mount.files.layers));
  const layers = files.layers.map(({ name }, at) => ({ name, data: readEntries(perLayer[at]) }));
  const bottomUp = layers.map(({ data }) => data).reverse();
  // A replacement keeps the place of what it replaces, so category 0 stays the bottom layer's.
  const layered = <Entry extends { readonly name: string }>(
    pick: (data: BankData) => readonly Entry[],
  ): Entry[] => {
    const winners = bottomUp.flatMap((data) => [...firstByName(pick(data)).values()]);
    return [...new Map(winners.map((entry) => [foldCase(entry.name), entry])).values()];
  };
  return {
    files,
    layers,
    folders: mounts[0].folders,
    bank: new SoundBank({
      units: layered((data) => data.units),
      categories: layered((data) => data.categories),
      weapons: layered((data) => data.weapons),
      interfaceSounds: layered((data) => data.interfaceSounds),
    }),
    documents: perLayer.flat(),
    replacedWeapons: [],
    problems,
  };
}
