import { existsSync, statSync } from 'node:fs';
import type { Command } from 'commander';
import {
  counted,
  excerpt,
  foldCase,
  isArchiveName,
  type LoadedBank,
  type Unit,
  whyEmpty,
} from '../../kit/ta/index.ts';
import { jsonOption } from '../options.ts';
import { print, printJson, printTable, remark } from '../output.ts';
import { addAddCommand } from './add.ts';
import { addCheckCommand } from './check.ts';
import { warnOfOmissions } from './describe.ts';
import { addDiffCommand } from './diff.ts';
import { showChain } from './explain.ts';
import { addInstallCommands } from './install.ts';
import { addMergeCommand } from './merge.ts';
import { type MountFlags, openBank, PATH_HELP, withMountOptions } from './open.ts';
import { addStarterCommand } from './starter.ts';
import { showUses } from './uses.ts';

interface Flags extends MountFlags {
  all?: boolean;
  json?: boolean;
}

function openAndWarn(path: string | undefined, flags: Flags): LoadedBank {
  const loaded = openBank(path, flags);
  warnOfOmissions(loaded.problems, loaded.files);
  const emptiness = whyEmpty(loaded);
  if (emptiness) remark(emptiness);
  return loaded;
}

function describeWish({ soundCategory }: Unit): string {
  return soundCategory?.value
    ? `, in place of ${excerpt(soundCategory.value)}`
    : ', as it names none';
}

function listUnits(path: string | undefined, flags: Flags): void {
  const { bank } = openAndWarn(path, flags);
  // Two files with one UnitName are two units in the game. The one that the name finds stays first.
  const units = bank.data.units
    .map((unit) => ({ unit, name: foldCase(unit.name), choice: bank.categoryOf(unit) }))
    .sort((first, second) => Number(first.name > second.name) - Number(first.name < second.name));
  if (flags.json) {
    printJson(
      units.map(({ unit, name, choice: { category, by } }) => ({
        name,
        file: unit.place.file,
        category: category ? foldCase(category.name) : null,
        soundCategory: unit.soundCategory ? foldCase(unit.soundCategory.value) : null,
        by,
        sounds: bank.soundsOf(unit),
      })),
    );
    return;
  }
  const fallsBack = (by: string): boolean => by === 'absent' || by === 'unknown-name';
  const rows = units.map(({ unit, choice: { category, by } }) => [
    excerpt(unit.name) + (bank.unit(unit.name) === unit ? '' : ' (repeated)'),
    excerpt(unit.title).slice(0, 32),
    String(Object.keys(bank.soundsOf(unit)).length),
    excerpt(category?.name ?? 'none') + (fallsBack(by) ? describeWish(unit) : ''),
  ]);
  if (rows.length > 0) printTable([['Unit', 'Name', 'Keys', 'Category'], ...rows]);
  const fallbacks = units.filter(({ choice }) => fallsBack(choice.by)).length;
  print(`${counted(units.length, 'unit')}, ${fallbacks} falling back on another category.`);
}

/** A lone word is looked up in the current context, unless it is plainly the path. */
function requireSecondWord(command: Command, name: string): void {
  const [first, second] = command.args;
  const isPath = isArchiveName(first) || (existsSync(first) && statSync(first).isDirectory());
  if (isPath && second === undefined) command.error(`error: missing required argument '${name}'`);
}

/** Of two words, the first is a path if it is on the disk or looks like one, and else a unit. */
function explain(
  first: string,
  second: string | undefined,
  third: string | undefined,
  flags: Flags,
): void {
  const words = [first, second, third].filter((word) => word !== undefined);
  const hasPath =
    words.length === 3 || (words.length === 2 && (existsSync(first) || /[\\/.]/.test(first)));
  showChain(
    openAndWarn(hasPath ? first : undefined, flags),
    words.slice(Number(hasPath)),
    flags.json,
  );
}

export function addSoundsCommands(program: Command): void {
  const sounds = program
    .command('sounds')
    .description('add to, trace, check and install sound banks');
  withMountOptions(sounds.command('units'))
    .description('list each unit with the category that it speaks with')
    .argument('[path]', PATH_HELP)
    .addOption(jsonOption())
    .action(listUnits);
  withMountOptions(sounds.command('explain'))
    .description("follow a unit's sounds from its FBI to the files, layer by layer")
    .usage('[options] [path] <unit> [event]')
    .argument('<path>', PATH_HELP)
    .argument('[unit]', "a UnitName, or its FBI's name")
    .argument('[event]', 'one of the 23 events, such as select')
    .addOption(jsonOption())
    .hook('preAction', (command) => requireSecondWord(command, 'unit'))
    .action(explain);
  addAddCommand(sounds);
  addCheckCommand(sounds);
  withMountOptions(sounds.command('uses'))
    .description('list who plays a sound file')
    .usage('[options] [path] <sound>')
    .argument('<path>', PATH_HELP)
    .argument('[sound]', 'such as cmdsel1, or sounds/cmdsel1.wav')
    .option('--all', 'name every unit')
    .addOption(jsonOption())
    .hook('preAction', (command) => requireSecondWord(command, 'sound'))
    .action((first: string, second: string | undefined, flags: Flags) =>
      showUses(
        openAndWarn(second === undefined ? undefined : first, flags),
        second ?? first,
        flags,
      ),
    );
  addDiffCommand(sounds);
  addInstallCommands(sounds);
  addMergeCommand(sounds);
  addStarterCommand(sounds);
}
