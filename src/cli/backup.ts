import { chmodSync, existsSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { noteInput, onFile, realPathOf, withCleanUp } from '../base/files/index.ts';
import { InputError } from '../base/text/index.ts';
import { type CopyCounts, copyDatabase, DATABASE_FILE_NAME } from '../server/index.ts';
import {
  type DatabaseFlags,
  databaseOption,
  dataOption,
  defaultDataFolder,
} from './database-options.ts';
import { jsonOption, writingCommand } from './options.ts';
import { print, printJson, progressBar } from './output.ts';
import { OutputFile } from './writing/index.ts';

interface BackupFlags extends DatabaseFlags {
  readonly out: string;
  readonly force?: boolean;
  readonly json?: boolean;
}

const describe = ({ runs, races, events }: CopyCounts): string =>
  `runs: ${runs}, online races: ${races}, events: ${events}`;

function requireDatabaseIn(folder: string, remedy: string): string {
  const file = join(folder, DATABASE_FILE_NAME);
  if (existsSync(file)) return file;
  throw new InputError(`this folder has no ${DATABASE_FILE_NAME}; ${remedy}`, { file: folder });
}

/** Names the database that is backed up, and refuses flags that could mean two. */
function sourceOf({ data, database }: DatabaseFlags): string {
  if (!database) {
    const file = requireDatabaseIn(
      data ?? defaultDataFolder(),
      'give the --data or --database that the server has',
    );
    noteInput(file);
    return realPathOf(file);
  }
  if (data === undefined || !existsSync(join(data, DATABASE_FILE_NAME))) return database;
  throw new InputError(
    'both --data and --database (or WHIRLKART_DATABASE) name a database; give only the one to back up',
  );
}

/** Runs `work` in a new folder, which is deleted afterwards, even if the command is interrupted. */
async function inTemporaryFolder<Result>(
  parent: string,
  work: (folder: string) => Promise<Result>,
): Promise<Result> {
  const folder = onFile(parent, () => mkdtempSync(join(parent, '.unfinished-')));
  return withCleanUp(
    () => work(folder),
    () => rmSync(folder, { recursive: true, force: true }),
  );
}

async function backUp(flags: BackupFlags): Promise<void> {
  const { out, json } = flags;
  if (out.trim() === '') throw new InputError('--out is empty; name a folder');
  if (/^postgres(ql)?:/.test(out))
    throw new InputError(
      '--out takes a folder; `whirlkart restore FOLDER --database URL` then copies that to PostgreSQL',
    );
  // A backup replaces only an earlier one of the same database.
  const kind = { name: `backup of ${sourceOf(flags)}` };
  const output = new OutputFile(join(out, DATABASE_FILE_NAME), kind, flags);
  // SQLite's log is there for as long as the database is open.
  if (existsSync(`${output.path}-wal`))
    throw new InputError(
      'a server is using this folder, or was killed while it did; name another',
      { file: out },
    );
  output.checkEnd();
  output.makeFolder();
  const from = { dataFolder: flags.data ?? defaultDataFolder(), databaseUrl: flags.database };
  const counts = await inTemporaryFolder(out, async (dataFolder) => {
    const copied = await copyDatabase(from, { dataFolder }, progressBar('Copying', !json));
    const file = join(dataFolder, DATABASE_FILE_NAME);
    onFile(output.path, () => {
      // The database holds the host's key.
      chmodSync(file, 0o600);
      renameSync(file, output.path);
    });
    return copied;
  });
  output.markWritten();
  if (json) printJson({ out, ...counts });
  else print(`Backed up to ${out} (${describe(counts)}). To host from it, give it as --data.`);
}

async function restore(
  folder: string,
  { database, json }: Omit<BackupFlags, 'out'>,
): Promise<void> {
  requireDatabaseIn(folder, 'name a folder that `whirlkart backup` wrote');
  if (!database)
    throw new InputError(
      '--database is empty; give an address such as postgres://user:password@host/name',
    );
  const from = { dataFolder: folder };
  const counts = await copyDatabase(
    from,
    { ...from, databaseUrl: database },
    progressBar('Copying', !json),
  );
  if (json) printJson(counts);
  else
    print(
      `PostgreSQL now has all of the backup (${describe(counts)}). To host from it, give the same --database.`,
    );
}

export function addBackupCommands(program: Command): void {
  writingCommand(
    program.command('backup'),
    'replace a database that is not an unused backup of this one',
  )
    .description("copy a host's records to a folder that --data accepts, even while it runs")
    .addOption(dataOption())
    .addOption(databaseOption('back up this PostgreSQL database'))
    .requiredOption('--out <folder>', 'where the backup goes')
    .addOption(jsonOption())
    .action(backUp);
  program
    .command('restore')
    .description('copy a backup into an empty PostgreSQL database')
    .argument('<folder>', 'a backup')
    .addOption(databaseOption('the PostgreSQL database').makeOptionMandatory())
    .addOption(jsonOption())
    .action(restore);
}
