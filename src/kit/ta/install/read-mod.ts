// Works out what a mod means to change in a game, beside the mods that are installed already.
import { InputError } from '../../../base/text/index.ts';
import { whyEmpty } from '../audit/empty.ts';
import { excerpt, someOf } from '../audit/finding.ts';
import {
  ALLSOUND_TDF,
  firstByName,
  type LoadedBank,
  SOUND_TDF,
  stemOf,
  tablePath,
} from '../bank/index.ts';
import { foldPath } from '../mount/index.ts';
import { fileOf, foldCase } from '../source.ts';
import {
  checkedChanges,
  checkReplaced,
  isEvent,
  playedTable,
  type ReplaceOptions,
  readCopy,
  type TableChanges,
} from '../table/index.ts';
import { encodeTdf, parseTdf, type TdfDocument } from '../tdf/index.ts';
import {
  categoryNames,
  parentsOf,
  type UnitsByCategory,
  unitFilesOf,
  unitsByCategoryOf,
  withParents,
} from './category-names.ts';
import type { KeyEdit, ModContents } from './contents.ts';
import {
  type KeyChoice,
  type Mention,
  mentionsIn,
  newTableKeys,
  type Rename,
  weaponMentions,
  weaponSoundKeys,
  withRenamed,
} from './mentions.ts';
import { pathOfValue, readSounds } from './read-sounds.ts';
import { type NewFile, readUnits } from './read-units.ts';

export interface ReadModOptions extends ReplaceOptions {
  /** Whether to go on though a sound or a category that the mod names is missing. */
  readonly force?: boolean | undefined;
}

export interface Setting {
  /** With no mod installed. */
  readonly game: LoadedBank;
  /** The mods that are installed already. */
  readonly others: readonly ModContents[];
}

interface ModTable {
  /** Empty where the mod has none. */
  readonly document: TdfDocument;
  /** The game's, the newest first. */
  readonly versions: readonly TdfDocument[];
}

/** Something that a mod names, and that is not there. */
interface MissingReference extends Omit<Mention, 'value'> {
  readonly cause: string;
  readonly remedy: string;
}

const categoryKey: KeyChoice = ({ byKey }) => [byKey.get('soundcategory') ?? []].flat();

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

function tableOf({ files, folders }: LoadedBank, game: LoadedBank, name: string): ModTable {
  const file = files.find(tablePath(folders, name));
  const versions = playedTable(game, name)?.versions ?? [];
  return { document: file ? readCopy(file) : parseTdf(''), versions };
}

/** Dead keys count too, since a mod copies them with their category. */
function pathsNamedBy(game: LoadedBank, tables: readonly ModTable[]): Set<string> {
  const sections = tables.flatMap(({ versions }) => versions).flatMap((it) => it.sections);
  const values = [
    ...sections.flatMap(({ fields }) => fields),
    ...game.bank.data.weapons.flatMap(({ sounds }) => Object.values(sounds)),
  ];
  return new Set(values.map(({ value }) => pathOfValue(value)));
}

function missingSounds(
  mentions: readonly Mention[],
  isThere: (path: string) => boolean,
): MissingReference[] {
  return mentions
    .filter(({ value }) => stemOf(value) !== '' && !isThere(pathOfValue(value)))
    .map(({ value, ...where }) => ({
      ...where,
      cause: `${excerpt(pathOfValue(value))} is neither in the mod nor in the game, so its line is silent`,
      remedy: 'add the file',
    }));
}

function missingCategories(
  edits: readonly KeyEdit[],
  known: ReadonlyMap<string, unknown>,
  mod: LoadedBank,
): MissingReference[] {
  return edits
    .filter(
      ({ kind, to }) => kind === 'unit' && !known.has(foldCase(to)) && !/^(?:\d*|none)$/i.test(to),
    )
    .map(({ name, to, line }) => ({
      file: mod.bank.unit(name)?.place.file,
      line,
      cause: `there is no category ${excerpt(to)}, so ${excerpt(name)} speaks with category 0`,
      remedy: 'add it to sound.tdf',
    }));
}

/** Misspelt names, which would otherwise be installed without a word and never be heard. */
function unheard(
  { newSections, changes }: TableChanges,
  { bank }: LoadedBank,
  speakers: readonly UnitsByCategory[],
): string[] {
  const named = new Set([
    ...bank.data.units.map((unit) => foldCase(unit.soundCategory?.value ?? '')),
    ...speakers.flatMap((it) => [...it.keys()]),
  ]);
  const unused = newSections.filter(({ name }) => !named.has(foldCase(name)));
  const dead = changes.filter(({ subject, after }) => !isEvent(subject) && after.length > 0);
  return [
    ['no unit speaks with', unused.map(({ name }) => `[${excerpt(name)}]`)] as const,
    ['no event has the key', [...new Set(dead.map(({ subject }) => excerpt(subject)))]] as const,
  ]
    .filter(([, names]) => names.length > 0)
    .map(([cause, names]) => `${cause} ${someOf(names, 4)}; "sounds check --base" tells more`);
}

function withSectionNames({ newSections, changes }: TableChanges, rename: Rename): TableChanges {
  return {
    newSections: newSections.map(({ name, text }) => ({
      name: rename(name),
      text: name === rename(name) ? text : `[${rename(name)}${text.slice(text.indexOf(']'))}`,
    })),
    changes: changes.map((change) => ({ ...change, section: rename(change.section) })),
  };
}

/** What the user should know is added to `notes`. */
export function readMod(
  name: string,
  mod: LoadedBank,
  { game, others }: Setting,
  options: ReadModOptions,
  notes: string[],
): ModContents {
  refuseIfBroken(mod);
  const tables = [SOUND_TDF, ALLSOUND_TDF].map((table) => tableOf(mod, game, table));
  checkReplaced(
    tables.map(({ document }) => document),
    options,
  );
  const units = readUnits(mod, game, notes);
  const speakers = unitsByCategoryOf(
    units.keyEdits,
    units.newUnits.map(({ document }) => document),
  );
  const parents = parentsOf(speakers, game);
  const neighbours = others.map(({ voices, keyEdits, additions }) => ({
    voices,
    speakers: unitsByCategoryOf(keyEdits, unitFilesOf(additions)),
  }));
  const mentions = [
    ...tables.flatMap(({ document, versions }) =>
      mentionsIn(document, newTableKeys(versions, parents)),
    ),
    ...weaponMentions(units, mod),
  ];

  const named = pathsNamedBy(game, tables);
  const introduced = new Set(mentions.map(({ value }) => pathOfValue(value)));
  const { sounds, renamed } = readSounds(mod, { game, others, introduced, named }, notes);
  const sound: Rename = (value) => renamed.get(foldPath(stemOf(value))) ?? value;
  const [voices, interfaceSounds] = tables.map(({ document, versions }) =>
    checkedChanges(
      withRenamed(document, newTableKeys(versions, parents), sound),
      versions,
      options,
    ),
  );

  const supplied = new Set(sounds.map(({ path }) => foldPath(path)));
  const isThere = (path: string): boolean =>
    supplied.has(path) || named.has(path) || Boolean(mod.files.find(path) ?? game.files.find(path));
  const categories = firstByName([
    ...tables[0].versions.flatMap(({ sections }) => sections),
    ...[voices, ...others.map((other) => other.voices)].flatMap((table) => table.newSections),
  ]);
  const lacks = [
    ...missingSounds(mentions, isThere),
    ...missingCategories(units.keyEdits, categories, mod),
  ];
  if (lacks.length > 0 && !options.force) {
    throw new InputError(`${lacks[0].cause}; ${lacks[0].remedy}, or give --force`, lacks[0]);
  }
  notes.push(
    ...lacks.map(({ cause }) => cause),
    ...unheard(voices, game, [speakers, ...neighbours.map((it) => it.speakers)]),
  );

  const sections = categoryNames({ voices, speakers }, neighbours);
  for (const [old, free] of sections) {
    notes.push(
      `[${excerpt(old)}] is installed as [${excerpt(free)}], so that it plays beside another mod's`,
    );
  }
  const section: Rename = (value) => sections.get(foldCase(value)) ?? value;
  const filesOf = (
    files: readonly NewFile[],
    keys: KeyChoice,
    rename: Rename,
  ): ModContents['additions'] =>
    files.map(({ path, document }) => fileOf(path, encodeTdf(withRenamed(document, keys, rename))));
  return {
    name,
    voices: withSectionNames(withParents(voices, parents, tables[0].versions), section),
    interfaceSounds,
    keyEdits: units.keyEdits.map((edit) => ({
      ...edit,
      to: edit.kind === 'unit' ? section(edit.to) : sound(edit.to),
    })),
    sounds,
    additions: [
      ...filesOf(units.newUnits, categoryKey, section),
      ...filesOf(units.newWeapons, weaponSoundKeys, sound),
      ...units.parts,
    ],
  };
}
