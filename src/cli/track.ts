import type { Command } from 'commander';
import { InputError } from '../base/text/index.ts';
import { checkTrack } from '../game/race/index.ts';
import { buildTrack, type SplineTrack, withCourse } from '../game/track/index.ts';
import { openTrack, readContent, readGameFiles } from './content.ts';
import { jsonOption, modOption } from './options.ts';
import { print, printJson, printTable, progressBar } from './output.ts';
import { addImportCommand } from './track-import.ts';

interface ContentFlags {
  mod?: string[];
  json?: boolean;
}

function listTracks(flags: ContentFlags): void {
  const tracks = readContent(flags.mod)
    .tracks.map((definition) => withCourse(buildTrack(definition)))
    .map(({ id, name, course }) => ({ id, name, lengthMetres: Math.round(course.lengthMetres) }));
  const rows = tracks.map(({ id, name, lengthMetres }) => [id, name, `${lengthMetres} m`]);
  if (flags.json) printJson(tracks);
  else printTable([['Id', 'Name', 'Lap'], ...rows]);
}

/** A script that asked for JSON gets its document even when the track cannot be read. */
function openForCheck(idOrFile: string, flags: ContentFlags): SplineTrack {
  try {
    return withCourse(openTrack(readGameFiles(flags.mod), idOrFile).track);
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
  addImportCommand(track);
  track
    .command('check')
    .description("check a track's shape, then have bots drive every road of it")
    .argument('<id|file>', 'the track')
    .addOption(modOption())
    .addOption(jsonOption())
    .action(runCheck);
}
