// Decides which file each line of the layered bank plays. Mods are made independently, so their
// files may have the same names.
import { groupBy } from '../../base/math/index.ts';
import {
  attempt,
  type BankData,
  counted,
  FileSystem,
  firstByName,
  foldCase,
  inspectSound,
  type LayerBank,
  layerBanks,
  type Mount,
  type MountedFile,
  type Problem,
  readSoundFile,
  SoundBank,
  type SoundReference,
  soundPath,
  type Weapon,
} from '../../kit/ta/index.ts';

/** No TDF value can hold this character, so a stem with it clashes with no other. */
const COPY_MARK = ';';

export interface GameSounds {
  /** Where several files of one name play, all but one have a mark and a number after the stem. */
  readonly bank: SoundBank;
  /** The intact sounds that the bank names, and the music. */
  readonly files: FileSystem;
}

type Section = BankData['interfaceSounds'][number] | Weapon;

/** A stem as its author wrote it. */
export const writtenStem = (stem: string): string => stem.split(COPY_MARK)[0];

const soundsOf = (section: Section): SoundReference[] =>
  'sound' in section ? [section.sound] : Object.values(section.sounds);

function referencesIn({ categories, weapons, interfaceSounds }: BankData): SoundReference[] {
  return [
    ...categories.flatMap(({ events }) => Object.values(events).flat()),
    ...[...weapons, ...interfaceSounds].flatMap(soundsOf),
  ].filter(({ stem }) => stem);
}

/** Every stem that a bank names. */
export function stemsIn(data: BankData): string[] {
  return [...new Set(referencesIn(data).map(({ stem }) => stem))];
}

function withStems(data: BankData, stemFor: (sound: SoundReference) => string): BankData {
  const renamed = <Sound extends SoundReference>(sound: Sound): Sound =>
    sound.stem ? { ...sound, stem: stemFor(sound) } : sound;
  const mapValues = <Value>(
    record: Partial<Record<string, Value>>,
    change: (value: Value) => Value,
  ): Record<string, Value> =>
    Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value as Value)]));
  return {
    units: data.units,
    categories: data.categories.map((category) => ({
      ...category,
      events: mapValues(category.events, (variants) => variants.map(renamed)),
    })),
    weapons: data.weapons.map((weapon) => ({
      ...weapon,
      sounds: mapValues(weapon.sounds, renamed),
    })),
    interfaceSounds: data.interfaceSounds.map((entry) => ({
      ...entry,
      sound: renamed(entry.sound),
    })),
  };
}

/**
 * Picks among files of the same name. A file that its own layer's tables name plays only for that
 * layer. Any other file replaces every sound of its name.
 */
class FileChooser {
  readonly #files: FileSystem;
  readonly #namedBy: ReadonlyMap<string, ReadonlySet<string>>;
  readonly #synthesised: ReadonlySet<string>;
  readonly #problems: Problem[];
  readonly #checked = new Map<MountedFile, boolean>();

  /** The last layer is the built-in one. */
  constructor(files: FileSystem, layers: readonly LayerBank[], problems: Problem[]) {
    this.#files = files;
    this.#namedBy = new Map(layers.map(({ name, data }) => [name, new Set(stemsIn(data))]));
    this.#synthesised = new Set(stemsIn(layers[layers.length - 1].data));
    this.#problems = problems;
  }

  #isIntact(file: MountedFile): boolean {
    if (!this.#checked.has(file)) {
      const where = { code: 'damaged-sound', file: file.path, layer: file.layer.name };
      const info = attempt(this.#problems, where, () => inspectSound(readSoundFile(file)));
      this.#checked.set(file, info !== undefined);
    }
    return this.#checked.get(file) === true;
  }

  fileFor({ stem, place }: SoundReference): MountedFile | undefined {
    const copies = this.#files.copies(soundPath(stem));
    const isOpen = ({ layer: { name } }: MountedFile): boolean =>
      name === place.layer || !this.#namedBy.get(name)?.has(stem);
    const open = copies.find((file) => isOpen(file) && this.#isIntact(file));
    // Failing that, a mod borrows another mod's file, as a mod for TA borrows from the base game.
    return open || this.#synthesised.has(stem) ? open : copies.find((file) => this.#isIntact(file));
  }

  /**
   * Whether all of a section's sounds are missing. An empty value is deliberate silence, so it does
   * not count.
   */
  lacksAllSounds(section: Section): boolean {
    const sounds = soundsOf(section);
    const isMissing = (sound: SoundReference): boolean =>
      sound.stem !== '' && !this.#synthesised.has(sound.stem) && !this.fileFor(sound);
    return sounds.length > 0 && sounds.every(isMissing);
  }
}

function reportReplaced(sections: readonly Section[]): Problem[] {
  return [...groupBy(sections, ({ place }) => place.layer).values()].map(([first, ...others]) => {
    const more = others.length > 0 ? ` and ${counted(others.length, 'other section')}` : '';
    const message = `no mod holds the sounds of [${first.name}]${more}, so the earlier ones play`;
    return { severity: 'warning', code: 'missing-sound', ...first.place, message };
  });
}

/**
 * Replaces each section whose sounds are all missing with an earlier layer's. A mod for TA names
 * the base game's clicks and music, and must not silence ours because those files are absent.
 */
function replaceMissingSections(
  data: BankData,
  layers: readonly LayerBank[],
  chooser: FileChooser,
  problems: Problem[],
): BankData {
  const replaced: Section[] = [];
  const heard = <Entry extends Section>(pick: (data: BankData) => readonly Entry[]): Entry[] => {
    const all = layers.flatMap((layer) => [...firstByName(pick(layer.data)).values()]);
    const byName = groupBy(all, ({ name }) => foldCase(name));
    return pick(data).map((winner) => {
      const copies = byName.get(foldCase(winner.name)) ?? [];
      const entry = copies.find((copy) => !chooser.lacksAllSounds(copy)) ?? winner;
      if (entry !== winner) replaced.push(winner);
      return entry;
    });
  };
  const interfaceSounds = heard((each) => each.interfaceSounds);
  const weapons = heard((each) => each.weapons);
  problems.push(...reportReplaced(replaced));
  return { ...data, interfaceSounds, weapons };
}

/**
 * Lays the mods' sounds over the built-in ones, later mods on top. What is wrong in them is added
 * to `problems`.
 */
export function layerSounds(
  builtIn: Mount,
  mods: readonly Mount[],
  problems: Problem[],
): GameSounds {
  const loaded = layerBanks([builtIn, ...mods].reverse());
  problems.push(...loaded.problems.filter(({ severity }) => severity !== 'note'));
  const chooser = new FileChooser(loaded.files, loaded.layers, problems);
  const data = replaceMissingSections(loaded.bank.data, loaded.layers, chooser, problems);

  const files = loaded.files.filesIn('music', '.mp3');
  const stems = new Map<SoundReference, string>();
  for (const [stem, sounds] of groupBy(referencesIn(data), (sound) => sound.stem)) {
    const byFile = groupBy(sounds, (sound) => chooser.fileFor(sound));
    // The synthesiser knows a sound only by its plain stem.
    let copy = byFile.delete(undefined) ? 1 : 0;
    for (const [file, users] of byFile as Map<MountedFile, SoundReference[]>) {
      const unique = copy === 0 ? stem : `${stem}${COPY_MARK}${copy}`;
      copy++;
      files.push({ ...file, path: soundPath(unique) });
      for (const sound of users) stems.set(sound, unique);
    }
  }
  return {
    bank: new SoundBank(withStems(data, (sound) => stems.get(sound) ?? sound.stem)),
    files: new FileSystem([{ name: 'mods', kind: 'folder', files }]),
  };
}
