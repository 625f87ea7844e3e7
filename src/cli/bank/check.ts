import { existsSync } from 'node:fs';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { sumOf } from '../../base/math/index.ts';
import { InputError } from '../../base/text/index.ts';
import {
  type BankInSetting,
  counted,
  modLayerOf,
  nearestNames,
  PROBLEM_TITLES,
  passes,
  planAcceptance,
  reviewBank,
  TARGETS,
  type Target,
} from '../../kit/ta/index.ts';
import { acceptedFileOf, readAccepted, writeAccepted } from '../../kit/ta/node/index.ts';
import { jsonOption } from '../options.ts';
import { print, printJson } from '../output.ts';
import { printReport } from './check-report.ts';
import { type MountFlags, openBank, PATH_HELP, withMountOptions } from './open.ts';

interface CheckFlags extends MountFlags {
  for?: Target;
  only?: string[];
  all?: boolean;
  strict?: boolean;
  fix?: boolean;
  dryRun?: boolean;
  accept?: boolean;
  accepted?: string;
  json?: boolean;
}

function findAcceptedFile(
  loaded: BankInSetting,
  { accept, accepted }: CheckFlags,
): string | undefined {
  if (accepted !== undefined && !accept && !existsSync(accepted)) {
    throw new InputError('there is no such file; check the path, or make it with --accept', {
      file: accepted,
    });
  }
  const mod = modLayerOf(loaded);
  const file = accepted ?? acceptedFileOf(mod);
  if (file !== undefined || !accept) return file;
  const message = 'only a folder can keep its accepted findings; name a place with --accepted FILE';
  throw new InputError(message, { file: mod?.name });
}

async function check(path: string | undefined, flags: CheckFlags): Promise<void> {
  let loaded = openBank(path, flags);
  const acceptedFile = findAcceptedFile(loaded, flags);
  const options = { target: flags.for, only: flags.only, accepted: readAccepted(acceptedFile) };
  // Repairing needs the studio's backups, which no other check has to load.
  const fixed = flags.fix
    ? await (await import('./check-fix.ts')).fix(loaded, options, flags)
    : undefined;
  if (fixed?.backup) loaded = openBank(path, flags);
  if (flags.accept && acceptedFile !== undefined) {
    options.accepted = planAcceptance(loaded, options);
    writeAccepted(acceptedFile, options.accepted);
    const count = sumOf(options.accepted, (entry) => entry.count);
    if (!flags.json) print(`${acceptedFile} now accepts ${counted(count, 'finding')}.\n`);
  }
  const review = reviewBank(loaded, options);
  const ok = passes(review.problems, flags.strict);
  if (!ok) process.exitCode = 1;
  if (flags.json) printJson({ ok, ...review, fix: fixed });
  else printReport(loaded, review, Boolean(flags.all || flags.only));
}

async function runCheck(
  path: string | undefined,
  flags: CheckFlags,
  command: Command,
): Promise<void> {
  if (flags.dryRun && !flags.fix) command.error('error: --dry-run goes with --fix');
  try {
    await check(path, flags);
  } catch (error) {
    // A script that asked for JSON gets its document even when nothing can be read.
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
    .option('--fix', 'show and make the repairs that have one right answer, keeping the originals')
    .addOption(new Option('--dry-run', 'with --fix, only show the repairs').conflicts('accept'))
    .option('--accept', "accept today's errors and warnings, so that only new ones fail the check")
    .option(
      '--accepted <file>',
      "the list of accepted findings (default: .sounds-accepted.json in the mod's folder)",
    )
    .addOption(jsonOption())
    .action(runCheck);
}
