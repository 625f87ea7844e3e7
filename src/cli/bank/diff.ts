import { existsSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import type { Command } from 'commander';
import { InputError } from '../../base/text/index.ts';
import {
  counted,
  type Difference,
  diffBanks,
  type FileSource,
  groupDifferences,
  isPartialTable,
  type LoadedBank,
  loadAlone,
  previewInstall,
  whyEmpty,
} from '../../kit/ta/index.ts';
import {
  fileOnDisk,
  installedMods,
  partsOfGame,
  withoutInstalledMods,
} from '../../kit/ta/node/index.ts';
import { jsonOption } from '../options.ts';
import { print, printJson, printTable } from '../output.ts';
import { activeAlias, activeContext, readContexts } from './contexts.ts';
import { warnOfOmissions } from './describe.ts';
import { type MountFlags, mountOptionsOf, openMod, withMountOptions } from './open.ts';
import { type ReplaceFlags, replaceOptionsOf, withReplaceOptions } from './replace-options.ts';

interface DiffFlags extends MountFlags, ReplaceFlags {
  all?: boolean;
  json?: boolean;
}

const MOST_GROUPS = 20;

export function printDifferences(differences: readonly Difference[], showsAll = false): void {
  const groups = groupDifferences(differences, showsAll ? Infinity : undefined);
  const shown = showsAll ? groups : groups.slice(0, MOST_GROUPS);
  for (const { heading, rows } of shown) {
    print(heading);
    printTable(rows.map(([event, change]) => [`  ${event}`, change]));
  }
  const rest = groups.slice(shown.length).flatMap(({ units }) => units).length;
  if (shown.length < groups.length) print(`and ${rest} more; "sounds diff --all" lists them`);
}

/** Folders and archives, as if they were all copied into the first. */
function asOneFolder(sources: readonly FileSource[]): FileSource {
  const files = sources.flatMap(({ kind, name, files: own }) =>
    kind === 'folder' ? own : [fileOnDisk(name, basename(name), statSync(name).size)],
  );
  return { name: sources[0].name, kind: 'folder', files };
}

function load(source: FileSource, flags: DiffFlags): LoadedBank {
  const loaded = loadAlone(source, partsOfGame(source.name, mountOptionsOf(flags)));
  warnOfOmissions(loaded.problems, loaded.files);
  const emptiness = whyEmpty(loaded);
  if (emptiness) throw new InputError(emptiness, { file: source.name });
  return loaded;
}

/** The game without any mod, and then with each of these. */
function overGame(mods: FileSource[], bases: FileSource[], flags: DiffFlags): LoadedBank[] {
  const game = asOneFolder(bases.map(withoutInstalledMods));
  const parts = partsOfGame(game.name, mountOptionsOf(flags));
  const withMods = mods.map((mod) => previewInstall(mod, game, parts, replaceOptionsOf(flags)));
  return [load(game, flags), ...withMods];
}

/** Whether a bank is too small to be another version of the game, and so is meant to go into it. */
function isModFor(mod: LoadedBank, game: LoadedBank): boolean {
  const [own, full] = [mod, game].map(
    ({ documents }) => documents.find(({ role }) => role === 'categories')?.document,
  );
  const [ownUnits, units] = [mod, game].map(({ bank }) => bank.data.units.length);
  const isGame = mod.files.layers.slice(1).some(({ name }) => /\.hpi$/i.test(name));
  if (isGame || !full || ownUnits >= units) return false;
  return !own || isPartialTable(own, full) || ownUnits <= units / 2;
}

function overContext(mods: FileSource[], flags: DiffFlags): LoadedBank[] {
  const context = activeContext('the game is needed to compare by unit; give --base GAME');
  const bases = (context.base ?? [context.path]).map(openMod);
  return overGame(mods, bases, { ...context, ...flags });
}

/** Two paths need no context, so one that has gone is no fault. */
function areModsForContext(banks: readonly LoadedBank[]): boolean {
  const context = activeAlias(readContexts()) === undefined ? undefined : activeContext();
  const path = context?.base?.at(-1) ?? context?.path;
  if (!context || !path || !existsSync(path)) return false;
  const game = loadAlone(openMod(path), mountOptionsOf(context));
  return banks.every((bank) => isModFor(bank, game));
}

/** The last two are the ones to compare. */
function chooseBanks(sources: FileSource[], flags: DiffFlags): LoadedBank[] {
  const [first, second] = sources;
  if (flags.base) return overGame(sources, flags.base.map(openMod), flags);
  const [before, after] = sources.map((source) =>
    loadAlone(source, partsOfGame(source.name, mountOptionsOf(flags))),
  );
  if (!second) {
    const hasMods = first.kind === 'folder' && installedMods(first.name).length > 0;
    return hasMods
      ? [load(withoutInstalledMods(first), flags), before]
      : overContext(sources, flags);
  }
  if (areModsForContext([before, after])) return overContext(sources, flags);
  if (isModFor(before, after)) return overGame([first], [second], flags);
  if (isModFor(after, before)) return overGame([second], [first], flags);
  if ([before, after].every(({ bank }) => bank.data.units.length === 0))
    return overContext(sources, flags);
  return [load(first, flags), load(second, flags)];
}

function runDiff(first: string, second: string | undefined, flags: DiffFlags): void {
  const sources = (second ? [first, second] : [first]).map(openMod);
  const [before, after] = chooseBanks(sources, flags).slice(-2);
  const differences = diffBanks(before, after);
  if (flags.json) {
    printJson({ differences });
    return;
  }
  printDifferences(differences, flags.all);
  const units = new Set(differences.flatMap(({ unit }) => unit ?? [])).size;
  print(
    differences.length === 0
      ? 'A player would hear no difference.'
      : `${counted(differences.length, 'difference')}, in ${counted(units, 'unit')}.`,
  );
}

export function addDiffCommand(sounds: Command): void {
  withReplaceOptions(withMountOptions(sounds.command('diff')))
    .description('list what a player would hear differently, by unit and event')
    .argument('<path>', 'a mod, a game with mods installed, or the older of two versions')
    .argument('[other]', 'the game that the mod is for, or the newer version')
    .option('--all', 'name every unit')
    .addOption(jsonOption())
    .action(runDiff);
}
