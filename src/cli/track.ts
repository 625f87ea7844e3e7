import type { Command } from 'commander';
import { InputError } from '../base/text/index.ts';
import { modesFor } from '../game/modes/index.ts';
import { checkTrack } from '../game/race/index.ts';
import { buildRoutes, type Track } from '../game/track/index.ts';
import { openTrack, readContent, readGameFiles } from './content.ts';
import { addMeshCommand } from './level-import.ts';
import { jsonOption, modOption } from './options.ts';
import { print, printJson, printTable, progressBar } from './output.ts';
import { addImportCommand } from './track-import.ts';

interface ContentFlags {
  mod?: string[];
  json?: boolean;
}

function listTracks(flags: ContentFlags & { all?: boolean }): void {
  const tracks = readContent(flags.mod)
    .tracks.filter(({ kind }) => flags.all || kind !== 'arena')
    .map((definition) => ({
      id: definition.id,
      name: definition.name,
      kind: definition.kind,
      lengthMetres: Math.round(buildRoutes(definition).at(0)?.lengthMetres ?? 0),
      modes: modesFor(definition).map(({ id }) => id),
    }));
  const rows = tracks.map(({ id, name, kind, lengthMetres }) => [
    id,
    name,
    kind,
    lengthMetres ? `${lengthMetres} m` : '',
  ]);
  if (flags.json) printJson(tracks);
  else printTable([['Id', 'Name', 'Kind', 'Length'], ...rows]);
}

/** A script that asked for JSON gets its document even when the track cannot be read. */
function openForCheck(idOrFile: string, flags: ContentFlags): Track {
  try {
    return openTrack(readGameFiles(flags.mod), idOrFile).track;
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
    print(`${severity}${track.course ? ` at ${atMetres} m` : ''}: ${message}`);
  }
  const [size, success] = track.course
    ? [`${report.lengthMetres} m`, 'bots finished it by every road']
    : ['an arena', 'bots found their way round it'];
  print(`${track.name}, ${size}: ${report.ok ? success : 'it has errors'}.`);
}

export function addTrackCommands(program: Command): void {
  const track = program.command('track').description('list, import and check tracks');
  track
    .command('list')
    .description('list the tracks that can be raced')
    .option('--all', 'list arenas too')
    .addOption(modOption())
    .addOption(jsonOption())
    .action(listTracks);
  addImportCommand(track);
  addMeshCommand(track);
  track
    .command('check')
    .description("check a track's shape, then have bots drive every road of it")
    .argument('<id|file>', 'the track')
    .addOption(modOption())
    .addOption(jsonOption())
    .action(runCheck);
}
