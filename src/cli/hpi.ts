import { type Command, Option } from 'commander';
import { runExtract } from './hpi/extract.ts';
import { runInfo, runList } from './hpi/inspect.ts';
import { parseKey, runPack } from './hpi/pack.ts';
import { jsonOption, wholeNumber, writingCommand } from './options.ts';

const PATTERN_HELP = 'only names that match, such as "*.wav"; with a slash, whole paths';

function readingCommand(hpi: Command, name: string, description: string): Command {
  return hpi
    .command(name)
    .description(description)
    .argument('[archive]', 'a .hpi, .ufo, .ccx, .gp3 or .kmp file')
    .option('--stream', 'read the archive from standard input')
    .addOption(jsonOption());
}

/** kbot turns a switch off with `=false`, which commander would take for an unknown option. */
function spelledOut(value: boolean): Option {
  return new Option(`--encode-chunks=${value}`).implies({ encodeChunks: value }).hideHelp();
}

export function addHpiCommands(program: Command): void {
  const hpi = program.command('hpi').description('list, extract and pack HPI archives');
  readingCommand(hpi, 'list', 'list the files of an archive')
    .option('-p, --pattern <glob>', PATTERN_HELP)
    .option('-v, --verbose', 'add sizes, and whether the game would mount it')
    .action(runList);
  writingCommand(
    readingCommand(hpi, 'extract', 'write the files of an archive to a folder'),
    'replace files that are there already, instead of skipping them',
  )
    .argument('[pattern]', PATTERN_HELP)
    .option('-t, --target <folder>', 'where to write', './extracted')
    .option('-v, --verbose', 'name each file')
    .action(runExtract);
  readingCommand(hpi, 'info', "show an archive's header, sizes and trailer")
    .option('--verify', 'also unpack every file, to find damage')
    .action(runInfo);
  writingCommand(hpi.command('pack'))
    .description('make an archive of a folder, leaving out hidden names such as .git')
    .argument('<folder>', 'what becomes the top of the archive')
    .option('-t, --target <file>', 'the archive to write (default: standard output)')
    .addOption(
      new Option('--format <version>', 'v2 is for TA: Kingdoms')
        .choices(['v1', 'v2'])
        .default('v1'),
    )
    .addOption(
      new Option('--method <method>', 'how to compress (default: lz77, or zlib for v2)').choices([
        'lz77',
        'zlib',
        'none',
      ]),
    )
    .option('--compression <level>', "zlib's level, 1 to 9 (default: 6)", wholeNumber(1, 9))
    .option('--key <byte>', 'the cipher key of v1, or 0 for none (default: 0xBF)', parseKey)
    .option('--encode-chunks', 'scramble compressed chunks (default for v1)')
    .option('--no-encode-chunks', 'leave them unscrambled')
    .addOption(spelledOut(true))
    .addOption(spelledOut(false))
    .option('--trailer <text>', 'the closing text, or a year for the usual one (default: 1997)')
    .option('--no-trailer', 'leave it out, though the game then ignores the archive')
    .option(
      '--base <path>',
      'the game that the mod is for, to make warnings exact (default: the current context)',
      (path, earlier: string[] = []) => [...earlier, path],
    )
    .option('-v, --verbose', 'name each file')
    .addOption(jsonOption())
    .action(runPack);
}
