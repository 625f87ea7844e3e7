import { join } from 'node:path';
import { type Command, Option } from 'commander';
import { noteInput } from '../../base/files/index.ts';
import { counted, type FileSystem, type SourceFile } from '../../kit/ta/index.ts';
import { extractFiles } from '../../kit/ta/node/index.ts';
import { wholeNumber, writingCommand } from '../options.ts';
import { print, progressBar, remark } from '../output.ts';
import { serveStudio } from '../studio/index.ts';
import { warnOfOmissions } from './describe.ts';
import { type MountFlags, openBank, openMount, PATH_HELP, withMountOptions } from './open.ts';
import { runShell } from './shell.ts';

interface Flags extends MountFlags {
  server?: boolean;
  port: number;
}

interface FlattenFlags extends MountFlags {
  target: string;
  force?: boolean;
}

/** Layers spell one folder in several ways, and a disk that tells cases apart would split it. */
function withOneSpelling(files: FileSystem, folder = ''): SourceFile[] {
  return (files.list(folder) ?? []).flatMap(({ name, file }) =>
    file ? [{ ...file, path: folder + name }] : withOneSpelling(files, `${folder + name}/`),
  );
}

function flatten(path: string | undefined, flags: FlattenFlags): void {
  const { files, problems } = openMount(path, flags);
  warnOfOmissions(problems, files);
  // Archives have been opened by now, but a loose file is read only when its turn comes.
  for (const layer of files.layers.filter(({ kind }) => kind === 'folder')) {
    for (const file of layer.files) noteInput(join(layer.name, file.path));
  }
  const onProgress = progressBar('Writing', true);
  const { written, skipped, refused } = extractFiles(withOneSpelling(files), flags.target, {
    force: flags.force ?? false,
    onProgress,
  });
  onProgress(1);
  for (const { path: file, reason } of refused) remark(`${file}: ${reason}`);
  if (refused.length > 0) process.exitCode = 1;
  print(`Wrote ${counted(written.length, 'file')} to ${flags.target}.`);
  if (skipped.length > 0) print(`Skipped ${skipped.length} already there; --force replaces them.`);
}

async function runMount(path: string | undefined, flags: Flags): Promise<void> {
  if (flags.server) {
    await serveStudio(() => openBank(path, flags), flags);
    return;
  }
  const mounted = openMount(path, flags);
  warnOfOmissions(mounted.problems, mounted.files);
  await runShell(mounted);
}

export function addMountCommands(program: Command): void {
  const mount = withMountOptions(program.command('mount'))
    .description("browse a game's files as the game sees them, in a shell or a web page")
    .argument('[path]', PATH_HELP)
    .option('-s, --server', 'serve the web page, on this machine only')
    .option('-p, --port <number>', 'the port of --server', wholeNumber(0, 65_535), 8000)
    // kbot's scripts pass these. Nothing is cached here.
    .addOption(new Option('--no-cache').hideHelp())
    .addOption(new Option('--clear-cache').hideHelp())
    .action(runMount);
  withMountOptions(writingCommand(mount.command('flatten'), 'replace files that are there already'))
    .description('write out the copy of each file that wins')
    .argument('[path]', PATH_HELP)
    .requiredOption('-t, --target <folder>', 'where to write')
    .action((path: string | undefined, _: unknown, command: Command) =>
      flatten(path, command.optsWithGlobals()),
    );
}
