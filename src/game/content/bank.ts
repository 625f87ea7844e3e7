import {
  type BankData,
  type Category,
  foldCase,
  type MountedFile,
  type SoundBank,
  soundPath,
} from '../../kit/ta/index.ts';
import type { Content } from './content.ts';
import type { DriverDefinition } from './roster.ts';
import { type GameSounds, stemsIn } from './sounds.ts';

/** What a browser needs in order to resolve every sound of the game. */
export interface ServedBank {
  readonly data: BankData;
  /** The paths, in lower case, of what mods supply. Any other sound is synthesised or silent. */
  readonly files: readonly string[];
}

export interface HostedBank {
  readonly served: ServedBank;
  /** The only files of a mod that players can fetch. */
  readonly files: ReadonlyMap<string, MountedFile>;
}

/** The part of a bank that the game uses. */
export function serveBank({ bank, files }: GameSounds, { drivers, items }: Content): HostedBank {
  const weaponNames = new Set(items.flatMap(({ id, effect }) => [id, effect.kind]));
  const data = {
    ...bank.data,
    units: drivers.flatMap(({ id }) => bank.unit(id) ?? []),
    weapons: [...weaponNames].flatMap((name) => bank.weapon(name) ?? []),
  };
  const byPath = new Map<string, MountedFile>();
  for (const path of [
    ...stemsIn(data).map(soundPath),
    ...files.filesIn('music', '.mp3').map((file) => foldCase(file.path)),
  ]) {
    const file = files.find(path);
    if (file) byPath.set(path, file);
  }
  return { served: { data, files: [...byPath.keys()] }, files: byPath };
}

/**
 * Finds a driver's sound category. The unit with the driver's id names it. Without such a unit, it
 * is the category with that id as its name, or else category 0.
 */
export function voiceOf(bank: SoundBank, { id }: DriverDefinition): Category | undefined {
  const unit = bank.unit(id);
  return unit ? bank.categoryOf(unit).category : (bank.category(id) ?? bank.data.categories[0]);
}
