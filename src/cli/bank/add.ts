import { existsSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Command } from 'commander';
import { onFile, readFile, withLock, writeFile } from '../../base/files/index.ts';
import { InputError } from '../../base/text/index.ts';
import {
  type AddedLine,
  type AdditionPlan,
  chooseVoices,
  counted,
  excerpt,
  type FileSource,
  findEvent,
  findSpeaker,
  isArchiveName,
  type LoadedBank,
  loadAlone,
  loadBank,
  mount,
  openVoices,
  optionsFor,
  planAddition,
  RECORDING_LIMITS,
  readTake,
  someOf,
  type Take,
  unitNamed,
  type Voices,
} from '../../kit/ta/index.ts';
import { openFolder, openSource } from '../../kit/ta/node/index.ts';
import { jsonOption } from '../options.ts';
import { print, printJson, progressBar } from '../output.ts';
import { whirlkartVoices } from '../studio/workshop.ts';
import { activeAlias, activeContext, readContexts } from './contexts.ts';
import { warnOfOmissions } from './describe.ts';
import { type MountFlags, mountOptionsOf, openMount, withMountOptions } from './open.ts';

interface AddFlags extends MountFlags {
  caption?: string;
  ownCategory?: boolean;
  categoryName?: string;
  trim: boolean;
  level: boolean;
  dryRun?: boolean;
  json?: boolean;
}

const MOST_NAMED_UNITS = 8;

function checkFolder(folder: string): void {
  const stats = onFile(folder, () => statSync(folder, { throwIfNoEntry: false }));
  if (stats ? stats.isDirectory() : !isArchiveName(folder)) return;
  const remedy = isArchiveName(folder)
    ? `name a folder; "whirlkart hpi extract" unpacks an archive into one`
    : "name the mod's folder first, then the unit, the event and the recordings";
  throw new InputError(`lines are added to a mod's folder, and this is none; ${remedy}`, {
    file: folder,
  });
}

/** The flags that mount the game: those that were given, or else the current context's. */
function gameFlags(flags: MountFlags): MountFlags & { base: string[] } {
  if (flags.base) return { ...flags, base: flags.base };
  const context = activeContext();
  return { ...context, ...flags, base: [context.path, ...(context.base ?? [])] };
}

/** Whether a unit is there, with the category that it names. */
function hasVoice({ bank }: LoadedBank, typed: string): boolean {
  const unit = unitNamed(bank, typed);
  return unit !== undefined && bank.categoryOf(unit).by === 'name';
}

/** The game without the mods that are installed in it, unless the unit has its voice from one. */
function loadGame(folder: string, typed: string, flags: AddFlags): LoadedBank {
  const given = gameFlags(flags);
  // A mod that is yet to be made cannot be mounted, so the game stands in for it.
  const mounted = openMount(existsSync(folder) ? folder : given.base[0], given);
  const loaded = loadBank(mounted.mountBase?.() ?? mounted);
  warnOfOmissions(
    loaded.problems.filter(({ code }) => code !== 'renamed-part'),
    loaded.files,
  );
  const isOwn = existsSync(folder) && unitNamed(loadAlone(openFolder(folder), {}).bank, typed);
  if (isOwn || hasVoice(loaded, typed)) return loaded;
  const sources = given.base.map(openSource);
  const withMods = loadBank(mount(sources, optionsFor(sources, mountOptionsOf(given))));
  return hasVoice(withMods, typed) ? withMods : loaded;
}

/** Returns a function that reads the mod as it is by then. The game is read once. */
function voiceReader(folder: string, typed: string, flags: AddFlags): () => Voices {
  const options = mountOptionsOf(flags);
  let game: LoadedBank | undefined;
  const loadOnce = (): LoadedBank => (game ??= loadGame(folder, typed, flags));
  return () => {
    const mod: FileSource = existsSync(folder)
      ? openFolder(folder)
      : { name: folder, kind: 'folder', files: [] };
    if (flags.base) return openVoices(mod, { target: 'ta', loaded: loadOnce() }, options);
    const loadUsualGame = (): LoadedBank | undefined =>
      activeAlias(readContexts()) === undefined ? undefined : loadOnce();
    return chooseVoices({ mod, options, whirlkart: whirlkartVoices(mod), loadUsualGame }, typed);
  };
}

async function readTakes(files: readonly string[], flags: AddFlags): Promise<Take[]> {
  const showProgress = progressBar('Converting', !flags.json);
  const takes: Take[] = [];
  try {
    for (const file of files) {
      showProgress(takes.length / files.length);
      takes.push(await readTake(file, readFile(file, RECORDING_LIMITS.bytes)));
    }
  } finally {
    showProgress(1);
  }
  return takes;
}

function writePlan(folder: string, plan: AdditionPlan): AdditionPlan {
  const files = plan.files.map(({ path, bytes }) => ({ location: join(folder, path), bytes }));
  for (const { location } of files) {
    // A link can hide a file from the mod's listing, and it may be somebody's recording.
    if (/\.wav$/i.test(location) && existsSync(location))
      throw new InputError('a sound is here already; rename the recording', { file: location });
    onFile(location, () => mkdirSync(dirname(location), { recursive: true }));
  }
  for (const { location, bytes } of files) writeFile(location, (append) => append(bytes));
  return plan;
}

/** Quotes a path if a shell would need that. */
const quoted = (path: string): string => (/^[\w@%+=:,./\\-]+$/.test(path) ? path : `"${path}"`);

function nextCommand(
  folder: string,
  { target }: AdditionPlan,
  { game }: Voices,
  flags: AddFlags,
): string | null {
  if (target === 'game') return null;
  if (target === 'whirlkart') return `whirlkart --mod ${quoted(folder)}`;
  const gameFolder = game && gameFlags(flags).base.find((path) => statSync(path).isDirectory());
  const { unitsDir, weaponsDir, gamedataDir, gp3 } = game ? gameFlags(flags) : flags;
  const parts = {
    'units-dir': unitsDir,
    'weapons-dir': weaponsDir,
    'gamedata-dir': gamedataDir,
    gp3,
  };
  const named = Object.entries(parts).flatMap(([flag, name]) => (name ? [`--${flag}`, name] : []));
  return `whirlkart sounds install ${[folder, gameFolder ?? 'GAME', ...named].map(quoted).join(' ')}`;
}

function describeLine({ recording, key, stem, made }: AddedLine): string {
  if (!made) return `  ${key}=${stem} is ${recording} already, so it is not added again`;
  const { seconds, trimmedSeconds, gainDecibels } = made;
  const facts = [
    `${seconds.toFixed(2)} s`,
    trimmedSeconds >= 0.005 && `${trimmedSeconds.toFixed(2)} s of silence trimmed`,
    Math.abs(gainDecibels) >= 0.05 &&
      `turned ${gainDecibels > 0 ? 'up' : 'down'} by ${Math.abs(gainDecibels).toFixed(1)} dB`,
  ];
  return `  ${key}=${stem} from ${recording}: ${facts.filter(Boolean).join(', ')}`;
}

function printPlan(folder: string, plan: AdditionPlan, flags: AddFlags): void {
  const { unit, category, copiedFrom, event, level, lines, sharedWith, notes, files } = plan;
  const copy = copiedFrom === null ? '' : `, its own copy of [${excerpt(copiedFrom)}]`;
  print(`${unit === null ? '' : `${excerpt(unit)} speaks with `}[${excerpt(category)}]${copy}:`);
  for (const line of lines) print(describeLine(line));
  if (level && lines.some(({ made }) => made)) {
    const source = {
      event: `that of the other ${event} lines`,
      category: "that of the category's other lines",
      default: 'the default, since no other line could be measured',
    }[level.from];
    print(`The level to match is ${level.decibels.toFixed(1)} dB, ${source}.`);
  }
  if (sharedWith.length > 0) {
    const who = counted(sharedWith.length, unit === null ? 'unit' : 'other unit');
    print(
      `${who} will say it${unit === null ? '' : ' too'}: ${someOf(sharedWith.map(excerpt), MOST_NAMED_UNITS)}.`,
    );
    if (unit !== null) print(`With --own-category, a line is for ${excerpt(unit)} alone.`);
  }
  for (const note of notes) print(`note: ${note}`);
  for (const { path } of files)
    print(`${flags.dryRun ? 'Would write' : 'Wrote'} ${join(folder, path)}`);
  if (files.length === 0) print('There is nothing to write.');
}

async function runAdd(
  folder: string,
  typed: string,
  typedEvent: string,
  files: string[],
  flags: AddFlags,
): Promise<void> {
  checkFolder(folder);
  const event = findEvent(typedEvent);
  const readVoices = voiceReader(folder, typed, flags);
  const voices = readVoices();
  // A mistyped name is reported before the recordings are decoded, which may take a while.
  findSpeaker(voices, typed);
  const takes = await readTakes(files, flags);
  const planFor = (now: Voices): AdditionPlan => {
    const folders = existsSync(folder) ? onFile(folder, () => readdirSync(folder)) : [];
    return planAddition(now, { ...flags, speaker: findSpeaker(now, typed), event, takes, folders });
  };
  // What is refused must leave no new folder behind, so the first plan is made without the lock.
  let plan = planFor(voices);
  if (!flags.dryRun && plan.files.length > 0) {
    onFile(folder, () => mkdirSync(folder, { recursive: true }));
    plan = withLock(folder, () => writePlan(folder, planFor(readVoices())));
  }
  const next = nextCommand(folder, plan, voices, flags);
  if (flags.json) {
    const written = plan.files.map(({ path }) => path);
    printJson({ mod: folder, dryRun: flags.dryRun ?? false, ...plan, files: written, next });
    return;
  }
  printPlan(folder, plan, flags);
  if (!flags.dryRun) print(next ? `To hear it, run: ${next}` : 'To hear it, start the game.');
}

export function addAddCommand(sounds: Command): void {
  withMountOptions(sounds.command('add'))
    .description('give a unit new lines: converts, trims, levels and numbers each recording')
    .argument('<mod>', "the mod's folder, which is made if need be")
    .argument('<unit>', "a UnitName, its FBI's name, or a category")
    .argument('<event>', 'one of the 23 events, such as select')
    .argument('<files...>', 'WAV, MP3, Ogg or FLAC recordings')
    .option('--caption <text>', 'the text that is shown with each of the lines')
    .option(
      '--own-category',
      'give the unit its own copy of its category, so that no other changes',
    )
    .option('--category-name <name>', 'the same, under this name (default: UNIT_VOICE)')
    .option('--no-trim', 'keep the silence at both ends')
    .option('--no-level', "keep the recording's own level")
    .option('--dry-run', 'show what would be written, and write nothing')
    .addOption(jsonOption())
    .action(runAdd);
}
