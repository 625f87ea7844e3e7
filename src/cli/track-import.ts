import { basename } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { readFile } from '../base/files/index.ts';
import { InputError, inFile } from '../base/text/index.ts';
import {
  IMPORT_LIMITS,
  IMPORT_RANGES,
  type ImportedTrack,
  importTrack,
  stemOf,
} from '../game/track/import/index.ts';
import { formatTrack, TRACK_KINDS, type TrackFile, type Triple } from '../game/track/index.ts';
import { readContent } from './content.ts';
import { importLevelFile, isLevelFile, type LevelFlags } from './level-import.ts';
import { jsonOption, wholeNumber, writingCommand } from './options.ts';
import { print, printJson, printTable } from './output.ts';
import { withThemeOption } from './theme-option.ts';
import { OutputFile, writeWhole } from './writing/index.ts';

interface ImportFlags extends LevelFlags {
  width?: number;
  columns?: string[];
  layout?: number;
  line?: number;
}

function decimalNumber(range: { minimum: number; maximum: number }): (text: string) => number {
  return (text) => {
    const value = Number(text.replace(/^(\d+),(\d{1,2})$/, '$1.$2'));
    if (value >= range.minimum && value <= range.maximum) return value;
    throw new InvalidArgumentError(`Give a number from ${range.minimum} to ${range.maximum}.`);
  };
}

function place(text: string, earlier: readonly Triple[] = []): Triple[] {
  const parts = text.split(',').map((part) => (part.trim() === '' ? Number.NaN : Number(part)));
  if (parts.length === 3 && parts.every(Number.isFinite)) return [...earlier, parts as Triple];
  throw new InvalidArgumentError('Give x,y,z in metres, such as 10,0,-25.5.');
}

function printHowToRace({ id }: TrackFile, out: string): void {
  if (readContent().tracks.some((builtIn) => builtIn.id === id))
    print(`As a mod it will replace the built-in ${id}. Give --id to keep both.`);
  print(`Wrote ${out}, with the id ${id}. To race it:`);
  print(`  whirlkart --mod ${/^[\w./\\:-]+$/.test(out) ? out : `"${out}"`}`);
}

function printReport(track: ImportedTrack, { out, layout = 1 }: ImportFlags): void {
  const { name, kind } = track.file;
  const [lap, source] = [track.lengthMetres, track.sourceLengthMetres].map(Math.round);
  print(
    `${name}: a ${kind === 'stage' ? 'stage' : 'lap'} of ${lap} m (the source has ${source} m).`,
  );
  for (const change of track.changes) print(`  ${change}`);
  if (track.layouts.length > 0) {
    print(`This is layout ${layout} of ${track.layouts.length}. --layout picks another:`);
    printTable(
      track.layouts.map((each, index) => [`  ${index + 1}`, `${each.lengthMetres} m`, each.name]),
    );
  }
  printHowToRace(track.file, out);
}

function importLine(path: string, flags: ImportFlags): void {
  const { out, kind } = flags;
  if (kind === 'arena')
    throw new InputError('a line makes a circuit or a stage; an arena needs a glTF level', {
      file: path,
    });
  const content = readFile(path, IMPORT_LIMITS.bytes);
  const output = new OutputFile(out, { name: 'track' }, flags);
  const track = inFile(path, () =>
    importTrack(content, {
      ...flags,
      kind,
      widthMetres: flags.width,
      id: flags.id ?? stemOf(basename(out)),
      fallbackName: stemOf(basename(path)),
    }),
  );
  const { file, layouts, changes } = track;
  writeWhole([[output, formatTrack(file)]]);
  if (!flags.json) {
    printReport(track, flags);
    return;
  }
  printJson({
    file: out,
    id: file.id,
    name: file.name,
    kind: file.kind ?? 'circuit',
    lengthMetres: Math.round(track.lengthMetres),
    sourceLengthMetres: Math.round(track.sourceLengthMetres),
    addedMetres: Math.round(track.addedMetres),
    layouts: layouts.length > 0 ? layouts : undefined,
    points: file.points.length,
    changes,
  });
}

async function runImport(path: string, flags: ImportFlags, command: Command): Promise<void> {
  const isLevel = isLevelFile(path);
  const others = isLevel ? ['width', 'columns', 'layout', 'line'] : ['road', 'via', 'findCourse'];
  const stray = command.options.find(
    (option) => others.includes(option.attributeName()) && option.attributeName() in flags,
  );
  if (stray) command.error(`error: ${stray.long} is ${isLevel ? 'not' : 'only'} for a glTF level`);
  if (!isLevel) return importLine(path, flags);
  const file = await importLevelFile(path, flags);
  if (!flags.json) printHowToRace(file, flags.out);
}

export function addImportCommand(track: Command): void {
  const { scale, widthMetres, line } = IMPORT_RANGES;
  const count = wholeNumber(line.minimum, line.maximum);
  withThemeOption(writingCommand(track.command('import')))
    .description("make a track from a glTF level, a map, a lap timer's log or a centre line")
    .argument(
      '<file>',
      'GLB, glTF, OSM, Overpass JSON, GeoJSON, KML, KMZ, GPX, TCX, FIT, NMEA, VBO or CSV',
    )
    .requiredOption('--out <file>', 'the track file to write')
    .option('--scale <factor>', 'multiply every distance', decimalNumber(scale))
    .addOption(
      new Option(
        '--kind <kind>',
        'laps, from A to B, or no course (default: what the source is)',
      ).choices(TRACK_KINDS),
    )
    .option(
      '--road <name>',
      "a node or a material of a level's road; repeat it for more",
      (name, earlier: string[] = []) => [...earlier, name],
    )
    .option('--via <x,y,z>', "a place on a level's course; repeat it along the way", place)
    .option('--find-course', "find a level's course again, though you have corrected it")
    .option('--width <metres>', 'one road width for the whole lap', decimalNumber(widthMetres))
    .option('--reverse', 'race the other way round')
    .option('--columns <names>', "a CSV file's columns, such as lat,lon,-,z", (names) =>
      names.split(','),
    )
    .option('--layout <number>', "which of a venue's layouts (default: the main circuit)", count)
    .addOption(
      new Option('--line <number>', "take one of the file's lines alone")
        .argParser(count)
        .conflicts('layout'),
    )
    .option('--name <name>', "the name that players see (default: the source's)")
    .option('--id <id>', "the track's id (default: the name of the --out file)")
    .addOption(jsonOption())
    .action(runImport);
}
