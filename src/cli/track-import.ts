import { basename } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { readFile } from '../base/files/index.ts';
import { inFile } from '../base/text/index.ts';
import {
  IMPORT_LIMITS,
  IMPORT_RANGES,
  type ImportedTrack,
  importTrack,
  stemOf,
} from '../game/track/import/index.ts';
import { formatTrack } from '../game/track/index.ts';
import { readContent } from './content.ts';
import { jsonOption, wholeNumber, writingCommand } from './options.ts';
import { print, printJson, printTable } from './output.ts';
import { withThemeOption } from './theme-option.ts';
import { OutputFile, writeWhole } from './writing/index.ts';

interface ImportFlags {
  out: string;
  scale?: number;
  width?: number;
  reverse?: boolean;
  columns?: string[];
  layout?: number;
  line?: number;
  name?: string;
  id?: string;
  theme?: string;
  force?: boolean;
  json?: boolean;
}

function decimalNumber(range: { minimum: number; maximum: number }): (text: string) => number {
  return (text) => {
    const value = Number(text.replace(/^(\d+),(\d{1,2})$/, '$1.$2'));
    if (value >= range.minimum && value <= range.maximum) return value;
    throw new InvalidArgumentError(`Give a number from ${range.minimum} to ${range.maximum}.`);
  };
}

function printReport(track: ImportedTrack, { out, layout = 1 }: ImportFlags): void {
  const { id, name, points } = track.file;
  const [lap, source] = [track.lengthMetres, track.sourceLengthMetres].map(Math.round);
  print(`${name}: a lap of ${lap} m (the source has ${source} m).`);
  for (const change of track.changes) print(`  ${change}`);
  if (readContent().tracks.some((builtIn) => builtIn.id === id)) {
    print(`  As a mod it will replace the built-in ${id}. Give --id to keep both.`);
  }
  if (track.layouts.length > 0) {
    print(`This is layout ${layout} of ${track.layouts.length}. --layout picks another:`);
    printTable(
      track.layouts.map((each, index) => [`  ${index + 1}`, `${each.lengthMetres} m`, each.name]),
    );
  }
  print(`Wrote ${out}, with the id ${id} and ${points.length} points. To race it:`);
  print(`  whirlkart --mod ${/^[\w./\\:-]+$/.test(out) ? out : `"${out}"`}`);
}

function runImport(path: string, flags: ImportFlags): void {
  const { out } = flags;
  const content = readFile(path, IMPORT_LIMITS.bytes);
  const output = new OutputFile(out, { name: 'track' }, flags);
  const track = inFile(path, () =>
    importTrack(content, {
      ...flags,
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
    lengthMetres: Math.round(track.lengthMetres),
    sourceLengthMetres: Math.round(track.sourceLengthMetres),
    addedMetres: Math.round(track.addedMetres),
    layouts: layouts.length > 0 ? layouts : undefined,
    points: file.points.length,
    changes,
  });
}

export function addImportCommand(track: Command): void {
  const { scale, widthMetres, line } = IMPORT_RANGES;
  const count = wholeNumber(line.minimum, line.maximum);
  withThemeOption(writingCommand(track.command('import')))
    .description("make a track from a map, a lap timer's log or a centre line")
    .argument('<file>', 'OSM, Overpass JSON, GeoJSON, KML, KMZ, GPX, TCX, FIT, NMEA, VBO or CSV')
    .requiredOption('--out <file>', 'the track file to write')
    .option('--scale <factor>', 'multiply every distance', decimalNumber(scale))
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
