// `track import` for a glTF level, and `track mesh` for a prop's model.
import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Command } from 'commander';
import { notAsInput, readFile } from '../base/files/index.ts';
import { sumOf, wrap } from '../base/math/index.ts';
import {
  decodeText,
  InputError,
  inFile,
  parseJson,
  rewriteJson,
  unlessRefused,
} from '../base/text/index.ts';
import { adviceOnWeight, type BakedMesh, bakeMesh } from '../game/level/import/index.ts';
import { importLevel, type LevelOptions } from '../game/level/index.ts';
import { nameAndId, stemOf } from '../game/track/import/index.ts';
import {
  formatTrack,
  meshPath,
  parseTrack,
  TRACK_LIMITS,
  type TrackFile,
} from '../game/track/index.ts';
import { readModel } from '../kit/anim/node/index.ts';
import { jsonOption } from './options.ts';
import { print, printJson, progressBar } from './output.ts';
import { OutputFile, writeWhole } from './writing/index.ts';

export interface LevelFlags extends Partial<Omit<LevelOptions, 'findAnew'>> {
  readonly out: string;
  readonly theme?: string;
  readonly findCourse?: boolean;
  readonly force?: boolean;
  readonly json?: boolean;
}

export const isLevelFile = (path: string): boolean => /\.gl(?:b|tf)$/i.test(path);

async function bakeFile(file: string): Promise<BakedMesh> {
  const document = await readModel(file);
  return bakeMesh(document).catch((error: unknown) =>
    inFile(file, () => {
      throw error;
    }),
  );
}

/** A mesh is named by its content, so one that is there with other bytes is damaged, and is replaced. */
const meshOutput = (trackFile: string, hash: string): OutputFile =>
  new OutputFile(join(dirname(trackFile), meshPath(hash)), undefined, { force: true });

/** The text of the file at `out`, if it is the track of a level. */
function earlierText(out: string): string | undefined {
  if (!existsSync(out) || !statSync(out).isFile()) return undefined;
  const bytes = unlessRefused(() => notAsInput(() => readFile(out, TRACK_LIMITS.bytes)));
  const text = bytes && decodeText(bytes);
  // A level's track with a slip in it must be mended, and not taken for some other file.
  return text && /"level"\s*:/.test(text) && inFile(out, () => parseTrack(text)).level
    ? text
    : undefined;
}

/** A flight is the only part of a course that the level does not have. */
const flownMetres = ({ features = [] }: TrackFile, lapMetres: number): number =>
  Math.round(
    sumOf(features, (each) =>
      each.kind === 'flight' ? wrap(each.toMetres - each.fromMetres, lapMetres) : 0,
    ),
  );

function describe({ kind = 'circuit', spawns = [] }: TrackFile, lengthMetres: number): string {
  if (kind === 'arena') return `an arena with ${spawns.length} spawns`;
  return `a ${kind === 'stage' ? 'stage' : 'lap'} of ${Math.round(lengthMetres)} m`;
}

/** Returns the track that it has written. */
export async function importLevelFile(path: string, flags: LevelFlags): Promise<TrackFile> {
  const { out, theme } = flags;
  const showProgress = progressBar('Importing', !flags.json);
  const text = flags.force ? undefined : earlierText(out);
  const earlier = text === undefined ? undefined : (parseJson(text).value as TrackFile);
  const baked = await bakeFile(path);
  const output = new OutputFile(
    out,
    { name: 'track' },
    { force: flags.force || earlier !== undefined },
  );
  showProgress(0.4);
  const names = nameAndId(
    [flags.name, earlier?.name, stemOf(basename(path))],
    flags.id ?? earlier?.id ?? stemOf(basename(out)),
    'level',
  );
  const imported = inFile(path, () =>
    importLevel(baked, { ...flags, ...names, findAnew: flags.findCourse }, earlier),
  );
  showProgress(1);
  if (imported.dropsCorrections && !flags.findCourse) {
    throw new InputError(
      'its course has been corrected by hand, and these options would replace it; give --find-course to do so',
      { file: out },
    );
  }
  const file = { ...imported.file, ...(theme !== undefined && { theme }) };
  const mesh = meshOutput(out, baked.hash);
  const written =
    text === undefined ? formatTrack(file) : rewriteJson(text, JSON.parse(JSON.stringify(file)));
  writeWhole([
    [mesh, baked.bytes],
    [output, written],
  ]);

  const { lengthMetres, changes } = imported;
  const advice = adviceOnWeight(baked.mesh, baked.bytes.length);
  if (flags.json) {
    const { id, name, kind = 'circuit', points, movers = [] } = file;
    const counts = {
      lengthMetres: Math.round(lengthMetres),
      addedMetres: flownMetres(file, lengthMetres),
      points: points.length,
      movers: movers.length,
    };
    printJson({ file: out, id, name, kind, mesh: mesh.path, ...counts, changes, advice });
    return file;
  }
  print(
    `${file.name}: ${describe(file, lengthMetres)}.${earlier ? ' Your changes to the track are kept.' : ''}`,
  );
  for (const line of [...changes, ...advice]) print(`  ${line}`);
  return file;
}

async function addMesh(model: string, flags: { track: string; json?: boolean }): Promise<void> {
  inFile(flags.track, () => parseTrack(readFile(flags.track, TRACK_LIMITS.bytes)));
  const { hash, bytes } = await bakeFile(model);
  const output = meshOutput(flags.track, hash);
  writeWhole([[output, bytes]]);
  if (flags.json) printJson({ file: output.path, model: hash });
  else
    print(`Wrote ${output.path}. A prop or a mover of the track can now have "model": "${hash}".`);
}

export function addMeshCommand(track: Command): void {
  track
    .command('mesh')
    .description("bring in a glTF model for a track's props and movers")
    .argument('<model>', 'a .glb or .gltf file')
    .requiredOption('--track <file>', 'the track file that will use it')
    .addOption(jsonOption())
    .action(addMesh);
}
