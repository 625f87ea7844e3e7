import { type Command, Option } from 'commander';
import { counted, describeConflict, excerpt, mountOverBase, someOf } from '../../kit/ta/index.ts';
import {
  type InstallReport,
  installedMods,
  installMod,
  type UninstallOptions,
  uninstallMod,
} from '../../kit/ta/node/index.ts';
import { jsonOption } from '../options.ts';
import { print, printJson, printTable } from '../output.ts';
import { activeContext } from './contexts.ts';
import { printDifferences } from './diff.ts';
import {
  checkNamedParts,
  type MountFlags,
  mountOptionsOf,
  openMod,
  withPartOptions,
} from './open.ts';
import { type ReplaceFlags, replaceOptionsOf, withReplaceOptions } from './replace-options.ts';

interface InstallFlags extends MountFlags, ReplaceFlags {
  all?: boolean;
  force?: boolean;
  dryRun?: boolean;
  json?: boolean;
}

const GAME_HELP = 'the folder that holds TotalA.exe (default: the current context)';
const MOST_FILES_OF_AN_ACTION = 12;
const ACTIONS = {
  add: ['Added', 'Would add'],
  replace: ['Replaced, keeping the original,', 'Would replace, keeping the original,'],
  update: ['Updated', 'Would update'],
  restore: ['Put back the original', 'Would put back the original'],
  remove: ['Removed', 'Would remove'],
} as const;

/** A context that has a base is a mod's, and its game is that base. */
function chooseGame(path: string | undefined, flags: InstallFlags): [string, UninstallOptions] {
  const context: MountFlags & { path: string } =
    path === undefined ? activeContext("name the game's folder too") : { path };
  const parts = mountOptionsOf({ ...context, ...flags });
  return [context.base?.at(-1) ?? context.path, { parts, dryRun: flags.dryRun }];
}

function printReport(report: InstallReport, { dryRun, json }: InstallFlags, ending: string): void {
  if (json) {
    printJson({ dryRun: Boolean(dryRun), ...report });
    return;
  }
  const { files, differences, conflicts, notes } = report;
  for (const [action, words] of Object.entries(ACTIONS)) {
    const paths = files.filter((file) => file.action === action).map(({ path }) => path);
    if (paths.length === 0) continue;
    print(
      `${words[Number(Boolean(dryRun))]} ${someOf(paths, dryRun ? Infinity : MOST_FILES_OF_AN_ACTION)}`,
    );
  }
  printDifferences(differences);
  for (const conflict of conflicts) print(`conflict: ${describeConflict(conflict)}`);
  for (const note of notes) print(`note: ${note}`);
  if (differences.length === 0) print('Nothing that a player hears changes.');
  print(dryRun ? 'This was a dry run, so nothing was written.' : ending);
}

function runInstall(mod: string, path: string | undefined, flags: InstallFlags): void {
  const [game, options] = chooseGame(path, flags);
  const { force } = flags;
  const source = openMod(mod);
  checkNamedParts(mountOverBase(source, [openMod(game)], options.parts), flags, game);
  const report = installMod(source, game, { ...options, ...replaceOptionsOf(flags), force });
  const ending = `${excerpt(report.mods[0])} is installed in ${game}. "sounds uninstall" takes it out again.`;
  printReport(report, flags, ending);
}

function runUninstall(
  first: string | undefined,
  second: string | undefined,
  flags: InstallFlags,
  command: Command,
): void {
  if (flags.all ? second !== undefined : first === undefined) {
    command.error('error: give a mod and its game, or --all and the game');
  }
  const [mod, path] = flags.all ? [undefined, first] : [first, second];
  if (mod !== undefined && path === undefined && installedMods(mod).length > 0) {
    const names = installedMods(mod).map(({ name }) => excerpt(name));
    command.error(`error: that is a game; put one of ${names.join(', ')} or --all before it`);
  }
  const report = uninstallMod(mod, ...chooseGame(path, flags));
  const { mods, installed } = report;
  const left =
    installed.length > 0
      ? `Still installed: ${someOf(installed.map(excerpt), 8)}.`
      : 'No mod is installed.';
  printReport(report, flags, `Took out ${counted(mods.length, 'mod')}. ${left}`);
}

function listInstalled(path: string | undefined, flags: InstallFlags): void {
  const [game] = chooseGame(path, flags);
  openMod(game);
  const mods = installedMods(game);
  if (flags.json) printJson(mods);
  else if (mods.length === 0) print('No mod is installed.');
  else printTable([['Mod', 'From'], ...mods.map(({ name, source }) => [excerpt(name), source])]);
}

export function addInstallCommands(sounds: Command): void {
  const dryRun = (): Option => new Option('--dry-run', 'show the plan, and write nothing');
  withPartOptions(withReplaceOptions(sounds.command('install')))
    .description('make a mod play in a game, beside whatever else is installed')
    .argument('<mod>', "a mod's folder or archive")
    .argument('[game]', GAME_HELP)
    .option('-f, --force', 'install it even if a sound or a category that it names is missing')
    .addOption(dryRun())
    .addOption(jsonOption())
    .action(runInstall);
  withPartOptions(sounds.command('uninstall'))
    .description('take a mod out of a game, keeping hand edits')
    .argument('[mod]', 'its name, or the path that it was installed from')
    .argument('[game]', GAME_HELP)
    .option('--all', 'take every mod out; name only the game')
    .addOption(dryRun())
    .addOption(jsonOption())
    .action(runUninstall);
  sounds
    .command('installed')
    .description('list the mods that are installed in a game, the earliest first')
    .argument('[game]', GAME_HELP)
    .addOption(jsonOption())
    .action(listInstalled);
}
