import { type Command, InvalidArgumentError, Option } from 'commander';
import {
  type BankInSetting,
  checkBank,
  counted,
  type FileSystem,
  type Finding,
  groupProblems,
  guessTarget,
  nearestNames,
  PROBLEM_TITLES,
  type ProblemGroup,
  type Spot,
  TARGETS,
  type Target,
} from '../../../ta/index.ts';
import { InputError } from '../../../text/index.ts';
import { jsonOption } from '../options.ts';
import { print, printJson } from '../output.ts';
import { type MountFlags, openBank, PATH_HELP, withMountOptions } from './open.ts';
import { describeSpot } from './words.ts';

interface CheckFlags extends MountFlags {
  for?: Target;
  only?: string[];
  all?: boolean;
  strict?: boolean;
  json?: boolean;
}

/** How many different messages of a kind, and how many places of a message, a short report shows. */
const SHOWN = { error: 10, warning: 5, note: 3, places: 3 } as const;

function listPlaces(places: readonly Spot[], files: FileSystem): string {
  const shown = places.slice(0, SHOWN.places).map((place) => describeSpot(place, files));
  const rest = places.length - shown.length;
  return `${shown.join(', ')}${rest > 0 ? ` and ${rest} more` : ''}`;
}

/** Returns whether anything was left out. */
function printGroup(group: ProblemGroup, files: FileSystem, showsAll: boolean): boolean {
  const { severity, code, title, count, entries } = group;
  if (code === 'needs-base') {
    print(`${severity}: ${entries[0].message} [${code}]\n`);
    return false;
  }
  print(`${severity}: ${title} (${count}) [${code}]`);
  const shown = showsAll ? entries : entries.slice(0, SHOWN[severity]);
  for (const { message, places } of shown) {
    print(`  ${message}`);
    if (!showsAll) print(`      ${listPlaces(places, files)}`);
    else for (const place of places) print(`      ${describeSpot(place, files)}`);
  }
  const rest = entries.length - shown.length;
  print(rest > 0 ? `  and ${rest} more like these\n` : '');
  return !showsAll && (rest > 0 || shown.some(({ places }) => places.length > SHOWN.places));
}

function printReport(
  loaded: BankInSetting,
  problems: Finding[],
  target: Target,
  flags: CheckFlags,
): void {
  const showsAll = Boolean(flags.all || flags.only);
  const groups = groupProblems(problems);
  const areCut = groups.map((group) => printGroup(group, loaded.files, showsAll));
  const { bank, loadBase } = loaded;
  const contents = [
    counted(bank.data.units.length, 'unit'),
    counted(bank.data.categories.length, 'category', 'categories'),
    counted(bank.data.weapons.length, 'weapon'),
    counted(bank.data.interfaceSounds.length, 'interface sound'),
  ];
  const totals = (['error', 'warning', 'note'] as const).map((wanted) =>
    counted(
      groups.reduce((sum, { severity, count }) => (severity === wanted ? sum + count : sum), 0),
      wanted,
    ),
  );
  const game = target === 'ta' ? 'Total Annihilation' : 'Whirlkart';
  print(`Checked for ${game}: ${contents.join(', ')}.`);
  if (loadBase) print('What is already wrong with the base game alone is left out.');
  print(`${totals.join(', ')}.`);
  if (areCut.includes(true)) print('--all shows everything, and --only CODE all of one kind.');
}

/** A script that asked for JSON gets its document even when nothing can be read. */
function openForCheck(path: string | undefined, flags: CheckFlags): BankInSetting {
  try {
    return openBank(path, flags);
  } catch (error) {
    if (flags.json && error instanceof InputError) {
      const { file = path ?? '.', line = null, message } = error;
      const problem = {
        severity: 'error',
        code: 'unreadable-file',
        file,
        line,
        layer: file,
        message,
      };
      printJson({ ok: false, problems: [problem] });
    }
    throw error;
  }
}

function runCheck(path: string | undefined, flags: CheckFlags): void {
  const loaded = openForCheck(path, flags);
  const target = flags.for ?? guessTarget(loaded);
  const problems = checkBank(loaded, { target }).filter(
    ({ code }) => flags.only?.includes(code) ?? true,
  );
  const ok = !problems.some(
    ({ severity }) => severity === 'error' || (flags.strict && severity === 'warning'),
  );
  if (!ok) process.exitCode = 1;
  if (flags.json) printJson({ ok, target, problems });
  else printReport(loaded, problems, target, flags);
}

function parseCodes(text: string, earlier: string[] = []): string[] {
  const codes = text.split(',').map((code) => code.trim());
  const known = Object.keys(PROBLEM_TITLES);
  const unknown = codes.find((code) => !known.includes(code));
  if (unknown === undefined) return [...earlier, ...codes];
  throw new InvalidArgumentError(`Did you mean ${nearestNames(unknown, known).join(' or ')}?`);
}

export function addCheckCommand(sounds: Command): void {
  withMountOptions(sounds.command('check'))
    .description('find what keeps a mod from sounding as it was meant to')
    .argument('[path]', PATH_HELP)
    .addOption(
      new Option('--for <game>', 'the game that the mod is for (default: guessed)').choices(
        TARGETS,
      ),
    )
    .option('--all', 'show every finding, not the first few of each kind')
    .option(
      '--only <codes>',
      'show all of these kinds and no others, such as missing-sound',
      parseCodes,
    )
    .option('--strict', 'exit with 1 on warnings too')
    .addOption(jsonOption())
    .action(runCheck);
}
