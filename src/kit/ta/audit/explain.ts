import { InputError } from '../../../base/text/index.ts';
import {
  type CategoryChoice,
  firstByName,
  type LoadedBank,
  readDocument,
  SOUND_EVENTS,
  type SoundEvent,
  type SoundReference,
  soundPath,
  tablePath,
  type Unit,
  type Weapon,
} from '../bank/index.ts';
import type { FileSystem, MountedFile } from '../mount/index.ts';
import { causeOf, type Place } from '../problem.ts';
import { faultInGame, inspectSound, type SoundInfo } from '../sound/index.ts';
import { foldCase } from '../source.ts';
import { type Spot, spotIn } from './finding.ts';
import { deadKeysOf } from './keys.ts';
import { readSoundFile } from './sound-files.ts';

/** The last link of a chain: the file that a stem opens. */
export interface FileLink {
  readonly path: string;
  /** Null where the file is missing. */
  readonly layer: string | null;
  readonly hiddenLayers: readonly string[];
  readonly info?: SoundInfo | undefined;
  /** Why TA would play silence or noise. */
  readonly fault?: string | undefined;
}

interface KeyLink {
  readonly key: string;
  readonly value: string;
  readonly place: Place;
  readonly caption?: string;
  /** Null for an empty value, which is silence. */
  readonly file: FileLink | null;
}

/** Each step from a unit to its sound files, as plain data. */
export interface UnitChain {
  readonly unit: Pick<Unit, 'name' | 'title' | 'place'>;
  readonly soundCategory: Unit['soundCategory'] | null;
  readonly by: CategoryChoice['by'];
  readonly category: {
    readonly name: string;
    readonly number: number;
    readonly place: Place;
  } | null;
  readonly events: readonly { readonly event: SoundEvent; readonly variants: readonly KeyLink[] }[];
  readonly deadKeys: readonly { event: SoundEvent; line: number; message: string }[];
  readonly weapons: readonly {
    readonly key: string;
    readonly value: string;
    readonly place: Place;
    readonly weapon: (Omit<Weapon, 'sounds'> & { readonly sounds: readonly KeyLink[] }) | null;
  }[];
  /** Copies of the FBI, and of the category that it names, in files that lose to another layer. */
  readonly hidden: readonly Spot[];
}

export function describeSoundFile(file: MountedFile): Pick<FileLink, 'info' | 'fault'> {
  try {
    const bytes = readSoundFile(file);
    return { info: inspectSound(bytes), fault: faultInGame(bytes) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { fault: causeOf(error, file.path) };
  }
}

export function linkTo(files: FileSystem, stem: string): FileLink {
  const [winner, ...hidden] = files.copies(soundPath(stem));
  const hiddenLayers = hidden.map(({ layer }) => layer.name);
  if (!winner) return { path: soundPath(stem), layer: null, hiddenLayers };
  return {
    path: winner.path,
    layer: winner.layer.name,
    hiddenLayers,
    ...describeSoundFile(winner),
  };
}

function hiddenCopies(
  { files, folders, documents }: LoadedBank,
  unit: Unit,
  category: string | undefined,
): Spot[] {
  const isMerged = documents.some(({ role, isMerged }) => role === 'categories' && isMerged);
  const tables = files.copies(tablePath(folders)).slice(isMerged ? 2 : 1);
  return [
    ...files
      .copies(unit.place.file)
      .slice(1)
      .map((file) => spotIn(file)),
    ...tables.flatMap((file) => {
      const sections = firstByName(readDocument(file, [])?.sections ?? []);
      const section = category === undefined ? undefined : sections.get(foldCase(category));
      return section ? [spotIn(file, section)] : [];
    }),
  ];
}

/** With an event, the other events and the weapons are left out. */
export function explainUnit(loaded: LoadedBank, unit: Unit, only?: SoundEvent): UnitChain {
  const { bank, files, documents } = loaded;
  const { category, number, by } = bank.categoryOf(unit);
  const link = (key: string, { value, place, stem }: SoundReference): KeyLink => ({
    key,
    value,
    place,
    file: stem ? linkTo(files, stem) : null,
  });
  const table = documents.find(({ role }) => role === 'categories');
  // Merging closes a mod's gaps, and its sections have other numbers than the game's.
  const section = table?.isMerged ? undefined : table?.document.sections[number];
  const weapons = Object.entries(only ? {} : unit.weapons).filter(([, { value }]) => value);
  return {
    unit: { name: unit.name, title: unit.title, place: unit.place },
    soundCategory: unit.soundCategory ?? null,
    by,
    category: category ? { name: category.name, number, place: category.place } : null,
    events: (only ? [only] : SOUND_EVENTS).map((event) => ({
      event,
      variants: (category?.events[event] ?? []).map((variant) => ({
        ...link(variant.key, variant),
        caption: variant.caption,
      })),
    })),
    deadKeys: (section ? deadKeysOf(section) : [])
      .filter(({ event }) => !only || event === only)
      .map(({ event, field, message }) => ({ event, line: field.line, message })),
    weapons: weapons.map(([key, { value, place }]) => {
      const weapon = bank.weapon(value);
      const sounds = Object.entries(weapon?.sounds ?? {}).map((entry) => link(...entry));
      return { key, value, place, weapon: weapon ? { ...weapon, sounds } : null };
    }),
    hidden: hiddenCopies(
      loaded,
      unit,
      by === 'unknown-name' ? unit.soundCategory?.value : category?.name,
    ),
  };
}
