import { basename } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { readFile } from '../../files/index.ts';
import { checkTrack } from '../../race/index.ts';
import { InputError, inFile } from '../../text/index.ts';
import { IMPORT_LIMITS, importTrack } from '../../track/import/index.ts';
import { buildTrack, formatTrack, THEME_NAMES, type Track } from '../../track/index.ts';
import { openTrack, readContent } from './content.ts';
import { jsonOption, modOption, wholeNumber, writingCommand } from './options.ts';
import { print, printJson, printTable, progressBar } from './output.ts';
import { OutputFile, writeWhole } from './writing/index.ts';

interface ContentFlags {
  mod?: string[];
  json?: boolean;
}

interface ImportFlags {
  out: string;
  scale?: number;
  width?: number;
  reverse?: boolean;
  columns?: string[];
  line?: number;
  name?: string;
  id?: string;
  theme?: string;
  force?: boolean;
  json?: boolean;
}

function decimalNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = Number(text.replace(/^(\d+),(\d{1,2})$/, '$1.$2'));
    if (value >= least && value <= most) return value;
    throw new InvalidArgumentError(`Give a number from ${least} to ${most}.`);
  };
}

const stemOf = (path: string): string => basename(path).replace(/(\.track)?\.[^.]*$/i, '');

function listTracks(flags: ContentFlags): void {
  const tracks = readContent(flags.mod)
    .tracks.map(buildTrack)
    .map(({ id, name, lengthMetres }) => ({ id, name, lengthMetres: Math.round(lengthMetres) }));
  const rows = tracks.map(({ id, name, lengthMetres }) => [id, name, `${lengthMetres} m`]);
  if (flags.json) printJson(tracks);
  else printTable([['Id', 'Name', 'Lap'], ...rows]);
}

function runImport(path: string, flags: ImportFlags): void {
  const { out } = flags;
  const content = readFile(path, IMPORT_LIMITS.bytes);
  const output = new OutputFile(out, { name: 'track' }, flags);
  const { file, changes, ...lengths } = inFile(path, () =>
    importTrack(content, {
      ...flags,
      widthMetres: flags.width,
      id: flags.id ?? stemOf(out),
      fallbackName: stemOf(path),
    }),
  );
  writeWhole([[output, formatTrack(file)]]);
  const lengthMetres = Math.round(lengths.lengthMetres);
  const sourceLengthMetres = Math.round(lengths.sourceLengthMetres);
  const { id, name, points } = file;
  if (flags.json) {
    printJson({
      file: out,
      id,
      name,
      lengthMetres,
      sourceLengthMetres,
      points: points.length,
      changes,
    });
    return;
  }
  print(`${name}: a lap of ${lengthMetres} m (the source has ${sourceLengthMetres} m).`);
  for (const change of changes) print(`  ${change}`);
  if (readContent().tracks.some((track) => track.id === id)) {
    print(`  As a mod it will replace the built-in ${id}. Give --id to keep both.`);
  }
  print(`Wrote ${out}, with the id ${id} and ${points.length} points. To race it:`);
  print(`  whirlkart --mod ${/^[\w./\\:-]+$/.test(out) ? out : `"${out}"`}`);
}

/** A script that asked for JSON gets its document even when the track cannot be read. */
function openForCheck(idOrFile: string, flags: ContentFlags): Track {
  try {
    return openTrack(readContent(flags.mod), idOrFile).track;
  } catch (error) {
    if (flags.json && error instanceof InputError) {
      const problems = [{ severity: 'error', message: error.describe(), atMetres: 0 }];
      printJson({ ok: false, lengthMetres: 0, problems });
    }
    throw error;
  }
}

function runCheck(idOrFile: string, flags: ContentFlags): void {
  const track = openForCheck(idOrFile, flags);
  const showProgress = progressBar('Driving', !flags.json);
  const report = checkTrack(track, showProgress);
  showProgress(1);
  if (!report.ok) process.exitCode = 1;
  if (flags.json) {
    printJson(report);
    return;
  }
  for (const { severity, atMetres, message } of report.problems) {
    print(`${severity} at ${atMetres} m: ${message}`);
  }
  const verdict = report.ok ? 'bots finished it by every road' : 'it has errors';
  print(`${track.name}, ${report.lengthMetres} m: ${verdict}.`);
}

export function addTrackCommands(program: Command): void {
  const track = program.command('track').description('list, import and check tracks');
  track
    .command('list')
    .description('list the tracks that can be raced')
    .addOption(modOption())
    .addOption(jsonOption())
    .action(listTracks);
  writingCommand(track.command('import'))
    .description('make a track from a centre line in CSV, GeoJSON or GPX')
    .argument('<file>', 'the centre line')
    .requiredOption('--out <file>', 'the track file to write')
    .option('--scale <factor>', 'multiply every distance', decimalNumber(0.0001, 10_000))
    .option('--width <metres>', 'one road width for the whole lap', decimalNumber(6, 60))
    .option('--reverse', 'race the other way round')
    .option('--columns <names>', "a CSV file's columns, such as lat,lon,-,z", (names) =>
      names.split(','),
    )
    .option('--line <number>', 'which line of a GeoJSON or GPX file', wholeNumber(1, 9999))
    .option('--name <name>', "the name that players see (default: the source's)")
    .option('--id <id>', "the track's id (default: the name of the --out file)")
    .addOption(new Option('--theme <theme>', 'the scenery').choices(THEME_NAMES))
    .addOption(jsonOption())
    .action(runImport);
  track
    .command('check')
    .description("check a track's shape, then have bots drive every road of it")
    .argument('<id|file>', 'the track')
    .addOption(modOption())
    .addOption(jsonOption())
    .action(runCheck);
}
