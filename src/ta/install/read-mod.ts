// Works out what a mod means to change in a game, beside the mods that are installed already.
import { InputError } from '../../text/index.ts';
import { whyEmpty } from '../audit/empty.ts';
import { excerpt } from '../audit/finding.ts';
import {
  ALLSOUND_TDF,
  firstByName,
  type LoadedBank,
  SOUND_TDF,
  stemOf,
  tablePath,
  WEAPON_SOUND_KEYS,
} from '../bank/index.ts';
import { foldPath } from '../mount/index.ts';
import { foldCase } from '../source.ts';
import {
  type Change,
  changesByMod,
  checkReplaced,
  inGameAlphabet,
  isEvent,
  type Line,
  playedTable,
  type ReplaceOptions,
  readCopy,
  refuseBadChanges,
  type TableChanges,
} from '../table/index.ts';
import { setTdfValue, type TdfDocument } from '../tdf/index.ts';
import type { ModContents } from './contents.ts';
import { pathOfValue, readSounds } from './read-sounds.ts';
import { fileFrom, type NewFile, readUnits, type UnitsOfMod } from './read-units.ts';

export interface ReadModOptions extends ReplaceOptions {
  /** Whether to go on though a line's sound is missing. */
  readonly force?: boolean | undefined;
}

/** A key of the mod that names a sound which it did not name in the game. */
interface Mention {
  readonly value: string;
  readonly file: string | undefined;
  readonly line: number;
}

type Rename = (value: string) => string;

const NO_CHANGES: TableChanges = { newSections: [], changes: [] };
const isWeaponSound = (key: string): boolean =>
  (WEAPON_SOUND_KEYS as readonly string[]).includes(foldCase(key));

function refuseIfBroken(mod: LoadedBank): void {
  // An archive without its trailer is skipped by the game, but its files are whole.
  const fault = mod.problems.find((it) => it.severity === 'error' && it.code !== 'missing-trailer');
  if (fault) {
    const file = `${fault.layer}/${fault.file}`;
    throw new InputError(fault.message, { file, line: fault.line ?? undefined });
  }
  const emptiness = whyEmpty(mod);
  if (emptiness) throw new InputError(emptiness, { file: mod.files.layers[0]?.name });
}

function tableOf({ files, folders }: LoadedBank, name: string): TdfDocument | undefined {
  const file = files.find(tablePath(folders, name));
  return file && readCopy(file);
}

function changesOf(
  table: TdfDocument | undefined,
  versions: readonly TdfDocument[],
  options: ReplaceOptions,
): TableChanges {
  if (!table) return NO_CHANGES;
  const { changes, newSections } = changesByMod(table, versions, options);
  refuseBadChanges(table, { changes, newSections });
  const sections = newSections.map(({ name, text }) => ({ name, text: inGameAlphabet(text) }));
  return { changes, newSections: sections };
}

const isNewIn = ({ subject, before }: Change, line: Line): boolean =>
  (isEvent(subject) || subject === 'sound') &&
  !before.some(({ sound }) => stemOf(sound) === stemOf(line.sound));

function mentionsIn({ changes }: TableChanges, table: TdfDocument | undefined): Mention[] {
  return changes.flatMap((change) =>
    change.after
      .filter((line) => isNewIn(change, line))
      .map(({ sound }) => ({ value: sound, file: table?.file, line: change.line })),
  );
}

function weaponMentions({ keyEdits, newWeapons }: UnitsOfMod, mod: LoadedBank): Mention[] {
  const edited = keyEdits
    .filter(({ key }) => isWeaponSound(key))
    .map(({ to, name, line }) => ({ value: to, file: mod.bank.weapon(name)?.place.file, line }));
  const added = newWeapons.flatMap(({ document: { file, sections } }) =>
    sections
      .flatMap(({ fields }) => fields.filter(({ key }) => isWeaponSound(key)))
      .map(({ value, line }) => ({ value, file, line })),
  );
  return [...edited, ...added];
}

/** Dead keys count too, since a mod copies them with their category. */
function pathsNamedBy(game: LoadedBank, tables: readonly TdfDocument[]): Set<string> {
  const values = [
    ...tables.flatMap(({ sections }) => sections.flatMap(({ fields }) => fields)),
    ...game.bank.data.weapons.flatMap(({ sounds }) => Object.values(sounds)),
  ];
  return new Set(values.map(({ value }) => pathOfValue(value)));
}

/** Two mods may each call a new category [HERO], and mean it for different units. */
function categoryRenames(
  voices: TableChanges,
  units: UnitsOfMod,
  mod: LoadedBank,
  others: readonly ModContents[],
): Map<string, string> {
  const renames = new Map<string, string>();
  const taken = firstByName(
    [voices, ...others.map((it) => it.voices)].flatMap((it) => it.newSections),
  );
  const speakersIn = (edits: ModContents['keyEdits'], category: string): string =>
    edits
      .filter(({ kind, to }) => kind === 'unit' && foldCase(to) === category)
      .map(({ name }) => foldCase(name))
      .sort()
      .join();
  for (const [key, { name }] of firstByName(voices.newSections)) {
    const hasSpeakers = mod.bank.data.units.some(
      ({ soundCategory }) => foldCase(soundCategory?.value ?? '') === key,
    );
    const speakers = speakersIn(units.keyEdits, key);
    const isOthers = others.some(
      (other) =>
        firstByName(other.voices.newSections).has(key) &&
        (speakers === '' || speakersIn(other.keyEdits, key) !== speakers),
    );
    if (!hasSpeakers || !isOthers) continue;
    let number = 2;
    while (taken.has(`${key}_${number}`)) number++;
    renames.set(key, `${name}_${number}`);
  }
  return renames;
}

function renamedTable(table: TableChanges, sound: Rename, section: Rename): TableChanges {
  return {
    newSections: table.newSections.map(({ name, text }) => ({
      name: section(name),
      text: name === section(name) ? text : `[${section(name)}${text.slice(text.indexOf(']'))}`,
    })),
    changes: table.changes.map((change) => ({
      ...change,
      section: section(change.section),
      after: change.after.map((it) =>
        isNewIn(change, it) ? { ...it, sound: sound(it.sound) } : it,
      ),
    })),
  };
}

function renamedFile(file: NewFile, isRenamed: (key: string) => boolean, rename: Rename): NewFile {
  let { document } = file;
  for (const { name, byKey } of file.document.sections) {
    for (const [key, { value }] of byKey) {
      if (!isRenamed(key) || rename(value) === value) continue;
      document = setTdfValue(document, name, key, rename(value));
    }
  }
  return { ...file, document };
}

/** `game` has no mod installed. What the user should know is added to `notes`. */
export function readMod(
  name: string,
  mod: LoadedBank,
  setting: { readonly game: LoadedBank; readonly others: readonly ModContents[] },
  options: ReadModOptions,
  notes: string[],
): ModContents {
  const { game, others } = setting;
  refuseIfBroken(mod);
  const tables = [SOUND_TDF, ALLSOUND_TDF].map((table) => tableOf(mod, table));
  const versions = [SOUND_TDF, ALLSOUND_TDF].map((it) => playedTable(game, it)?.versions ?? []);
  checkReplaced(
    tables.filter((table) => table !== undefined),
    options,
  );
  const [voices, interfaceSounds] = tables.map((it, at) => changesOf(it, versions[at], options));
  const units = readUnits(mod, game, notes);

  const mentions = [
    ...mentionsIn(voices, tables[0]),
    ...mentionsIn(interfaceSounds, tables[1]),
    ...weaponMentions(units, mod),
  ].filter(({ value }) => stemOf(value) !== '');
  const named = pathsNamedBy(game, versions.flat());
  const supplied = new Set(
    others.flatMap(({ sounds }) => sounds.map(({ path }) => foldPath(path))),
  );
  const objectTo = (cause: string, remedy: string, where: Omit<Mention, 'value'>): void => {
    if (!options.force) throw new InputError(`${cause}; ${remedy}, or give --force`, where);
    notes.push(cause);
  };
  for (const { value, ...where } of mentions) {
    const path = pathOfValue(value);
    if (mod.files.find(path) || game.files.find(path) || named.has(path) || supplied.has(path))
      continue;
    const cause = `${excerpt(path)} is neither in the mod nor in the game, so its line is silent`;
    objectTo(cause, 'add it with "sounds add"', where);
  }
  const categories = firstByName([
    ...(versions[0][0]?.sections ?? []),
    ...[voices, ...others.map((other) => other.voices)].flatMap((table) => table.newSections),
  ]);
  for (const { kind, name: unit, to, line } of units.keyEdits) {
    if (kind !== 'unit' || categories.has(foldCase(to)) || /^(?:\d*|none)$/i.test(to)) continue;
    const cause = `there is no category ${excerpt(to)}, so ${excerpt(unit)} speaks with category 0`;
    objectTo(cause, 'add it to sound.tdf', { file: mod.bank.unit(unit)?.place.file, line });
  }

  const introduced = new Set(mentions.map(({ value }) => pathOfValue(value)));
  const { sounds, renamed } = readSounds(mod, { game, others, introduced, named }, notes);
  const sections = categoryRenames(voices, units, mod, others);
  for (const [old, free] of sections) {
    notes.push(
      `[${excerpt(old)}] is installed as [${excerpt(free)}], since another mod has its name`,
    );
  }
  const sound: Rename = (value) => renamed.get(foldPath(stemOf(value))) ?? value;
  const section: Rename = (value) => sections.get(foldCase(value)) ?? value;
  return {
    name,
    voices: renamedTable(voices, sound, section),
    interfaceSounds: renamedTable(interfaceSounds, sound, (same) => same),
    keyEdits: units.keyEdits.map((edit) => ({
      ...edit,
      to: edit.kind === 'unit' ? section(edit.to) : sound(edit.to),
    })),
    sounds,
    additions: [
      ...units.newUnits.map((file) => renamedFile(file, (key) => key === 'soundcategory', section)),
      ...units.newWeapons.map((file) => renamedFile(file, isWeaponSound, sound)),
    ]
      .map(fileFrom)
      .concat(units.parts),
  };
}
